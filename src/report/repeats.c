#include "report/repeats.h"

#include "base/escape.h"

enum { MOST_NAMED = 20 };

static struct key cause_of(const struct finding *finding)
{
	struct key key = number_key(finding->id);

	if (!finding->consequence)
		return key;
	key.number |= (uint64_t)finding->at.line << 16;
	/* A kustomization, or what is not about one resource, may have several faults of one sort.
	 */
	return key_and(key_and(key, str_of(finding->at.file)),
		       str_of(finding->words->identity.template ? finding->words->help
								: finding->words->message));
}

static struct repeat *repeat_of(const struct repeats *repeats, const struct finding *finding)
{
	return &repeats->all.items[table_get(&repeats->by_cause, cause_of(finding))];
}

void repeats_count(struct repeats *repeats, const struct result *row, const finding_list *shown)
{
	VEC_EACH(finding, shown) {
		uint32_t *index = table_slot(&repeats->by_cause, cause_of(finding));

		if (*index == TABLE_NONE) {
			*index = (uint32_t)repeats->all.len;
			VEC_PUSH(&repeats->all,
				 (struct repeat){ .first = row->offset, .last = row->offset });
		}

		struct repeat *repeat = &repeats->all.items[*index];

		if (repeat->last != row->offset && repeat->count++ < MOST_NAMED)
			buf_join(&repeat->names, ", ", str_of(row->name));
		repeat->last = row->offset;
	}
}

void repeats_drop(const struct repeats *repeats, const struct result *row, finding_list *shown)
{
	size_t kept = 0;

	VEC_EACH(finding, shown)
		if (repeat_of(repeats, finding)->first == row->offset)
			shown->items[kept++] = *finding;
	shown->len = kept;
}

static void add_other_apps(struct page *page, const struct repeat *repeat)
{
	struct buf text = { 0 };

	buf_printf(&text, "and the like in %.*s", STR_ARG(buf_str(&repeat->names)));
	buf_end_list(&text, repeat->count, MOST_NAMED);
	if (page->is_comment) {
		buf_puts(&page->text, "  ");
		escape_markdown(&page->text, buf_str(&text));
		buf_putc(&page->text, '\n');
	} else {
		page_add_entry(page, "", 2, buf_str(&text));
	}
	buf_free(&text);
}

void repeats_print(const struct repeats *repeats, struct page *page, const finding_list *shown)
{
	struct folds folds = folds_of(shown, SEVERITY_NOTE);

	VEC_EACH(fold, &folds.all) {
		struct table said = { 0 };

		if (page->is_comment)
			report_fold_markdown(&page->text, fold);
		else
			report_fold_text(page, fold);
		for (size_t i = 0; i < fold->cured.len; i++) {
			const struct repeat *repeat = repeat_of(repeats, fold->cured.items[i]);

			if (repeat->count && table_add(&said, text_key(buf_str(&repeat->names))))
				add_other_apps(page, repeat);
		}
		table_free(&said);
	}
	folds_free(&folds);
}

void repeats_free(struct repeats *repeats)
{
	VEC_EACH(repeat, &repeats->all)
		buf_free(&repeat->names);
	free(repeats->all.items);
	table_free(&repeats->by_cause);
}
