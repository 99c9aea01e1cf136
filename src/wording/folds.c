#include "wording/folds.h"

#include "yaml/lines.h"

#include <ctype.h>

enum { MOST_NAMED = 20 };

/* A remedy that is a YAML list under some keys; any other is all `items`. */
struct remedy_parts {
	struct str head, items, tail;
	size_t indent; /* of the items' dashes */
};

struct member {
	const struct finding *finding;
	int rank;
	uint32_t cure, sentence; /* the index of the first finding with the same */
};

static bool starts_item(struct str line)
{
	return str_starts(str_slice(line, skip_spaces(line, 0), line.len), "- ");
}

static struct remedy_parts parts_of(const struct finding *finding, const char *remedy)
{
	struct str all = str_of(remedy), rest = all, line;
	size_t start = 0, end = all.len, indent = 0;

	while (finding->remedy.type != REMEDY_COMMANDS && str_split(&rest, '\n', &line)) {
		if (!start && starts_item(line)) {
			start = (size_t)(line.ptr - all.ptr);
			indent = skip_spaces(line, 0);
		} else if (start && line.len && skip_spaces(line, 0) < indent) {
			end = (size_t)(line.ptr - all.ptr);
			break;
		}
	}
	return (struct remedy_parts){ str_slice(all, 0, start), str_slice(all, start, end),
				      str_slice(all, end, all.len), indent };
}

/* Two findings may ask for the same rule. */
static void add_new_items(struct buf *out, struct table *seen, struct remedy_parts parts)
{
	struct str items = parts.items;
	size_t start = 0;

	for (size_t end = 0; end < items.len;) {
		end = smaller(str_find(items, end, '\n') + 1, items.len);
		if (end < items.len &&
		    (!parts.head.len || skip_spaces(items, end) - end > parts.indent))
			continue;
		if (table_add(seen, text_key(str_slice(items, start, end))))
			buf_add(out, str_slice(items, start, end));
		start = end;
	}
}

/* Without each word that is a Kind/name. */
static const char *without_names(const char *message, struct arena *arena)
{
	struct buf rest = { 0 };

	for (struct str text = str_of(message), word; str_split(&text, ' ', &word);)
		if (!isupper((unsigned char)str_at(word, 0)) || !str_contains(word, "/"))
			buf_join(&rest, " ", word);
	return arena_take(arena, &rest);
}

static uint32_t first_with(struct table *firsts, struct key key, size_t index)
{
	uint32_t *first = table_slot(firsts, key);

	if (*first == TABLE_NONE)
		*first = (uint32_t)index;
	return *first;
}

static struct member member_of(const struct finding *finding, size_t index, struct table *firsts)
{
	struct member member = { finding,
				 (int)finding->severity * (APP_IS_BROKEN + 1) +
					 (int)finding->consequence,
				 (uint32_t)index, (uint32_t)index };
	struct arena arena = { 0 };
	struct finding_words words = finding_words(finding, &arena);
	struct remedy_parts parts = parts_of(finding, words.remedy);
	struct key key = number_key((uint64_t)member.rank << 32 | finding->id);

	key = key_and(key_and(key_and(key, str_of(words.help)), parts.head), parts.tail);
	member.cure = first_with(firsts, key, index);
	/* `explain` has each correction, so here those of one id are one. */
	if (finding_is_settled(finding))
		member.sentence = member.cure;
	else if (words.identity.kind)
		member.sentence = first_with(
			firsts, key_and(key, str_of(without_names(words.message, &arena))), index);
	arena_free(&arena);
	return member;
}

static int by_rank_and_cure(const void *left, const void *right)
{
	const struct member *a = left, *b = right;

	if (a->rank != b->rank)
		return COMPARE(a->rank, b->rank);
	if (a->cure != b->cure)
		return COMPARE(a->cure, b->cure);
	return a->sentence != b->sentence ? COMPARE(a->sentence, b->sentence)
					  : COMPARE(a->finding, b->finding);
}

static void join_remedies(struct fold *fold, const struct member *first, const struct member *end,
			  struct arena *arena)
{
	struct table seen = { 0 };
	struct buf remedy = { 0 };

	fold->cured.items = arena_alloc(arena, (size_t)(end - first) * sizeof(struct finding *));
	for (const struct member *member = first; member < end; member++) {
		struct arena own = { 0 };
		struct remedy_parts parts =
			parts_of(member->finding, finding_words(member->finding, &own).remedy);

		fold->cured.items[fold->cured.len++] = member->finding;
		if (member == first)
			buf_add(&remedy, parts.head);
		add_new_items(&remedy, &seen, parts);
		if (member + 1 == end)
			buf_add(&remedy, parts.tail);
		arena_free(&own);
	}
	table_free(&seen);
	fold->words.remedy = arena_take(arena, &remedy);
}

static struct fold fold_of(const struct member *first, const struct member *end,
			   struct arena *arena)
{
	struct fold fold = { first->finding, .words = finding_words(first->finding, arena) };
	struct table seen = { 0 };
	struct buf also = { 0 };

	for (const struct member *member = first; member < end; member++) {
		struct identity of = finding_identity(member->finding);
		struct key key = key_and(text_key(str_of(of.kind)), str_of(of.name));

		/* One resource may have a fault for each of several others. */
		if (!table_add(&seen, key_and(key, str_of(of.namespace))) || member == first)
			continue;
		if (fold.others++ < MOST_NAMED && of.kind)
			buf_join_printf(&also, ", ", "%s/%s", of.kind, of.name);
	}
	buf_end_list(&also, fold.others, MOST_NAMED);
	fold.also = arena_take(arena, &also);
	table_free(&seen);
	return fold;
}

struct folds folds_of(const finding_list *findings, enum severity least)
{
	struct member *members = mem_alloc(findings->len, sizeof(*members)), *end = members;
	struct folds folds = { .arena = { 0 } };
	struct table firsts = { 0 };

	for (size_t i = 0; i < findings->len; i++)
		if (findings->items[i].severity >= least)
			*end++ = member_of(&findings->items[i], i, &firsts);
	table_free(&firsts);
	qsort(members, (size_t)(end - members), sizeof(*members), by_rank_and_cure);
	for (const struct member *first = members, *cured = first, *next = first; first < end;
	     first = next) {
		while (next < end && next->sentence == first->sentence)
			next++;

		struct fold fold = fold_of(first, next, &folds.arena);

		if (next == end || next->cure != first->cure) {
			join_remedies(&fold, cured, next, &folds.arena);
			cured = next;
		}
		VEC_PUSH(&folds.all, fold);
	}
	free(members);
	return folds;
}

void folds_count(const finding_list *findings, bool with_settled, size_t *counts)
{
	struct table firsts = { 0 };

	for (size_t i = 0; i < findings->len; i++)
		if (with_settled || !finding_is_settled(&findings->items[i]))
			counts[findings->items[i].severity] +=
				member_of(&findings->items[i], i, &firsts).sentence == i;
	table_free(&firsts);
}

void folds_free(struct folds *folds)
{
	free(folds->all.items);
	arena_free(&folds->arena);
}
