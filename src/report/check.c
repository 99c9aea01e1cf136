/* The formats of `check`. */
#include "base/escape.h"
#include "engines/engines.h"
#include "report/report.h"

void report_refusal_json(struct page *page, const struct plan *plan)
{
	buf_puts(&page->text, "  \"refusal\": ");
	if (plan->refusal)
		escape_quoted(&page->text, str_of(plan->refusal));
	buf_puts(&page->text, plan->refusal ? ",\n" : "null,\n");
}

static void add_totals(struct buf *out, const struct plan *plan)
{
	size_t counts[SEVERITY_ERROR + 1] = { 0 };

	folds_count(&plan->findings, true, counts);
	format_count(out, plan->input_count, "resource");
	buf_puts(out, plan->options.engine == &engine_as_is ? ", without hook2wave" : "");
	for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
		buf_puts(out, severity == SEVERITY_ERROR ? ": " : ", ");
		format_count(out, counts[severity], severity_names[severity]);
	}
}

static void add_note_ids(struct buf *out, const finding_list *findings)
{
	finding_set listed = { 0 };

	VEC_EACH(finding, findings) {
		if (finding->severity != SEVERITY_NOTE || finding_set_has(&listed, finding->id))
			continue;
		buf_printf(out, "%s%s", finding_set_is_empty(&listed) ? " (" : ", ",
			   finding_ids[finding->id]);
		finding_set_add(&listed, finding->id);
	}
	buf_puts(out, finding_set_is_empty(&listed) ? "" : "; -o json has them)");
}

static void add_verdict(struct buf *out, const finding_list *findings)
{
	bool has_config = false;

	VEC_EACH(finding, findings)
		has_config |= finding->severity != SEVERITY_NOTE &&
			      finding_needs_rewrite(finding) && !finding->is_mended_by_rewrite;
	buf_printf(out,
		   "Verdict under Argo CD alone: %s. %s\"hook2wave check --engine argocd\" shows "
		   "what the rewrite leaves, and \"hook2wave patches --for chart\" how to mend the "
		   "chart itself.",
		   consequence_names[findings_worst(findings)->consequence],
		   has_config ? "A remedy with \"rules:\" is for hook2wave's config. " : "");
}

/* Whoever asks about Argo CD alone wants its faults, so beside those a note is only named. */
static void check_text(struct page *page, const struct plan *plan)
{
	bool has_verdict = plan->options.engine == &engine_as_is && findings_worst(&plan->findings);
	struct buf text = { 0 };

	report_findings_text(page, &plan->findings,
			     has_verdict || page->hides_notes ? SEVERITY_WARNING : SEVERITY_NOTE);
	add_totals(&text, plan);
	if (has_verdict && !page->hides_notes)
		add_note_ids(&text, &plan->findings);
	page_add_prose(page, buf_str(&text));
	if (has_verdict) {
		text.len = 0;
		add_verdict(&text, &plan->findings);
		page_add_prose(page, buf_str(&text));
	}
	buf_free(&text);
}

void report_check(struct page *page, const struct plan *plan, enum format format)
{
	if (format == FORMAT_TEXT) {
		check_text(page, plan);
	} else if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n");
		report_refusal_json(page, plan);
		report_findings_json(page, &plan->findings);
		buf_puts(&page->text, "\n}\n");
	} else if (format == FORMAT_SARIF) {
		report_sarif_head(page);
		report_sarif_results(page, &plan->findings, plan_first_file(plan));
		buf_puts(&page->text, SARIF_TAIL);
	} else if (format == FORMAT_GITHUB) {
		report_github(page, &plan->findings);
	} else {
		buf_puts(&page->text, "### hook2wave check\n\n");
		add_totals(&page->text, plan);
		buf_puts(&page->text, ".\n\n");
		report_findings_markdown(page, &plan->findings, SEVERITY_NOTE);
	}
}
