#include "report/fleet.h"

#include "base/escape.h"
#include "report/format.h"
#include "report/json.h"

void fleet_count(struct fleet_row *row, const struct plan *plan)
{
	row->resources = plan->input_count;
	VEC_EACH(finding, &plan->findings) {
		row->counts[finding->severity] += !finding_is_settled(finding);
		if (finding->consequence > row->consequence)
			row->consequence = finding->consequence;
		if (finding->severity != SEVERITY_NOTE)
			finding_set_add(&row->serious, finding->id);
	}
}

static int worst_first(const void *left, const void *right)
{
	const struct fleet_row *a = left, *b = right;
	int order = COMPARE(!a->failure, !b->failure);

	if (!order)
		order = COMPARE(b->consequence, a->consequence);
	for (int severity = SEVERITY_ERROR; !order && severity >= SEVERITY_NOTE; severity--)
		order = COMPARE(b->counts[severity], a->counts[severity]);
	return order ? order : strcmp(a->name, b->name);
}

void fleet_sort(fleet *rows)
{
	VEC_SORT(rows, worst_first);
}

static void add_json(struct page *page, const struct fleet_row *row, const struct plan *plan)
{
	buf_puts(&page->text, "\n  {");
	json_text(&page->text, "name", row->name);
	json_number(&page->text, "resources", plan, (int64_t)row->resources);
	json_text(&page->text, "verdict", plan ? consequence_names[row->consequence] : "failed");
	json_text(&page->text, "error", row->failure);
	buf_puts(&page->text, ",\n");
	report_findings_json(page, plan ? plan : &(struct plan){ .input_count = 0 });
	buf_putc(&page->text, '}');
}

void fleet_section(struct page *page, const struct fleet_row *row, const struct plan *plan,
		   enum format format)
{
	bool has_findings = !finding_set_is_empty(&row->serious) ||
			    (row->counts[SEVERITY_NOTE] && !page->hides_notes);

	if (format == FORMAT_JSON) {
		add_json(page, row, plan);
	} else if (plan && format == FORMAT_SARIF) {
		report_sarif_results(page, plan);
	} else if (plan && format == FORMAT_GITHUB) {
		report_github(page, plan);
	} else if (has_findings && format == FORMAT_MARKDOWN) {
		buf_puts(&page->text, "\n#### ");
		escape_markdown(&page->text, str_of(row->name));
		buf_puts(&page->text, "\n\n");
		report_findings_markdown(page, plan,
					 page->hides_notes ? SEVERITY_WARNING : SEVERITY_NOTE);
	} else if (has_findings) {
		buf_puts(&page->text, "\n== ");
		page_add(page, STYLE_BOLD, str_of(row->name));
		buf_putc(&page->text, '\n');
		report_findings_text(page, plan);
	}
}

static void add_verdict(struct buf *out, const struct fleet_row *row)
{
	if (row->failure)
		buf_printf(out, "unreadable: %s", row->failure);
	for (size_t id = 0; id < FINDING_COUNT; id++)
		if (finding_set_has(&row->serious, (enum finding_id)id))
			buf_join(out, ", ", str_of(finding_ids[id]));
	if (row->consequence)
		buf_printf(out, " (%s)", consequence_names[row->consequence]);
}

static void add_row(struct page *page, const struct fleet_row *row, enum format format)
{
	const size_t *counts = row->counts;
	struct buf verdict = { 0 };

	add_verdict(&verdict, row);
	if (format == FORMAT_TEXT) {
		buf_printf(&page->text, "%6zu %8zu %5zu  ", counts[SEVERITY_ERROR] + !!row->failure,
			   counts[SEVERITY_WARNING], counts[SEVERITY_NOTE]);
		page_add(page, STYLE_BOLD, str_of(row->name));
		buf_puts(&page->text, verdict.len ? ": " : "");
		page_add(page, STYLE_PLAIN, buf_str(&verdict));
	} else {
		buf_puts(&page->text, "| ");
		escape_markdown(&page->text, str_of(row->name));
		buf_printf(&page->text, " | %zu | %zu | %zu | ",
			   counts[SEVERITY_ERROR] + !!row->failure, counts[SEVERITY_WARNING],
			   counts[SEVERITY_NOTE]);
		escape_markdown(&page->text, buf_str(&verdict));
		buf_puts(&page->text, " |");
	}
	buf_putc(&page->text, '\n');
	buf_free(&verdict);
}

void fleet_head(struct page *page, const fleet *rows, enum format format)
{
	static const char *const heads[FORMAT_GITHUB + 1] = {
		[FORMAT_TEXT] = "errors warnings notes  release\n",
		[FORMAT_JSON] = "{\n  \"version\": 1,\n  \"releases\": [",
		[FORMAT_MARKDOWN] = ("### hook2wave check\n\n| Release | Errors | Warnings | Notes "
				     "| Findings |\n| --- | --- | --- | --- | --- |\n"),
	};

	buf_puts(&page->text, heads[format]);
	if (format == FORMAT_SARIF)
		report_sarif_head(page);
	if (format == FORMAT_TEXT || format == FORMAT_MARKDOWN)
		VEC_EACH(row, rows)
			add_row(page, row, format);
}

const char *fleet_separator(enum format format)
{
	return format == FORMAT_JSON || format == FORMAT_SARIF ? "," : "";
}

const char *fleet_tail(enum format format)
{
	static const char *const tails[FORMAT_GITHUB + 1] = {
		[FORMAT_JSON] = "\n  ]\n}\n", [FORMAT_SARIF] = SARIF_TAIL
	};

	return tails[format];
}
