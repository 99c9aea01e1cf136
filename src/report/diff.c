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
/* GitHub refuses a comment of over 65,536 characters. The rest is for the closing lines. */
enum { LONGEST_COMMENT = 64000 };

static void add_name(struct buf *out, const struct step *step,
		     void (*escape)(struct buf *, struct str))
{
	struct buf name = { 0 };

	buf_printf(&name, "%s/%s", step->resource->kind.name, step_name(step));
	escape(out, buf_str(&name));
	buf_free(&name);
}

static void add_totals(struct buf *out, const sync_changes *changes)
{
	size_t counts[COUNT_OF(action_names)] = { 0 }, dangers = 0;
	bool starts_sync = false;

	VEC_EACH(change, changes) {
		counts[change->action]++;
		dangers += change->danger != NULL;
		starts_sync |= !change->step->place.is_hook && change->action != ACTION_LEAVE;
	}
	for (size_t action = 0; action < COUNT_OF(counts); action++)
		if (counts[action])
			buf_printf(out, "%zu to %s, ", counts[action], action_names[action]);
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

static void diff_text(struct page *page, const sync_changes *changes)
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
		buf_puts(out, "  ");
		page_add(page, action_styles[change->action], str_of(action_names[change->action]));
		buf_repeat(out, ' ', strlen("recreate  ") - strlen(action_names[change->action]));
		add_name(out, change->step, escape_terminal);
		if (change->fields.named) {
			buf_puts(out, ": ");
			page_add(page, STYLE_DIM, str_of(change->fields.named));
		}
		if (change->danger) {
			buf_puts(out, "\n            ");
			page_add(page, STYLE_RED, str_of("danger"));
			buf_puts(out, ": ");
			page_add(page, STYLE_PLAIN, str_of(change->danger));
		}
		buf_putc(out, '\n');
		page_flush(page, false);
	}
	add_folded(out, changes);
	add_totals(out, changes);
}

static void diff_json(struct page *page, const sync_changes *changes)
{
	struct buf *out = &page->text;

	buf_puts(out, "{\n  \"version\": 1,\n  \"changes\": [");
	VEC_EACH(change, changes) {
		buf_puts(out, change == changes->items ? "\n    {" : ",\n    {");
		json_text(out, "action", action_names[change->action]);
		json_identity(out, identity_of(change->step, step_name(change->step)));
		json_text(out, "phase", phase_name(change->at.phase));
		json_number(out, "wave", true, change->at.wave);
		json_text(out, "danger", change->danger);
		json_lines(out, "fields", change->fields.exact);
		buf_putc(out, '}');
		page_flush(page, false);
	}
	buf_puts(out, changes->len ? "\n  ]\n}\n" : "]\n}\n");
}

static void add_danger(struct buf *out, const struct sync_change *change)
{
	if (!change->danger)
		return;
	buf_printf(out, "\n- **Danger:** %s ", action_names[change->action]);
	add_name(out, change->step, escape_markdown);
	buf_puts(out, ": ");
	escape_markdown(out, str_of(change->danger));
	buf_puts(out, ".\n");
}

static void add_row(struct buf *out, const struct sync_change *change)
{
	if (change->is_only_version)
		return;
	buf_puts(out, "| ");
	format_sync_position(out, change->at);
	buf_printf(out, " | %s | ", action_names[change->action]);
	add_name(out, change->step, escape_markdown);
	buf_puts(out, " | ");
	escape_markdown(out, str_of(change->fields.named));
	buf_puts(out, " |\n");
}

/* Adds the changes' lines while the comment has room, and then says how many are left. */
static void add_what_fits(struct buf *out, const sync_changes *changes, const char *noun,
			  void (*add)(struct buf *, const struct sync_change *))
{
	size_t left_out = 0;

	VEC_EACH(change, changes) {
		size_t before = out->len;

		add(out, change);
		if (out->len > before && (left_out || out->len > LONGEST_COMMENT)) {
			out->len = before;
			left_out++;
		}
	}
	if (!left_out)
		return;
	buf_puts(out, "\nA comment has no room for ");
	format_count(out, left_out, noun);
	buf_puts(out, ". Run `hook2wave diff` without `-o markdown` to see all.\n");
}

static void diff_markdown(struct buf *out, const sync_changes *changes)
{
	bool folds = changes->len > MOST_UNFOLDED;

	buf_puts(out, "### hook2wave diff\n\n");
	add_totals(out, changes);
	add_folded(out, changes);
	add_what_fits(out, changes, "more danger", add_danger);
	buf_puts(out, folds ? "\n<details><summary>In the order of the sync</summary>\n" : "");
	buf_puts(out,
		 changes->len
			 ? "\n| When | Action | Resource | Fields |\n| --- | --- | --- | --- |\n"
			 : "");
	add_what_fits(out, changes, "more row", add_row);
	buf_puts(out, folds ? "\n</details>\n" : "");
}

void report_diff(struct page *page, const sync_changes *changes, enum format format)
{
	if (format == FORMAT_JSON)
		diff_json(page, changes);
	else if (format == FORMAT_MARKDOWN)
		diff_markdown(&page->text, changes);
	else
		diff_text(page, changes);
}
