#include "report/results.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "wording/json.h"

/* A longer text is not cut, but moves the rest of its own row. */
enum { TABLE_WIDTH = 100, WIDEST_NAME = 48, WIDEST_CAUSE = 72 };

static void json_section(void *context, const struct result *result)
{
	struct page *page = context;
	struct buf *out = &page->text, cause = { 0 };

	if (*result->subject)
		buf_printf(&cause, "%s %s", result->subject, result->clause);
	buf_puts(out, page->items++ ? ",\n  {" : "\n  {");
	json_text(out, "name", result->name);
	json_text(out, "parent", result->parent);
	json_text(out, "verdict", verdict_name(result->verdict));
	json_text(out, "when", occasion_names[result->when]);
	json_text(out, "cause", cause.len ? buf_text(&cause) : NULL);
	json_text(out, "advice", result->advice ? result->steps : NULL);
	json_text(out, "assumed", result->assumes_defaults ? "Argo CD 3's defaults" : NULL);
	json_number(out, "resources", !result->error, (int64_t)result->resources);
	json_number(out, "changed", !result->error, (int64_t)result->changed);
	json_text(out, "error", result->error);
	json_text(out, "refusal", result->refusal);
	buf_puts(out, ",\n");
	report_findings_json(page, &result->findings);
	buf_putc(out, '}');
	buf_free(&cause);
}

static void markdown_section(void *context, const struct result *result)
{
	struct page *page = context;
	struct buf *out = &page->text;

	if (result->verdict == VERDICT_FINE)
		return;
	buf_puts(out, "\n#### ");
	escape_markdown(out, str_of(result->name));
	buf_printf(out, ": %s\n\n", verdict_name(result->verdict));
	if (result->error) {
		escape_markdown(out, str_of(result->error));
		buf_putc(out, '\n');
	}
	report_findings_markdown(page, &result->findings, SEVERITY_WARNING);
}

/* A terminal gets only what the table cannot say: an error, or what no command mends. */
static void text_section(void *context, const struct result *result)
{
	struct page *page = context;

	if (!result->error && !result->by_hand.len)
		return;
	buf_putc(&page->text, '\n');
	page_add(page, STYLE_BOLD, str_of(result->name));
	if (result->parent) {
		buf_puts(&page->text, ", from ");
		page_add(page, STYLE_PLAIN, str_of(result->parent));
	}
	if (result->error) {
		buf_printf(&page->text, ": %s: ", verdict_name(result->verdict));
		page_add(page, STYLE_PLAIN, str_of(result->error));
	} else {
		buf_puts(&page->text, ": to mend by hand");
	}
	buf_putc(&page->text, '\n');
	VEC_EACH(finding, &result->by_hand)
		report_finding_text(page, finding);
	page_flush(page, false);
}

struct columns {
	size_t name, cause, advice;
};

/* Appends the two texts as a cell of at least that width, and returns how wide they are. */
static size_t add_cell(struct buf *out, const char *first, const char *second, size_t width)
{
	size_t start = out->len;

	escape_terminal(out, str_of(first));
	buf_printf(out, "%s%s", *first && *second ? " " : "", second);

	size_t own = utf8_length(str_slice(buf_str(out), start, out->len));

	buf_repeat(out, ' ', (width > own ? width - own : 0) + 2);
	return own;
}

static void widen(size_t *width, const char *first, const char *second, size_t widest)
{
	struct buf cell = { 0 };
	size_t own = add_cell(&cell, first, second, 0);

	if (own > *width && own <= widest)
		*width = own;
	buf_free(&cell);
}

static struct columns measure(const result_list *rows)
{
	struct columns widths = { strlen("APP"), strlen("CAUSE"), strlen("STEP") };

	VEC_EACH(row, rows) {
		widen(&widths.name, row->name, "", WIDEST_NAME);
		widen(&widths.cause, row->subject, row->clause, WIDEST_CAUSE);
		widen(&widths.advice, row->steps, "", SIZE_MAX);
	}
	return widths;
}

