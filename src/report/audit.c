#include "report/results.h"

#include "base/escape.h"
#include "report/repeats.h"
#include "wording/json.h"

enum { WIDEST_NAME = 48, WIDEST_CAUSE = 72 };

void report_app_json(struct page *page, const struct result *result)
{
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
	buf_free(&cause);
}

static void json_section(void *page, const struct result *result)
{
	report_app_json(page, result);
	buf_putc(&((struct page *)page)->text, '}');
}

struct sections {
	struct page *page;
	struct repeats repeats;
};

/* A terminal gets only what the table cannot say: what no command mends, or has no verdict. */
static finding_list shown_of(const struct page *page, const struct result *result)
{
	finding_list shown = { 0 };

	if (!page->is_comment)
		VEC_EACH(finding, &result->by_hand)
			VEC_PUSH(&shown, *finding);
	VEC_EACH(finding, &result->findings)
		if (finding->severity != SEVERITY_NOTE &&
		    (page->is_comment || !finding->consequence))
			VEC_PUSH(&shown, *finding);
	return shown;
}

static void count_repeats(void *context, const struct result *result)
{
	struct sections *sections = context;
	finding_list shown = shown_of(sections->page, result);

	repeats_count(&sections->repeats, result, &shown);
	free(shown.items);
}

static void markdown_section(struct sections *sections, const struct result *result,
			     const finding_list *shown)
{
	struct buf *out = &sections->page->text;
	size_t start = out->len;

	buf_puts(out, "\n#### ");
	escape_markdown(out, str_of(result->name));
	buf_printf(out, ": %s\n\n", verdict_name(result->verdict));
	if (result->error) {
		escape_markdown(out, str_of(result->error));
		buf_putc(out, '\n');
	}
	repeats_print(&sections->repeats, sections->page, shown);
	page_fit(sections->page, start, 1);
}

static void text_section(struct sections *sections, const struct result *result,
			 const finding_list *shown)
{
	struct page *page = sections->page;
	struct pen pen = { page, .indent = 2 };
	struct buf text = { 0 };

	buf_putc(&page->text, '\n');
	pen_put_word(&pen, STYLE_BOLD, str_of(result->name), 0);
	pen_put_word(&pen, STYLE_PLAIN, str_of(result->parent ? "," : ":"), 0);
	if (result->parent)
		buf_printf(&text, "from %s: ", result->parent);
	if (result->error)
		buf_printf(&text, "%s: %s", verdict_name(result->verdict), result->error);
	else
		buf_puts(&text, shown->items->consequence ? "to mend by hand" : "to look at");
	pen_put_prose(&pen, STYLE_PLAIN, buf_str(&text));
	pen_end_line(&pen);
	buf_free(&text);
	repeats_print(&sections->repeats, page, shown);
	page_flush(page, false);
}

static void add_section(void *context, const struct result *result)
{
	struct sections *sections = context;
	finding_list shown = shown_of(sections->page, result);

	repeats_drop(&sections->repeats, result, &shown);
	if (result->error || shown.len)
		(sections->page->is_comment ? markdown_section : text_section)(sections, result,
									       &shown);
	free(shown.items);
}

static bool add_sections(struct page *page, const struct results *results, struct failure *failure)
{
	struct sections sections = { .page = page };
	bool ok = results_visit(results, count_repeats, &sections, failure) &&
		  results_visit(results, add_section, &sections, failure);

	repeats_free(&sections.repeats);
	return ok;
}

struct columns {
	size_t name, cause, advice; /* `cause` is 0 if that goes under its row, for want of room */
};

static struct columns measure(const struct page *page, const result_list *rows)
{
	struct columns widths = { strlen("APP"), strlen("CAUSE"), strlen("STEP") };

