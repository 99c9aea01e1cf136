/* Fills in a set's templates. As in Argo CD, each text and each key is a template of its own. */
#include "app/expansion.h"
#include "render/go_templates.h"
#include "render/redact.h"
#include "yaml/scalar.h"

/* Where a text of a matrix's second generator stands. */
enum place { ANYWHERE, IN_LIST, IN_LEAF_GENERATOR, IN_VALUES };

struct filler {
	struct expansion *set;
	const fillings *all;
	struct filled_handler handler;
	const struct value *row;
	struct go_templates *batch; /* while Go templates are gathered */
	struct yaml next;	    /* the next of Helm's texts, once they are evaluated */
	struct arena *arena;
};

static bool is_template(struct str text)
{
	return str_contains(text, "{{");
}

static size_t find_pair(struct str text, size_t at, char brace)
{
	for (; (at = str_find(text, at, brace)) < text.len; at++)
		if (str_at(text, at + 1) == brace)
			break;
	return at;
}

static bool has_tag_on_one_line(struct str text)
{
	for (struct str line; str_split(&text, '\n', &line);)
		if (find_pair(line, find_pair(line, 0, '{'), '}') < line.len)
			return true;
	return false;
}

/* Without goTemplate. A tag that names no text stays as it is. */
static bool replace_tags(const struct filler *filler, struct str *text)
{
	struct buf out = { 0 };
	size_t at = 0;

	if (!has_tag_on_one_line(*text))
		return true;
	for (size_t open; (open = find_pair(*text, at, '{')) < text->len;) {
		size_t close = find_pair(*text, open + 2, '}');

		if (close == text->len) {
			buf_free(&out);
			return FAIL(filler->set->failure, NOWHERE,
				    "a template has a \"{{\" without its \"}}\"");
		}

		struct str tag = str_trim(str_slice(*text, open + 2, close));
		const struct value *value = value_get(filler->row, arena_text(filler->arena, tag));

		buf_add(&out, str_slice(*text, at, open));
		at = close + 2;
		buf_add(&out, tag.len && value_type(value) == VALUE_TEXT
				      ? value->text
				      : str_slice(*text, open, at));
	}
	buf_add(&out, str_slice(*text, at, text->len));
	text->len = out.len;
	text->ptr = arena_take(filler->arena, &out);
	return true;
}

static bool evaluate(struct filler *filler, struct str *text, enum place place)
{
	struct buf reworded = { 0 };

	/* Such a value waits for the parameters of its own generator. */
	if (place == IN_VALUES && go_template_misses_key(*text, filler->row))
		return true;
	if (!filler->batch) {
		*text = yaml_text(filler->next);
		filler->next = yaml_next(filler->next);
		return true;
	}

	bool ok =
		go_template_reword(*text, filler->row,
				   place == IN_VALUES ? MISSING_IS_ERROR : filler->set->missing_key,
				   &reworded, filler->set->failure);

	go_templates_add(filler->batch, buf_str(&reworded));
	buf_free(&reworded);
	return ok;
}

static bool fill_text(struct filler *filler, struct str *text, enum place place,
		      bool is_filled_again)
{
	struct str template = *text;

	if (!is_template(template))
		return true;
	if (!(filler->set->uses_go ? evaluate(filler, text, place) : replace_tags(filler, text)))
		return false;
	return !is_filled_again || str_equal(*text, template) || !is_template(*text) ||
	       !value_mentions(filler->row, "{{") ||
	       SKIP(filler->set->failure,
		    "a matrix would turn a parameter that has \"{{\" into a template");
}

static enum place place_inside(enum place place, const char *key)
{
	if (place == IN_LIST || place == IN_VALUES || !key)
		return place;
	if (same_text(key, "values") && place == IN_LEAF_GENERATOR)
		return IN_VALUES;
	if (same_text(key, "list"))
		return IN_LIST;
	return str_is_among(str_of(key), "clusters git") ? IN_LEAF_GENERATOR : ANYWHERE;
}

