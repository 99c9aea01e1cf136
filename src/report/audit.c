#include "report/audit.h"

#include "base/escape.h"
#include "report/format.h"
#include "report/json.h"

enum { TABLE_WIDTH = 100, WIDEST_NAME = 24, SHORTEST_SUBJECT = 12 };

static const char *verdict_name(enum verdict verdict)
{
	if (verdict < VERDICT_SKIPPED)
		return consequence_names[verdict];
	return verdict == VERDICT_SKIPPED ? "skipped" : "failed";
}

/* By the bits of `enum advice`. */
static const struct {
	const char *word, *meaning;
} advices[] = {
	{ "patches", "write a Kustomize Component with \"hook2wave patches\", and add it to the "
		     "kustomization" },
	{ "rewrite", "pass the render through hook2wave: with the Helm wrapper, give the "
		     "Application the parameter hook2wave[required]=true" },
	{ "detect", "do so with the operation detect. First mark the app as installed, with the "
		    "command that \"hook2wave check --operation detect --release NAME\" prints" },
	{ "application", "have \"hook2wave application APP.yaml RENDER --second-render RENDER2\" "
			 "edit the Application" },
	{ "manual", "change the chart or its values, as the help above says" },
};

static void add_advice(struct buf *out, unsigned advice)
{
	/* The rewrite goes without saying beside detect. */
	if (advice & ADVICE_DETECT)
		advice &= ~(unsigned)ADVICE_REWRITE;
	for (size_t bit = 0; bit < COUNT_OF(advices); bit++)
		if (advice >> bit & 1)
			buf_join(out, "+", str_of(advices[bit].word));
}

static void json_section(struct page *page, const struct audit_result *result,
			 const struct audit_details *details)
{
	struct buf *out = &page->text, advice = { 0 }, cause = { 0 };
	struct plan all = { .input_count = 0 };

	VEC_EACH(plan, &details->today)
		VEC_EACH(finding, &(*plan)->findings)
			VEC_PUSH(&all.findings, *finding);
	add_advice(&advice, result->advice);
	if (*result->subject)
		buf_printf(&cause, "%s %s", result->subject, result->clause);
	buf_puts(out, "\n  {");
	json_text(out, "name", details->name);
	json_text(out, "verdict", verdict_name(result->verdict));
	json_text(out, "cause", cause.len ? buf_text(&cause) : NULL);
	json_text(out, "advice", advice.len ? buf_text(&advice) : NULL);
	json_number(out, "resources", !details->error, (int64_t)result->resources);
	json_number(out, "changed", !details->error, (int64_t)result->changed);
	json_text(out, "error", details->error);
	buf_puts(out, ",\n");
	report_findings_json(page, &all);
	buf_putc(out, '}');
	free(all.findings.items);
	buf_free(&advice);
	buf_free(&cause);
}

static void markdown_section(struct page *page, const struct audit_result *result,
			     const struct audit_details *details)
{
	struct buf *out = &page->text;

	if (result->verdict == VERDICT_FINE)
		return;
	buf_puts(out, "\n#### ");
	escape_markdown(out, str_of(details->name));
	buf_printf(out, ": %s\n\n", verdict_name(result->verdict));
	if (details->error) {
		escape_markdown(out, str_of(details->error));
		buf_putc(out, '\n');
	}
	VEC_EACH(plan, &details->today)
		report_findings_markdown(page, *plan, SEVERITY_WARNING);
}

/* A terminal gets only what the table cannot say: an error, or what no command mends. */
static void text_section(struct page *page, const struct audit_result *result,
			 const struct audit_details *details)
{
	if (!details->error && !(result->advice & ADVICE_BY_HAND))
		return;
	buf_putc(&page->text, '\n');
	page_add(page, STYLE_BOLD, str_of(details->name));
	if (details->error) {
		buf_printf(&page->text, ": %s: ", verdict_name(result->verdict));
		page_add(page, STYLE_PLAIN, str_of(details->error));
	} else {
		buf_puts(&page->text, ": to mend by hand");
	}
	buf_putc(&page->text, '\n');
	VEC_EACH(plan, &details->left)
		VEC_EACH(finding, &(*plan)->findings)
			if (finding->consequence && !finding_is_for_application(finding))
				report_finding_text(page, finding);
}

void audit_section(struct page *page, const struct audit_result *result,
		   const struct audit_details *details, enum format format)
{
	if (format == FORMAT_JSON)
		json_section(page, result, details);
	else if (format == FORMAT_MARKDOWN)
		markdown_section(page, result, details);
	else
		text_section(page, result, details);
}

static int worst_first(const void *left, const void *right)
{
	static const int ranks[] = {
		[VERDICT_BROKEN] = 0, [VERDICT_HARMFUL] = 1, [VERDICT_DRIFTS] = 2,
		[VERDICT_FAILED] = 3, [VERDICT_SKIPPED] = 4, [VERDICT_FINE] = 5
	};
	const struct audit_row *a = left, *b = right;
	int order = COMPARE(ranks[a->verdict], ranks[b->verdict]);

	if (!order)
		order = strcmp(a->name, b->name);
	return order ? order : strcmp(a->subject, b->subject);
}

void audit_sort(audit_rows *rows)
{
	VEC_SORT(rows, worst_first);
}

/* Names differ at their ends as often as at their starts, so the middle goes. */
static void add_shortened(struct buf *out, const char *raw, size_t width)
{
	struct buf text = { 0 };

	escape_terminal(&text, str_of(raw));
	for (size_t at = 0; at < text.len; at++)
		if (text.data[at] < 0) /* No name has these, and they would spoil the columns. */
			text.data[at] = '?';

	struct str whole = buf_str(&text);

	if (whole.len > width) {
		buf_add(out, str_slice(whole, 0, (width - 1) / 2));
		buf_puts(out, "..");
		whole = str_slice(whole, whole.len - (width - 2) / 2, whole.len);
	}
	buf_add(out, whole);
	buf_free(&text);
}

