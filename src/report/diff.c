#include "report/diff.h"

#include "base/escape.h"
#include "wording/format.h"
#include "wording/json.h"

static const char *const action_names[] = {
	"prune", "create", "update", "recreate", "run", "leave"
};
static const enum style action_styles[] = { STYLE_RED,	  STYLE_GREEN, STYLE_PLAIN,
					    STYLE_YELLOW, STYLE_CYAN,  STYLE_DIM };

/* More rows are folded away in a pull request. */
enum { MOST_UNFOLDED = 20 };

static void add_name(struct buf *out, const struct sync_change *change,
		     void (*escape)(struct buf *, struct str))
{
	struct buf name = { 0 };

	buf_printf(&name, "%s/%s", change->identity.kind, change->identity.name);
	escape(out, buf_str(&name));
	buf_free(&name);
}

bool report_change_counts(struct buf *out, const sync_changes *changes)
{
	size_t counts[COUNT_OF(action_names)] = { 0 }, start = out->len;
	bool starts_sync = false;

	VEC_EACH(change, changes) {
		counts[change->action]++;
		starts_sync |= !change->is_of_hook && change->action != ACTION_LEAVE;
	}
	for (size_t action = 0; action < COUNT_OF(counts); action++)
		if (counts[action])
			buf_printf(out, "%s%zu to %s", out->len > start ? ", " : "", counts[action],
				   action_names[action]);
	return starts_sync;
}

static void add_totals(struct buf *out, const sync_changes *changes)
{
	bool starts_sync = report_change_counts(out, changes);
	size_t dangers = 0;

	VEC_EACH(change, changes)
		dangers += change->danger != NULL;
	buf_puts(out, changes->len ? ", " : "");
	format_count(out, dangers, "danger");
	buf_puts(out, starts_sync
			      ? ".\n"
			      : ". No tracked resource changes, so no automatic sync starts.\n");
}

static void add_folded(struct buf *out, const sync_changes *changes)
{
	size_t count = 0;

	VEC_EACH(change, changes)
		count += change->is_only_version;
	if (!count)
		return;
	buf_puts(out, "Only a version label changes in ");
	format_count(out, count, "resource");
	buf_puts(out, ".\n");
}

static void add_change(struct page *page, const struct sync_change *change)
{
	struct pen pen = { page, .rail = "  ", .indent = strlen("  recreate  ") };
	struct buf name = { 0 };

	pen_start_line(&pen, action_styles[change->action], action_names[change->action]);
	add_name(&name, change, buf_add);
	pen_put_word(&pen, STYLE_PLAIN, buf_str(&name), 0);
	buf_free(&name);
	if (change->fields.named) {
		pen_put_word(&pen, STYLE_PLAIN, str_of(":"), 0);
		pen_put_prose(&pen, STYLE_DIM, str_of(change->fields.named));
	}
	pen_end_line(&pen);
	if (change->danger) {
		pen_start_line(&pen, STYLE_PLAIN, "");
		pen_put_prose(&pen, STYLE_RED, str_of(change->is_old ? "old danger:" : "danger:"));
		pen_put_prose(&pen, STYLE_PLAIN, str_of(change->danger));
		pen_end_line(&pen);
	}
}

void report_changes_text(struct page *page, const sync_changes *changes)
{
	const struct sync_change *previous = NULL;
	struct buf *out = &page->text;

	VEC_EACH(change, changes) {
		if (change->is_only_version)
			continue;
		if (!previous || sync_position_compare(previous->at, change->at)) {
			format_sync_position(out, change->at);
			buf_putc(out, '\n');
		}
		previous = change;
		add_change(page, change);
	}
	add_folded(out, changes);
}

void report_changes_json(struct page *page, const sync_changes *changes)
{
	struct buf *out = &page->text;

	buf_puts(out, "  \"changes\": [");
	VEC_EACH(change, changes) {
		buf_puts(out, change == changes->items ? "\n    {" : ",\n    {");
		json_text(out, "action", action_names[change->action]);
		json_identity(out, change->identity);
		json_text(out, "phase", phase_name(change->at.phase));
		json_number(out, "wave", true, change->at.wave);
		json_text(out, "danger", change->danger);
		if (page->tells_new)
			json_bool(out, "new", change->danger && !change->is_old);
		json_lines(out, "fields", change->fields.exact);
		buf_putc(out, '}');
		page_flush(page, false);
	}
	buf_puts(out, changes->len ? "\n  ]" : "]");
}

void report_danger_markdown(struct buf *out, const struct sync_change *change)
{
	buf_printf(out, "%s ", action_names[change->action]);
	add_name(out, change, escape_markdown);
	buf_puts(out, ": ");
	escape_markdown(out, str_of(change->danger));
	buf_puts(out, ".\n");
}

static void add_row(struct buf *out, const struct sync_change *change)
{
	buf_puts(out, "| ");
	format_sync_position(out, change->at);
	buf_printf(out, " | %s | ", action_names[change->action]);
	add_name(out, change, escape_markdown);
	buf_puts(out, " | ");
	escape_markdown(out, str_of(change->fields.named));
	buf_puts(out, " |\n");
}

void report_changes_markdown(struct page *page, const sync_changes *changes)
{
	size_t start = page->text.len;

	if (changes->len)
		buf_puts(&page->text,
			 "\n| When | Action | Resource | Changes |\n| --- | --- | --- | --- |\n");
	page_fit(page, start, 0);
	VEC_EACH(change, changes) {
		if (change->is_only_version)
			continue;
		start = page->text.len;
		add_row(&page->text, change);
		page_fit(page, start, 1);
	}
}

#define TO_SEE_ALL "Run `hook2wave diff` without `-o markdown` to see all"

static void diff_markdown(struct page *page, const sync_changes *changes)
{
	bool folds = changes->len > MOST_UNFOLDED;
	struct buf *out = &page->text;

	page->is_comment = true;
	buf_puts(out, "### hook2wave diff\n\n");
	add_totals(out, changes);
	add_folded(out, changes);
	VEC_EACH(change, changes) {
		size_t start = out->len;

		if (!change->danger)
			continue;
		buf_puts(out, "\n- **Danger:** ");
		report_danger_markdown(out, change);
		page_fit(page, start, 1);
	}
	page_end_part(page, "more danger", TO_SEE_ALL);
	buf_puts(out, folds ? "\n<details><summary>In the order of the sync</summary>\n" : "");
	report_changes_markdown(page, changes);
	page_end_part(page, "more row", TO_SEE_ALL);
	buf_puts(out, folds ? "\n</details>\n" : "");
}

void report_diff(struct page *page, const sync_changes *changes, enum format format)
{
	if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n");
		report_changes_json(page, changes);
		buf_puts(&page->text, "\n}\n");
	} else if (format == FORMAT_MARKDOWN) {
		diff_markdown(page, changes);
	} else {
		struct buf totals = { 0 };

		report_changes_text(page, changes);
		add_totals(&totals, changes);
		page_add_prose(page, str_trim(buf_str(&totals)));
		buf_free(&totals);
	}
}
