/* Findings for a CI service to show beside the code. Both formats point at the chart's template if
 * they can. */
#include "report/report.h"
#include "wording/format.h"
#include "wording/json.h"
#include "wording/reference.h"

#include <ctype.h>

static bool is_listed(const struct page *page, const struct finding *finding)
{
	return !finding_is_settled(finding) &&
	       !(page->hides_notes && finding->severity == SEVERITY_NOTE);
}

/* A render does not tell a template's line. */
static struct position place_of(const struct finding *finding)
{
	const char *template = finding_identity(finding).template;

	if (finding->at.file && !finding->at.line)
		return (struct position){ finding->at.file, 1, 0 };
	return template ? (struct position){ template, 1, 0 } : finding->at;
}

static void add_encoded(struct buf *out, const char *text, bool (*is_plain)(unsigned char byte))
{
	for (; *text; text++) {
		if (is_plain((unsigned char)*text))
			buf_putc(out, *text);
		else
			buf_printf(out, "%%%02X", (unsigned char)*text);
	}
}

static bool is_plain_in_uri(unsigned char byte)
{
	return isalnum(byte) || strchr("-._~/", byte);
}

static bool is_plain_in_message(unsigned char byte)
{
	return !iscntrl(byte) && byte != '%';
}

static bool is_plain_in_property(unsigned char byte)
{
	return is_plain_in_message(byte) && byte != ',' && byte != ':';
}

static void add_location(struct buf *out, const char *key, struct position at)
{
	json_key(out, key);
	buf_puts(out, "[{\"physicalLocation\": {\"artifactLocation\": {\"uri\": \"");
	add_encoded(out, at.file, is_plain_in_uri);
	buf_printf(out, "\"}, \"region\": {\"startLine\": %u}}}]", at.line ? at.line : 1);
}

void report_sarif_head(struct page *page)
{
	buf_puts(&page->text,
		 "{\n  \"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\",\n  "
		 "\"version\": \"2.1.0\",\n"
		 "  \"runs\": [{\n    \"tool\": {\"driver\": {\"name\": \"hook2wave\", \"rules\": "
		 "[");
	for (size_t id = 0; id < FINDING_COUNT; id++) {
		buf_puts(&page->text, id ? ",\n      {" : "\n      {");
		json_text(&page->text, "id", finding_ids[id]);
		buf_puts(&page->text, ", \"shortDescription\": {");
		json_text(&page->text, "text", finding_entries[id].cause);
		buf_puts(&page->text, "}, \"fullDescription\": {");
		json_text(&page->text, "text", finding_entries[id].cause);

		struct buf reference = { 0 };

		reference_of_finding(&reference, (enum finding_id)id);
		buf_puts(&page->text, "}, \"help\": {");
		json_text(&page->text, "text", finding_remedies[id].help);
		json_text(&page->text, "markdown", buf_text(&reference));
		buf_puts(&page->text, "}}");
		buf_free(&reference);
	}
	buf_puts(&page->text, "\n    ]}},\n    \"results\": [");
}

void report_sarif_results(struct page *page, const finding_list *findings, const char *first_file)
{
	/* Code scanning wants a place even for what concerns the whole input. */
	struct position start = { first_file ? first_file : "<stdin>", 1, 0 };
	struct buf *out = &page->text, message = { 0 };

	VEC_EACH(finding, findings) {
		if (!is_listed(page, finding))
			continue;
		buf_puts(out, page->items++ ? ",\n      {" : "\n      {");
		message.len = 0;
		format_advice(&message, finding);
		json_text(out, "ruleId", finding_ids[finding->id]);
		json_text(out, "level", severity_names[finding->severity]);
		buf_puts(out, ", \"message\": {");
		json_text(out, "text", buf_text(&message));
		buf_putc(out, '}');
		add_location(out, "locations", place_of(finding).file ? place_of(finding) : start);
		if (place_of(finding).file != finding->at.file)
			add_location(out, "relatedLocations", finding->at);
		buf_putc(out, '}');
		page_flush(page, false);
	}
	buf_free(&message);
}

void report_github(struct page *page, const finding_list *findings)
{
	struct buf *out = &page->text, message = { 0 };

	VEC_EACH(finding, findings) {
		struct position at = place_of(finding);

		if (!is_listed(page, finding))
			continue;
		buf_printf(out, "::%s ",
			   finding->severity == SEVERITY_NOTE ? "notice"
							      : severity_names[finding->severity]);
		if (at.file && at.line) {
			buf_puts(out, "file=");
			add_encoded(out, at.file, is_plain_in_property);
			buf_printf(out, ",line=%u,", at.line);
		}
		buf_printf(out, "title=%s::", finding_ids[finding->id]);
		message.len = 0;
		format_advice(&message, finding);
		add_encoded(out, buf_text(&message), is_plain_in_message);
		buf_putc(out, '\n');
		page_flush(page, false);
	}
	buf_free(&message);
}