struct columns {
	size_t name, cause, advice;
};

static struct columns measure(const audit_rows *rows)
{
	struct columns widths = { strlen("APP"), strlen("CAUSE"), strlen("STEP") };

	VEC_EACH(row, rows) {
		size_t cause = strlen(row->subject) + 1 + strlen(row->clause);
		struct buf advice = { 0 };

		add_advice(&advice, row->advice);
		if (strlen(row->name) > widths.name)
			widths.name = smaller(strlen(row->name), WIDEST_NAME);
		if (cause > widths.cause)
			widths.cause = cause;
		if (advice.len > widths.advice)
			widths.advice = advice.len;
		buf_free(&advice);
	}
	widths.cause = smaller(widths.cause, TABLE_WIDTH - strlen("VERDICT        CHANGES") -
						     widths.name - widths.advice);
	return widths;
}

static void add_text_row(struct page *page, const struct audit_row *row, struct columns widths)
{
	static const enum style styles[] = { STYLE_GREEN, STYLE_CYAN, STYLE_YELLOW,
					     STYLE_RED,	  STYLE_DIM,  STYLE_RED };
	struct buf name = { 0 }, cause = { 0 }, fitted = { 0 }, advice = { 0 }, *out = &page->text;
	size_t clause = strlen(row->clause) + 1;

	add_shortened(&name, row->name, widths.name);
	if (*row->subject) {
		add_shortened(&cause, row->subject,
			      widths.cause > clause + SHORTEST_SUBJECT ? widths.cause - clause
								       : SHORTEST_SUBJECT);
		buf_putc(&cause, ' ');
	}
	buf_puts(&cause, row->clause);
	add_shortened(&fitted, buf_text(&cause), widths.cause);
	add_advice(&advice, row->advice);
	page_add(page, styles[row->verdict], str_of(verdict_name(row->verdict)));
	buf_repeat(out, ' ', strlen("VERDICT  ") - strlen(verdict_name(row->verdict)));
	buf_printf(out, "%-*s  %-*s  %-*s  ", (int)widths.name, buf_text(&name), (int)widths.cause,
		   buf_text(&fitted), (int)widths.advice, buf_text(&advice));
	if (row->advice)
		buf_printf(out, "%7zu", row->changed);
	while (str_ends(buf_str(out), " "))
		out->len--;
	buf_putc(out, '\n');
	buf_free(&name);
	buf_free(&cause);
	buf_free(&fitted);
	buf_free(&advice);
}

static void add_markdown_row(struct buf *out, const struct audit_row *row)
{
	struct buf advice = { 0 };

	add_advice(&advice, row->advice);
	buf_printf(out, "| %s | ", verdict_name(row->verdict));
	escape_markdown(out, str_of(row->name));
	buf_puts(out, " | ");
	escape_markdown(out, str_of(row->subject));
	buf_printf(out, " %s | %s | ", row->clause, buf_text(&advice));
	if (row->advice)
		buf_printf(out, "%zu", row->changed);
	buf_puts(out, " |\n");
	buf_free(&advice);
}

void audit_head(struct page *page, const audit_rows *rows, enum format format)
{
	struct columns widths = measure(rows);

	if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n  \"applications\": [");
	} else if (format == FORMAT_MARKDOWN) {
		buf_puts(&page->text, "### hook2wave audit\n\n| Verdict | App | Cause | Step | "
				      "Changes |\n| --- | --- | --- | --- | --- |\n");
		VEC_EACH(row, rows)
			add_markdown_row(&page->text, row);
	} else {
		buf_printf(&page->text, "VERDICT  %-*s  %-*s  %-*s  CHANGES\n", (int)widths.name,
			   "APP", (int)widths.cause, "CAUSE", (int)widths.advice, "STEP");
		VEC_EACH(row, rows)
			add_text_row(page, row, widths);
	}
}

static void add_wrapped(struct buf *out, const char *text, size_t indent)
{
	size_t column = indent;

	for (struct str rest = str_of(text), word; str_split(&rest, ' ', &word);
	     column += 1 + word.len) {
		if (column + 1 + word.len > TABLE_WIDTH) {
			buf_putc(out, '\n');
			buf_repeat(out, ' ', indent);
			column = indent;
		}
		buf_printf(out, " %.*s", STR_ARG(word));
	}
	buf_putc(out, '\n');
}

void audit_tail(struct page *page, const audit_rows *rows, enum format format)
{
	size_t counts[VERDICT_COUNT] = { 0 };
	struct buf *out = &page->text;
	unsigned advice = 0;

	if (format == FORMAT_JSON) {
		buf_puts(out, "\n  ]\n}\n");
		return;
	}
	VEC_EACH(row, rows) {
		counts[row->verdict]++;
		advice |= row->advice;
	}
	buf_putc(out, '\n');
	for (size_t bit = 0; bit < COUNT_OF(advices); bit++) {
		if (!(advice >> bit & 1))
			continue;
		if (format == FORMAT_MARKDOWN) {
			buf_printf(out, "**%s**: ", advices[bit].word);
			escape_markdown(out, str_of(advices[bit].meaning));
			buf_puts(out, ".\n\n");
		} else {
			buf_printf(out, "%-12s", advices[bit].word);
			add_wrapped(out, advices[bit].meaning, strlen("application "));
		}
	}
	format_count(out, rows->len, "app");

	const char *separator = ": ";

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
