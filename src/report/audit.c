#include "report/results.h"

#include "base/escape.h"
#include "wording/json.h"

enum { TABLE_WIDTH = 100, WIDEST_NAME = 24, SHORTEST_SUBJECT = 12 };

static void json_section(void *context, const struct result *result)
{
	struct page *page = context;
	struct buf *out = &page->text, cause = { 0 };

	if (*result->subject)
		buf_printf(&cause, "%s %s", result->subject, result->clause);
	buf_puts(out, page->items++ ? ",\n  {" : "\n  {");
	json_text(out, "name", result->name);
	json_text(out, "verdict", verdict_name(result->verdict));
	json_text(out, "cause", cause.len ? buf_text(&cause) : NULL);
	json_text(out, "advice", result->advice ? result->steps : NULL);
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

/* Names differ at their ends as often as at their starts, so the middle goes. */
static const char *shortened(const char *raw, size_t width, struct arena *arena)
{
	struct buf text = { 0 };

	escape_terminal(&text, str_of(raw));
	for (size_t at = 0; at < text.len; at++)
		if (text.data[at] < 0) /* No name has these, and they would spoil the columns. */
			text.data[at] = '?';

	size_t len = text.len;
	const char *whole = arena_take(arena, &text);

	if (len <= width)
		return whole;
	return arena_printf(arena, "%.*s..%s", (int)(width - 1) / 2, whole,
			    whole + len - (width - 2) / 2);
}

struct columns {
	size_t name, cause, advice;
};

static struct columns measure(const result_list *rows)
{
	struct columns widths = { strlen("APP"), strlen("CAUSE"), strlen("STEP") };

	VEC_EACH(row, rows) {
		size_t cause = strlen(row->subject) + 1 + strlen(row->clause);

		if (strlen(row->name) > widths.name)
			widths.name = smaller(strlen(row->name), WIDEST_NAME);
		if (cause > widths.cause)
			widths.cause = cause;
		if (strlen(row->steps) > widths.advice)
			widths.advice = strlen(row->steps);
	}
	widths.cause = smaller(widths.cause, TABLE_WIDTH - strlen("VERDICT        CHANGES") -
						     widths.name - widths.advice);
	return widths;
}

static void add_text_row(struct page *page, const struct result *row, struct columns widths)
{
	static const enum style styles[] = { STYLE_GREEN, STYLE_CYAN, STYLE_YELLOW,
					     STYLE_RED,	  STYLE_DIM,  STYLE_RED };
	const char *verdict = verdict_name(row->verdict), *cause = row->clause;
	size_t room = widths.cause - smaller(widths.cause, strlen(cause) + 1);
	struct buf *out = &page->text;
	struct arena arena = { 0 };

	room = room > SHORTEST_SUBJECT ? room : SHORTEST_SUBJECT;
	if (*row->subject)
		cause = arena_printf(&arena, "%s %s", shortened(row->subject, room, &arena), cause);
	page_add(page, styles[row->verdict], str_of(verdict));
	buf_repeat(out, ' ', strlen("VERDICT  ") - strlen(verdict));
	buf_printf(out, "%-*s  %-*s  %-*s  ", (int)widths.name,
		   shortened(row->name, widths.name, &arena), (int)widths.cause,
		   shortened(cause, widths.cause, &arena), (int)widths.advice, row->steps);
	if (row->advice)
		buf_printf(out, "%7zu", row->changed);
	while (str_ends(buf_str(out), " "))
		out->len--;
	buf_putc(out, '\n');
	arena_free(&arena);
}

static void add_markdown_row(struct buf *out, const struct result *row)
{
	buf_printf(out, "| %s | ", verdict_name(row->verdict));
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

	VEC_EACH(row, rows) {
		counts[row->verdict]++;
		advice |= row->advice;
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
		buf_puts(&page->text, "### hook2wave audit\n\n| Verdict | App | Cause | Step | "
				      "Changes |\n| --- | --- | --- | --- | --- |\n");
		VEC_EACH(row, &results->rows)
			add_markdown_row(&page->text, row);
	} else {
		buf_printf(&page->text, "VERDICT  %-*s  %-*s  %-*s  CHANGES\n", (int)widths.name,
			   "APP", (int)widths.cause, "CAUSE", (int)widths.advice, "STEP");
		VEC_EACH(row, &results->rows)
			add_text_row(page, row, widths);
	}
	if (!results_visit(results, format == FORMAT_MARKDOWN ? markdown_section : text_section,
			   page, failure))
		return false;
	add_tail(page, &results->rows, format);
	return true;
}
