/* The formats of `audit --base`. What is new comes first. */
#include "base/escape.h"
#include "report/diff.h"
#include "report/repeats.h"
#include "report/results.h"
#include "wording/json.h"

enum { WIDEST_NAME = 48, WIDEST_SYNC = 48 };

static const char *const change_names[] = { "unchanged", "added", "changed", "removed" };

struct printer {
	struct page *page;
	struct repeats repeats;
	size_t name_width, sync_width; /* the second is 0 if a sync goes under its row */
	size_t changed, unjudged, dangers, findings, shown;
	bool wants_news; /* which of the rows a visit is for */
	void (*print)(struct printer *printer, const struct result *row);
};

static bool has_news(const struct result *row)
{
	return result_new_dangers(row) || result_new_findings(row) || (row->change && row->error);
}

static finding_list new_warnings_of(const struct result *row)
{
	finding_list shown = { 0 };

	VEC_EACH(finding, &row->findings)
		if (!finding->is_old && finding->severity != SEVERITY_NOTE)
			VEC_PUSH(&shown, *finding);
	return shown;
}

static const char *sync_of(const struct result *row, struct arena *arena)
{
	struct buf text = { 0 };

	if (!report_change_counts(&text, &row->changes) && row->changes.len &&
	    row->change == APP_CHANGED)
		buf_puts(&text, ", but no automatic sync");
	return arena_take(arena, &text);
}

static const char *news_of(const struct result *row, struct arena *arena)
{
	struct buf text = { 0 };

	if (row->error)
		return verdict_name(row->verdict);
	if (result_new_dangers(row))
		format_count(&text, result_new_dangers(row), "danger");
	if (result_new_findings(row)) {
		buf_puts(&text, text.len ? ", " : "");
		format_count(&text, result_new_findings(row), "finding");
	}
	return arena_take(arena, &text);
}

static void count(struct printer *printer, const struct result *row)
{
	finding_list shown = new_warnings_of(row);
	struct arena arena = { 0 };

	printer->shown++;
	printer->changed += row->change != NOT_CHANGED;
	printer->unjudged += row->error != NULL;
	printer->dangers += result_new_dangers(row);
	printer->findings += result_new_findings(row);
	table_widen(&printer->name_width, row->name, "", WIDEST_NAME);
	table_widen(&printer->sync_width, sync_of(row, &arena), "", WIDEST_SYNC);
	repeats_count(&printer->repeats, row, &shown);
	free(shown.items);
	arena_free(&arena);
}

static void visit(void *context, const struct result *row)
{
	struct printer *printer = context;

	if (has_news(row) == printer->wants_news && (row->change || printer->wants_news))
		printer->print(printer, row);
}

static bool print_each(struct printer *printer, const struct review *review,
		       void (*print)(struct printer *, const struct result *),
		       struct failure *failure)
{
	printer->print = print;
	printer->wants_news = true;
	if (!results_visit(&review->results, visit, printer, failure))
		return false;
	printer->wants_news = false;
	return results_visit(&review->results, visit, printer, failure);
}

static void add_new_warnings(struct printer *printer, const struct result *row)
{
	finding_list shown = new_warnings_of(row);

	repeats_drop(&printer->repeats, row, &shown);
	repeats_print(&printer->repeats, printer->page, &shown);
	free(shown.items);
}

static void add_summary(const struct printer *printer, const struct review *review)
{
	struct buf line = { 0 };

	buf_printf(&line, "%zu added, changed or removed, of ", printer->changed);
	format_count(&line, review->app_count, "app");
	buf_puts(&line, ": ");
	format_count(&line, printer->dangers, "new danger");
	buf_puts(&line, ", ");
	format_count(&line, printer->findings, "new finding");
	if (printer->unjudged)
		buf_printf(&line, ", %zu not judged", printer->unjudged);
	buf_putc(&line, '.');
	page_add_line(printer->page, buf_str(&line));
	buf_free(&line);
	if (review->unjudged)
		buf_printf(&printer->page->text,
			   "%zu more cannot be rendered here, and name no file that has changed.\n",
			   review->unjudged);
}

static void json_row(struct printer *printer, const struct result *row)
{
	struct buf *out = &printer->page->text;

	report_app_json(printer->page, row);
	json_text(out, "change", change_names[row->change]);
	buf_puts(out, ",\n");
	report_changes_json(printer->page, &row->changes);
	buf_putc(out, '}');
}

static void text_row(struct printer *printer, const struct result *row)
{
	struct buf *out = &printer->page->text;
	struct arena arena = { 0 };

	table_add_cell(out, change_names[row->change], "", strlen("unchanged"));
	table_add_cell(out, row->name, "", printer->name_width);
	if (printer->sync_width)
		table_add_cell(out, sync_of(row, &arena), "", printer->sync_width);
	page_add(printer->page, STYLE_RED, str_of(news_of(row, &arena)));
	while (str_ends(buf_str(out), " "))
		out->len--;
	buf_putc(out, '\n');
	if (!printer->sync_width && row->changes.len)
		page_add_entry(printer->page, "", strlen("unchanged  "),
			       str_of(sync_of(row, &arena)));
	arena_free(&arena);
}

static void text_section(struct printer *printer, const struct result *row)
{
	struct page *page = printer->page;
	struct pen pen = { page, .indent = 2 };

	buf_putc(&page->text, '\n');
	pen_put_word(&pen, STYLE_BOLD, str_of(row->name), 0);
	if (row->error) {
		pen_put_word(&pen, STYLE_PLAIN, str_of(":"), 0);
		pen_put_prose(&pen, STYLE_PLAIN, str_of(row->error));
	}
	pen_end_line(&pen);
	if (row->change)
		report_changes_text(page, &row->changes);
	add_new_warnings(printer, row);
	page_flush(page, false);
}