static void add_text_row(struct page *page, const struct result *row, struct columns widths)
{
	static const enum style styles[] = { STYLE_GREEN, STYLE_CYAN, STYLE_YELLOW,
					     STYLE_RED,	  STYLE_DIM,  STYLE_RED };
	const char *verdict = verdict_name(row->verdict);
	struct buf *out = &page->text;

	page_add(page, styles[row->verdict], str_of(verdict));
	buf_repeat(out, ' ', strlen("VERDICT  ") - strlen(verdict));
	add_cell(out, str_of(occasion_names[row->when]).ptr, "", strlen("every-sync"));
	add_cell(out, row->name, "", widths.name);
	add_cell(out, row->subject, row->clause, widths.cause);
	add_cell(out, row->steps, "", widths.advice);
	if (row->advice)
		buf_printf(out, "%7zu", row->changed);
	while (str_ends(buf_str(out), " "))
		out->len--;
	buf_putc(out, '\n');
}

static void add_markdown_row(struct buf *out, const struct result *row)
{
	buf_printf(out, "| %s | %s | ", verdict_name(row->verdict),
		   str_of(occasion_names[row->when]).ptr);
	escape_markdown(out, str_of(row->name));
	buf_puts(out, " | ");
	escape_markdown(out, str_of(row->subject));
	buf_printf(out, " %s | %s | ", row->clause, row->steps);
	if (row->advice)
		buf_printf(out, "%zu", row->changed);
	buf_puts(out, " |\n");
}

static void add_tail(struct page *page, const result_list *rows, enum format format)
{
	size_t counts[VERDICT_COUNT] = { 0 };
	struct buf *out = &page->text;
	const char *separator = ": ";
	unsigned advice = 0;
	bool assumes = false;

	VEC_EACH(row, rows) {
		counts[row->verdict]++;
		advice |= row->advice;
		assumes |= row->assumes_defaults;
	}
	buf_putc(out, '\n');
	page->width = TABLE_WIDTH;
	for (size_t bit = 0; bit < ADVICE_COUNT; bit++) {
		if (!(advice >> bit & 1))
			continue;
		if (format == FORMAT_MARKDOWN) {
			buf_printf(out, "**%s**: ", advice_texts[bit].word);
			escape_markdown(out, str_of(advice_texts[bit].meaning));
			buf_puts(out, ".\n\n");
		} else {
			page_add_entry(page, advice_texts[bit].word, strlen("application  "),
				       str_of(advice_texts[bit].meaning));
		}
	}
	if (assumes)
		buf_puts(out, "No argocd-cm was found, so Argo CD 3's defaults are assumed.\n");
	buf_printf(out, "Judged %zu of ",
		   rows->len - counts[VERDICT_SKIPPED] - counts[VERDICT_FAILED]);
	format_count(out, rows->len, "app");
	VEC_EACH(row, rows) {
		if (row != rows->items && row[-1].verdict == row->verdict)
			continue;
		buf_printf(out, "%s%zu %s", separator, counts[row->verdict],
			   verdict_name(row->verdict));
		separator = ", ";
	}
	buf_puts(out, advice && format == FORMAT_TEXT ? ". For every finding, add -o markdown.\n"
						      : ".\n");
}

bool report_audit(struct page *page, const struct results *results, enum format format,
		  struct failure *failure)
{
	struct columns widths = measure(&results->rows);

	if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n  \"applications\": [");
		if (!results_visit(results, json_section, page, failure))
			return false;
		buf_puts(&page->text, "\n  ]\n}\n");
		return true;
	}
	if (format == FORMAT_MARKDOWN) {
		buf_puts(&page->text,
			 "### hook2wave audit\n\n| Verdict | When | App | Cause | Step | "
			 "Changes |\n| --- | --- | --- | --- | --- | --- |\n");
		VEC_EACH(row, &results->rows)
			add_markdown_row(&page->text, row);
	} else {
		buf_printf(&page->text, "VERDICT  WHEN        %-*s  %-*s  %-*s  CHANGES\n",
			   (int)widths.name, "APP", (int)widths.cause, "CAUSE", (int)widths.advice,
			   "STEP");
		VEC_EACH(row, &results->rows)
			add_text_row(page, row, widths);
	}
	if (!results_visit(results, format == FORMAT_MARKDOWN ? markdown_section : text_section,
			   page, failure))
		return false;
	add_tail(page, &results->rows, format);
	return true;
}