static bool fill(struct filler *filler, const struct value *template, enum place place,
		 bool is_in_matrix, const struct value **filled)
{
	bool is_filled_again = place == IN_VALUES || is_in_matrix;

	*filled = template;
	if (value_type(template) == VALUE_TEXT) {
		struct str text = template->text;
		bool ok = fill_text(filler, &text, place, is_filled_again);

		*filled = value_of_text(text, filler->arena);
		return ok;
	}
	if (!value_first(template))
		return true;

	struct value *collection = value_new(template->type, filler->arena);

	VALUE_EACH(member, template) {
		bool are_generators = filler->handler.are_generators;
		struct str key = str_of(member->key);
		const struct value *own;

		/* Argo CD loses such a key, even in valuesObject. */
		if (member->key && member->type == VALUE_NULL)
			continue;
		if (!fill(filler, member, are_generators ? place_inside(place, member->key) : place,
			  is_in_matrix || (are_generators && str_is(key, "matrix")), &own) ||
		    !fill_text(filler, &key, ANYWHERE, is_filled_again))
			return false;
		if (is_template(str_of(member->key)))
			value_set(collection, arena_text(filler->arena, key), own, filler->arena);
		else
			value_add(collection, member->key, own, filler->arena);
	}
	*filled = collection;
	return true;
}

/* While there is a batch it only gathers, and else it hands the result on. */
static bool fill_one(void *context, size_t index, struct yaml texts, struct failure *failure)
{
	struct filler *filler = context;
	struct arena own = { 0 };
	const struct value *filled;

	if (index >= filler->all->len)
		return FAIL(failure, NOWHERE,
			    "Helm has evaluated other templates than it was given");
	filler->row = filler->all->items[index].row;
	filler->next = yaml_first(texts);
	filler->arena = filler->handler.keeps && !filler->batch ? filler->set->arena : &own;

	bool ok = fill(filler, filler->all->items[index].template, ANYWHERE, false, &filled);

	/* The row is used again, so one more template has Helm check that the last left it alone.
	 */
	if (filler->batch && filler->batch->open_job.len && filler->handler.keeps)
		go_templates_add(filler->batch, str_of("last"));
	if (filler->batch)
		go_templates_end_job(filler->batch, filler->row);
	else
		ok = ok &&
		     filler->handler.take(filler->handler.context, index, filled, filler->arena);
	filler->arena = NULL;
	arena_free(&own);
	return ok;
}

static bool fill_each(struct filler *filler)
{
	for (size_t index = 0; index < filler->all->len; index++)
		if (!fill_one(filler, index, (struct yaml){ 0 }, filler->set->failure))
			return false;
	return true;
}

/* Without the places in our own chart, and without Helm's advice. */
static const char *cause_in(const char *said, struct arena *arena)
{
	const char *advice = strstr(said, " Use --debug"), *start = said;

	for (const char *at = said; *at; at++)
		if (str_starts(str_of(at), "): ") || str_starts(str_of(at), ">: "))
			start = at + strlen("): ");
	return arena_text(arena,
			  (struct str){ start, advice && advice > start ? (size_t)(advice - start)
									: strlen(start) });
}

/* Only a missing key and a template that does not parse are certain to fail under Argo CD too. */
static bool explain_failure(const struct filler *filler)
{
	struct expansion *set = filler->set;
	struct value *rows = value_new(VALUE_LIST, set->arena);
	const char *key = strstr(buf_text(&set->failure->message), NO_SUCH_KEY);

	if (key && !filler->handler.are_generators) {
		key += strlen(NO_SUCH_KEY);
		key = arena_text(set->arena, (struct str){ key, strcspn(key, " ") });
		return FAIL(set->failure, NOWHERE,
			    "a template asks for the key \"%s\", which a generator does not give",
			    key);
	}
	VEC_EACH(filling, filler->all)
		value_add(rows, NULL, filling->row, set->arena);
	redact_values(rows, set->arena, set->failure);

	const char *said = arena_text(set->arena, buf_str(&set->failure->message));

	if (strstr(said, "parse error at"))
		return FAIL(set->failure, NOWHERE, "a template does not parse: %s",
			    cause_in(said, set->arena));
	return SKIP(set->failure, "Helm could not evaluate its templates: %s",
		    cause_in(said, set->arena));
}

bool fill_templates(struct expansion *set, const fillings *all, struct filled_handler handler)
{
	struct go_templates batch = { 0 };
	struct filler filler = { set, all, handler, .batch = &batch };
	bool ok = !set->uses_go || fill_each(&filler), needs_helm = batch.templates.len;
	int output = -1;

	if (ok && needs_helm)
		ok = go_templates_run(&batch, set->where.workspace, &output, set->failure) ||
		     explain_failure(&filler);
	go_templates_free(&batch);
	filler.batch = NULL;
	if (!ok || !needs_helm)
		return ok && fill_each(&filler);
	return go_templates_read(output, (struct job_handler){ fill_one, &filler }, set->failure);
}