/* Starts an item of the list at the top, and gives where. */
static size_t start_item(struct buf *out, const char *label, const struct result *row)
{
	size_t start = out->len;

	buf_printf(out, "- **%s** in ", label);
	escape_markdown(out, str_of(row->name));
	buf_puts(out, ": ");
	return start;
}

static void markdown_dangers(struct printer *printer, const struct result *row)
{
	VEC_EACH(change, &row->changes) {
		if (!change->danger || change->is_old)
			continue;

		size_t start = start_item(&printer->page->text, "Danger", row);

		report_danger_markdown(&printer->page->text, change);
		page_fit(printer->page, start, 1);
	}
}

static void markdown_findings(struct printer *printer, const struct result *row)
{
	static const char *const labels[] = { NULL, "Drift", "Harm", "Failure" };
	finding_list shown = new_warnings_of(row);
	struct buf *out = &printer->page->text;

	repeats_drop(&printer->repeats, row, &shown);
	VEC_EACH(finding, &shown) {
		if (!finding->consequence)
			continue;

		size_t start = start_item(out, labels[finding->consequence], row);

		escape_markdown(out, str_of(finding->words->message));
		buf_printf(out, " (`%s`, %s).\n", finding_ids[finding->id],
			   occasion_names[finding->when]);
		page_fit(printer->page, start, 1);
	}
	free(shown.items);
}

static void markdown_row(struct printer *printer, const struct result *row)
{
	struct buf *out = &printer->page->text;
	struct arena arena = { 0 };
	size_t start = out->len;

	buf_puts(out, "| ");
	escape_markdown(out, str_of(row->name));
	buf_printf(out, " | %s | %s | %s |\n", change_names[row->change], sync_of(row, &arena),
		   news_of(row, &arena));
	page_fit(printer->page, start, 1);
	arena_free(&arena);
}

static void markdown_section(struct printer *printer, const struct result *row)
{
	struct page *page = printer->page;
	size_t start = page->text.len, left_out = page->left_out;

	buf_puts(&page->text, "\n#### ");
	escape_markdown(&page->text, str_of(row->name));
	buf_puts(&page->text, "\n\n");
	escape_markdown(&page->text, str_of(row->error));
	add_new_warnings(printer, row);
	if (row->change)
		report_changes_markdown(page, &row->changes);
	/* An app is there whole, or not at all. */
	if (!page_fit(page, start, 0))
		page->left_out = left_out + 1;
}

static bool review_markdown(struct printer *printer, const struct review *review,
			    struct failure *failure)
{
	struct page *page = printer->page;

	page->is_comment = true;
	buf_puts(&page->text, "### hook2wave audit\n\n");
	add_summary(printer, review);
	if (!printer->shown)
		return true;
	buf_putc(&page->text, '\n');

	bool ok = print_each(printer, review, markdown_dangers, failure) &&
		  print_each(printer, review, markdown_findings, failure);

	page_end_part(page, "more item", SEE_JSON);
	buf_puts(&page->text, "\n| App | Change | Its sync | New |\n| --- | --- | --- | --- |\n");
	ok = ok && print_each(printer, review, markdown_row, failure);
	page_end_part(page, "more row", SEE_JSON);
	buf_puts(&page->text, "\n<details><summary>Each sync, and the cures</summary>\n");
	ok = ok && print_each(printer, review, markdown_section, failure);
	page_end_part(page, "more app", SEE_JSON);
	buf_puts(&page->text, "\n</details>\n");
	return ok;
}

static bool review_text(struct printer *printer, const struct review *review,
			struct failure *failure)
{
	struct buf *out = &printer->page->text;

	if (printer->page->knows_width && strlen("unchanged      1 danger, 1 finding") +
							  printer->name_width +
							  printer->sync_width >
						  printer->page->width)
		printer->sync_width = 0;
	if (printer->shown) {
		buf_puts(out, "CHANGE     ");
		table_add_cell(out, "APP", "", printer->name_width);
		if (printer->sync_width)
			table_add_cell(out, "ITS SYNC", "", printer->sync_width);
		buf_puts(out, "NEW\n");
	}
	if (!print_each(printer, review, text_row, failure) ||
	    !print_each(printer, review, text_section, failure))
		return false;
	buf_puts(out, printer->shown ? "\n" : "");
	add_summary(printer, review);
	return true;
}

static bool review_json(struct printer *printer, const struct review *review,
			struct failure *failure)
{
	printer->page->tells_new = true;
	buf_printf(&printer->page->text,
		   "{\n  \"version\": 1,\n  \"unjudged\": %zu,\n  \"applications\": [",
		   review->unjudged);
	if (!print_each(printer, review, json_row, failure))
		return false;
	buf_puts(&printer->page->text, "\n  ]\n}\n");
	return true;
}

bool report_review(struct page *page, const struct review *review, enum format format,
		   struct failure *failure)
{
	struct printer printer = { page, .name_width = strlen("APP"),
				   .sync_width = strlen("ITS SYNC") };
	bool ok = print_each(&printer, review, count, failure);

	if (format == FORMAT_JSON)
		ok = ok && review_json(&printer, review, failure);
	else
		ok = ok && (format == FORMAT_MARKDOWN ? review_markdown
						      : review_text)(&printer, review, failure);
	repeats_free(&printer.repeats);
	return ok;
}
