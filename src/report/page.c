#include "base/escape.h"
#include "base/file.h"
#include "base/utf8.h"
#include "report/report.h"
#include "wording/format.h"

#include <errno.h>

enum { WRITE_SIZE = 65536 };
/* GitHub refuses a comment of over 65,536 characters. The rest is for the closing lines. */
enum { LONGEST_COMMENT = 63000 };

void page_flush(struct page *page, bool all)
{
	if (!all && (page->is_comment || page->text.len < WRITE_SIZE))
		return;
	if (!page->error && !file_write(page->fd, buf_str(&page->text)))
		page->error = errno;
	page->text.len = 0;
}

bool page_fit(struct page *page, size_t start, size_t things)
{
	if (!page->left_out && page->text.len <= LONGEST_COMMENT)
		return true;
	page->text.len = start;
	page->left_out += things;
	return false;
}

void page_end_part(struct page *page, const char *noun, const char *hint)
{
	if (!page->left_out)
		return;
	buf_puts(&page->text, "\nA comment has no room for ");
	format_count(&page->text, page->left_out, noun);
	buf_printf(&page->text, ". %s.\n", hint);
	page->left_out = 0;
}

void page_add(struct page *page, enum style style, struct str text)
{
	static const int codes[] = { 0, 1, 2, 31, 32, 33, 35, 36 };
	bool styled = page->has_colour && style != STYLE_PLAIN && text.len;

	if (styled)
		buf_printf(&page->text, "\033[%dm", codes[style]);
	escape_terminal(&page->text, text);
	if (styled)
		buf_puts(&page->text, "\033[0m");
}

void pen_start_line(struct pen *pen, enum style style, const char *label)
{
	size_t used = utf8_length(str_of(pen->rail)) + strlen(label);

	page_add(pen->page, STYLE_DIM, str_of(pen->rail));
	page_add(pen->page, style, str_of(label));
	if (used >= pen->indent && *label) {
		pen_end_line(pen);
		pen_start_line(pen, style, "");
		return;
	}
	buf_repeat(&pen->page->text, ' ', pen->indent - used);
	pen->column = pen->indent;
	pen->has_word = false;
}

void pen_end_line(struct pen *pen)
{
	buf_putc(&pen->page->text, '\n');
	page_flush(pen->page, false);
}

void pen_put_word(struct pen *pen, enum style style, struct str word, size_t gap)
{
	size_t width = utf8_length(word);
	bool fits = pen->never_wraps || pen->column + gap + width <= pen->page->width;

	if (pen->has_word && gap && !fits) {
		pen_end_line(pen);
		pen_start_line(pen, STYLE_PLAIN, "");
	}
	gap = pen->has_word ? gap : 0;
	buf_repeat(&pen->page->text, ' ', gap);
	page_add(pen->page, style, word);
	pen->column += gap + width;
	pen->has_word = true;
}

void pen_put_prose(struct pen *pen, enum style style, struct str text)
{
	for (struct str word; str_split(&text, ' ', &word);)
		pen_put_word(pen, style, word, 1);
}

void page_add_entry(struct page *page, const char *label, size_t indent, struct str text)
{
	struct pen pen = { page, .indent = indent };

	pen_start_line(&pen, STYLE_PLAIN, label);
	pen_put_prose(&pen, STYLE_PLAIN, text);
	pen_end_line(&pen);
}

void page_add_prose(struct page *page, struct str text)
{
	page_add_entry(page, "", 0, text);
}

void page_add_line(struct page *page, struct str text)
{
	struct pen pen = { page, .never_wraps = !page->knows_width || page->is_comment };

	pen_put_prose(&pen, STYLE_PLAIN, text);
	pen_end_line(&pen);
}