	VEC_EACH(row, rows) {
		table_widen(&widths.name, row->name, "", WIDEST_NAME);
		table_widen(&widths.cause, row->subject, row->clause, WIDEST_CAUSE);
		table_widen(&widths.advice, row->steps, "", SIZE_MAX);
	}
	if (page->knows_width && strlen("VERDICT  every-sync        CHANGES") + widths.name +
						 widths.cause + widths.advice >
					 page->width)
		widths.cause = 0;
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
	table_add_cell(out, str_of(occasion_names[row->when]).ptr, "", strlen("every-sync"));
	table_add_cell(out, row->name, "", widths.name);
	if (widths.cause)
		table_add_cell(out, row->subject, row->clause, widths.cause);
	table_add_cell(out, row->steps, "", widths.advice);
	if (row->advice)
		buf_printf(out, "%7zu", row->changed);
	while (str_ends(buf_str(out), " "))
		out->len--;
	buf_putc(out, '\n');
	if (!widths.cause && *row->subject) {
		struct pen pen = { page, .indent = strlen("VERDICT  ") };

		pen_start_line(&pen, STYLE_PLAIN, "");
		pen_put_prose(&pen, STYLE_DIM, str_of(row->subject));
		pen_put_prose(&pen, STYLE_DIM, str_of(row->clause));
		pen_end_line(&pen);
	}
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
	struct buf *out = &page->text, totals = { 0 };
	const char *separator = ": ";
	unsigned advice = 0;
	bool assumes = false;

	VEC_EACH(row, rows) {
		counts[row->verdict]++;
		advice |= row->advice;
		assumes |= row->assumes_defaults;
	}
	buf_putc(out, '\n');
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
	if (advice && format == FORMAT_TEXT)
		buf_puts(out, "For every finding, add -o json.\n");
	buf_printf(&totals, "Judged %zu of ",
		   rows->len - counts[VERDICT_SKIPPED] - counts[VERDICT_FAILED]);
	format_count(&totals, rows->len, "app");
	VEC_EACH(row, rows) {
		if (row != rows->items && row[-1].verdict == row->verdict)
			continue;
		buf_printf(&totals, "%s%zu %s", separator, counts[row->verdict],
			   verdict_name(row->verdict));
		separator = ", ";
	}
	buf_putc(&totals, '.');
	page_add_line(page, buf_str(&totals));
	buf_free(&totals);
}

static bool audit_markdown(struct page *page, const struct results *results,
			   struct failure *failure)
{
	struct buf *out = &page->text;

	page->is_comment = true;
	buf_puts(out, "### hook2wave audit\n\n| Verdict | When | App | Cause | Step | Changes |\n"
		      "| --- | --- | --- | --- | --- | --- |\n");
	VEC_EACH(row, &results->rows) {
		size_t start = out->len;

		add_markdown_row(out, row);
		page_fit(page, start, 1);
	}
	page_end_part(page, "more row", SEE_JSON);
	buf_puts(out, "\n<details><summary>Findings</summary>\n");
	if (!add_sections(page, results, failure))
		return false;
	page_end_part(page, "more app", SEE_JSON);
	buf_puts(out, "\n</details>\n");
	add_tail(page, &results->rows, FORMAT_MARKDOWN);
	return true;
}

bool report_audit(struct page *page, const struct results *results, enum format format,
		  struct failure *failure)
{
	struct columns widths = measure(page, &results->rows);

	if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n  \"applications\": [");
		if (!results_visit(results, json_section, page, failure))
			return false;
		buf_puts(&page->text, "\n  ]\n}\n");
		return true;
	}
	if (format == FORMAT_MARKDOWN)
		return audit_markdown(page, results, failure);
	buf_puts(&page->text, "VERDICT  WHEN        ");
	table_add_cell(&page->text, "APP", "", widths.name);
	if (widths.cause)
		table_add_cell(&page->text, "CAUSE", "", widths.cause);
	table_add_cell(&page->text, "STEP", "", widths.advice);
	buf_puts(&page->text, "CHANGES\n");
	VEC_EACH(row, &results->rows)
		add_text_row(page, row, widths);
	if (!add_sections(page, results, failure))
		return false;
	add_tail(page, &results->rows, format);
	return true;
}
