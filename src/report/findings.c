/* A list of findings as text, Markdown or JSON. Only JSON has each one on its own. */
#include "base/escape.h"
#include "report/report.h"
#include "wording/json.h"

enum { HANGING = 2, LABELLED = 8 };

void report_headline(struct page *page, struct position at, enum severity severity, struct str text)
{
	static const enum style styles[] = { STYLE_CYAN, STYLE_YELLOW, STYLE_RED };
	struct pen pen = { page, .indent = HANGING };
	struct buf word = { 0 };

	position_format(&word, at);
	buf_putc(&word, ':');
	pen_put_word(&pen, STYLE_BOLD, buf_str(&word), 0);
	word.len = 0;
	buf_printf(&word, "%s:", severity_names[severity]);
	pen_put_word(&pen, styles[severity], buf_str(&word), 1);
	pen_put_prose(&pen, STYLE_PLAIN, text);
	pen_end_line(&pen);
	buf_free(&word);
}

/* A finding without a line has its template as its file. */
static const char *template_of(const struct fold *fold)
{
	return fold->first->at.line ? fold->words.identity.template : NULL;
}

void report_fold_text(struct page *page, const struct fold *fold)
{
	const struct finding *finding = fold->first;
	struct buf text = { 0 };

	buf_puts(&text, fold->words.message);
	if (finding_is_settled(finding) && fold->others)
		buf_printf(&text, " (and %zu more)", fold->others);
	buf_printf(&text, " [%s]", finding_ids[finding->id]);
	report_headline(page, finding->at, finding->severity, buf_str(&text));
	buf_free(&text);
	if (finding_is_settled(finding))
		return;
	if (template_of(fold))
		page_add_entry(page, "  from:", LABELLED, str_of(template_of(fold)));
	if (*fold->also)
		page_add_entry(page, "  also:", LABELLED, str_of(fold->also));
	if (fold->cured.len) {
		page_add_entry(page, "  help:", LABELLED, str_of(fold->words.help));
		/* The values in a remedy are quoted already, so its lines hold nothing to escape.
		 */
		format_indented(&page->text, "    ", fold->words.remedy);
	}
}

void report_findings_text(struct page *page, const finding_list *findings, enum severity least)
{
	struct folds folds = folds_of(findings, least);

	VEC_EACH(fold, &folds.all)
		report_fold_text(page, fold);
	folds_free(&folds);
}

void report_fold_markdown(struct buf *out, const struct fold *fold)
{
	const struct finding *finding = fold->first;
	struct buf place = { 0 };

	buf_printf(out, "- **%s** `%s`: ", severity_names[finding->severity],
		   finding_ids[finding->id]);
	escape_markdown(out, str_of(fold->words.message));
	buf_puts(out, ".\n\n  At ");
	position_format(&place, finding->at);
	escape_markdown(out, buf_str(&place));
	buf_free(&place);
	if (template_of(fold)) {
		buf_puts(out, ", from ");
		escape_markdown(out, str_of(template_of(fold)));
	}
	buf_puts(out, *fold->also ? ". Also " : "");
	escape_markdown(out, str_of(fold->also));
	buf_puts(out, fold->cured.len ? ". Help: " : ".");
	escape_markdown(out, str_of(fold->cured.len ? fold->words.help : ""));
	buf_puts(out, "\n\n");
	if (fold->cured.len && *fold->words.remedy) {
		buf_puts(out,
			 finding->remedy.type == REMEDY_COMMANDS ? "  ```sh\n" : "  ```yaml\n");
		format_indented(out, "  ", fold->words.remedy);
		buf_puts(out, "  ```\n\n");
	}
}

void report_findings_markdown(struct page *page, const finding_list *findings, enum severity least)
{
	struct folds folds = folds_of(findings, least);

	for (int severity = SEVERITY_ERROR; severity >= (int)least; severity--) {
		bool hides = severity == SEVERITY_NOTE && findings_count(findings, SEVERITY_NOTE);

		buf_puts(&page->text, hides ? "<details><summary>Notes</summary>\n\n" : "");
		VEC_EACH(fold, &folds.all) {
			if ((int)fold->first->severity == severity)
				report_fold_markdown(&page->text, fold);
			page_flush(page, false);
		}
		buf_puts(&page->text, hides ? "</details>\n" : "");
	}
	folds_free(&folds);
}

void report_findings_json(struct page *page, const finding_list *findings)
{
	struct buf *out = &page->text;

	buf_puts(out, "  \"findings\": [");
	VEC_EACH(finding, findings) {
		struct arena arena = { 0 };
		struct finding_words words = finding_words(finding, &arena);

		if (*words.remedy)
			words.help = arena_printf(&arena, "%s\n%s", words.help, words.remedy);
		buf_puts(out, finding == findings->items ? "\n    {" : ",\n    {");
		json_text(out, "id", finding_ids[finding->id]);
		json_text(out, "severity", severity_names[finding->severity]);
		json_text(out, "consequence",
			  finding->consequence ? consequence_names[finding->consequence] : NULL);
		json_text(out, "when", occasion_names[finding->when]);
		if (page->tells_new)
			json_bool(out, "new", !finding->is_old);
		json_bool(out, "corrected", finding->is_corrected);
		json_text(out, "message", words.message);
		json_text(out, "help", words.help);
		json_text(out, "remedy", *words.remedy ? words.remedy : NULL);
		json_identity(out, words.identity);
		json_position(out, finding->at);
		buf_putc(out, '}');
		arena_free(&arena);
		page_flush(page, false);
	}
	buf_puts(out, findings->len ? "\n  ]" : "]");
}
