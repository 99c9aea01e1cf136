#include "base/escape.h"
#include "report/results.h"
#include "wording/json.h"

struct printer {
	struct page *page;
	enum format format;
};

static void add_json(struct page *page, const struct result *result)
{
	buf_puts(&page->text, page->items++ ? ",\n  {" : "\n  {");
	json_text(&page->text, "name", result->name);
	json_number(&page->text, "resources", !result->error, (int64_t)result->resources);
	json_text(&page->text, "verdict", verdict_name(result->verdict));
	json_text(&page->text, "when", occasion_names[result->when]);
	json_text(&page->text, "error", result->error);
	json_text(&page->text, "refusal", result->refusal);
	buf_puts(&page->text, ",\n");
	report_findings_json(page, &result->findings);
	buf_putc(&page->text, '}');
}

static void add_section(void *context, const struct result *result)
{
	struct page *page = ((struct printer *)context)->page;
	enum format format = ((struct printer *)context)->format;
	bool has_findings = !finding_set_is_empty(&result->serious) ||
			    (result->counts[SEVERITY_NOTE] && !page->hides_notes);

	if (format == FORMAT_JSON) {
		add_json(page, result);
	} else if (format == FORMAT_SARIF) {
		report_sarif_results(page, &result->findings, result->first_file);
	} else if (format == FORMAT_GITHUB) {
		report_github(page, &result->findings);
	} else if (has_findings && format == FORMAT_MARKDOWN) {
		buf_puts(&page->text, "\n#### ");
		escape_markdown(&page->text, str_of(result->name));
		buf_puts(&page->text, "\n\n");
		report_findings_markdown(page, &result->findings,
					 page->hides_notes ? SEVERITY_WARNING : SEVERITY_NOTE);
	} else if (has_findings) {
		buf_puts(&page->text, "\n== ");
		page_add(page, STYLE_BOLD, str_of(result->name));
		buf_putc(&page->text, '\n');
		report_findings_text(page, &result->findings,
				     page->hides_notes ? SEVERITY_WARNING : SEVERITY_NOTE);
	}
}

static void add_verdict(struct buf *out, const struct result *row)
{
	if (row->error)
		buf_printf(out, "unreadable: %s", row->error);
	for (size_t id = 0; id < FINDING_COUNT; id++)
		if (finding_set_has(&row->serious, (enum finding_id)id))
			buf_join(out, ", ", str_of(finding_ids[id]));
	if (row->verdict && !row->error)
		buf_printf(out, " (%s)", verdict_name(row->verdict));
}

static void add_row(struct page *page, const struct result *row, enum format format)
{
	const size_t *counts = row->counts;
	struct buf verdict = { 0 };

	add_verdict(&verdict, row);
	if (format == FORMAT_TEXT) {
		struct pen pen = { page, .indent = strlen("errors warnings notes  "),
				   .column = strlen("errors warnings notes  "),
				   .never_wraps = !page->knows_width };

		buf_printf(&page->text, "%6zu %8zu %5zu  ", counts[SEVERITY_ERROR] + !!row->error,
			   counts[SEVERITY_WARNING], counts[SEVERITY_NOTE]);
		pen_put_word(&pen, STYLE_BOLD, str_of(row->name), 0);
		if (verdict.len) {
			pen_put_word(&pen, STYLE_PLAIN, str_of(":"), 0);
			pen_put_prose(&pen, STYLE_PLAIN, buf_str(&verdict));
		}
	} else {
		buf_puts(&page->text, "| ");
		escape_markdown(&page->text, str_of(row->name));
		buf_printf(&page->text, " | %zu | %zu | %zu | ",
			   counts[SEVERITY_ERROR] + !!row->error, counts[SEVERITY_WARNING],
			   counts[SEVERITY_NOTE]);
		escape_markdown(&page->text, buf_str(&verdict));
		buf_puts(&page->text, " |");
	}
	buf_putc(&page->text, '\n');
	buf_free(&verdict);
}

bool report_each(struct page *page, const struct results *results, enum format format,
		 struct failure *failure)
{
	static const struct {
		const char *head, *tail;
	} frames[FORMAT_GITHUB + 1] = {
		[FORMAT_TEXT] = { "errors warnings notes  release\n", NULL },
		[FORMAT_JSON] = { "{\n  \"version\": 1,\n  \"releases\": [", "\n  ]\n}\n" },
		[FORMAT_MARKDOWN] = { "### hook2wave check\n\n"
				      "| Release | Errors | Warnings | Notes | Findings |\n"
				      "| --- | --- | --- | --- | --- |\n",
				      NULL },
		[FORMAT_SARIF] = { NULL, SARIF_TAIL },
	};

	buf_puts(&page->text, frames[format].head);
	if (format == FORMAT_SARIF)
		report_sarif_head(page);
	if (format == FORMAT_TEXT || format == FORMAT_MARKDOWN)
		VEC_EACH(row, &results->rows)
			add_row(page, row, format);
	if (!results_visit(results, add_section, &(struct printer){ page, format }, failure))
		return false;
	buf_puts(&page->text, frames[format].tail);
	return true;
}
