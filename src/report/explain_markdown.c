#include "base/escape.h"
#include "report/report.h"
#include "wording/format.h"
#include "wording/timeline.h"

enum { MOST_TASKS_IN_A_BOX = 4 };

/* A box names its tasks, since they are what a wave waits for, and counts the rest. */
static void add_box(struct buf *out, const struct section *section, size_t number)
{
	size_t named = 0;

	buf_printf(out, "  w%zu[\"<b>%s</b>", number, section->title);
	VEC_EACH(row, &section->rows) {
		if (!row->step->resource->is_task || !row->reasons.len ||
		    named == MOST_TASKS_IN_A_BOX)
			continue;
		named++;
		buf_printf(out, "<br/>%s ", row->step->resource->kind.name);
		escape_mermaid(out, str_of(step_name(row->step)));
	}
	if (named < section->rows.len) {
		buf_puts(out, "<br/>");
		format_count(out, section->rows.len - named, named ? "other resource" : "resource");
	}
	buf_puts(out, "\"]\n");
	if (number)
		buf_printf(out, "  w%zu --> w%zu\n", number - 1, number);
}

static void add_diagram(struct buf *out, const struct timeline *timeline)
{
	if (!timeline->sections.len || timeline->sections.items->type != SECTION_WAVE)
		return;
	buf_puts(out, "```mermaid\nflowchart TD\n");
	VEC_EACH(section, &timeline->sections)
		if (section->type == SECTION_WAVE)
			add_box(out, section, (size_t)(section - timeline->sections.items));
	buf_puts(out, "```\n\n");
}

static void add_row(struct buf *out, const struct section *section, const struct row *row)
{
	buf_printf(out, "| %s | ", section->title);
	escape_markdown(out, str_of(row->step->resource->kind.name));
	buf_putc(out, '/');
	escape_markdown(out, str_of(step_name(row->step)));
	buf_printf(out, " | %s | %s | ", format_outcome(row->step),
		   *row->origin ? row->origin : "ordinary");
	VEC_EACH(reason, &row->reasons) {
		buf_printf(out, "%s`%s`", reason == row->reasons.items ? "" : "<br>",
			   reason->source);
		if (same_text(reason->source, "default"))
			continue;
		buf_puts(out, ": ");
		escape_markdown(out, str_of(reason->text));
	}
	buf_puts(out, " |\n");
}

void explain_markdown(struct page *page, const struct plan *plan)
{
	struct buf *out = &page->text;
	struct timeline timeline;

	timeline_build(&timeline, plan, true);
	buf_printf(out, "### Sync plan\n\n%s.\n\n", timeline.summary);
	add_diagram(out, &timeline);
	buf_puts(out,
		 "| When | Resource | Is | Under Helm | Why |\n| --- | --- | --- | --- | --- |\n");
	VEC_EACH(section, &timeline.sections) {
		for (size_t i = 0; i < section->rows.len - section->untouched; i++) {
			add_row(out, section, &section->rows.items[i]);
			page_flush(page, false);
		}
		if (section->untouched) {
			buf_printf(out, "| %s | ", section->title);
			format_count(out, section->untouched,
				     timeline.folds_corrections ? "other resource"
								: "untouched resource");
			buf_puts(out, " | ordinary | ordinary | |\n");
		}
	}
	VEC_EACH(reason, &timeline.shared) {
		buf_printf(out, "| | | | | `%s`: ", reason->source);
		escape_markdown(out, str_of(reason->text));
		buf_puts(out, " |\n");
	}
	buf_putc(out, '\n');
	report_findings_markdown(page, &plan->findings, SEVERITY_WARNING);
	timeline_free(&timeline);
}
