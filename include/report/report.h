/*
 * The formats of `explain` and `check`. All of them read one finished plan, whose
 * findings are sorted.
 */
#ifndef HOOK2WAVE_REPORT_REPORT_H
#define HOOK2WAVE_REPORT_REPORT_H

#include "wording/folds.h"

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_SARIF, FORMAT_GITHUB };

/* Where a report goes. Set the first five, and zero the rest. */
struct page {
	int fd;
	size_t width;	  /* in columns */
	bool knows_width; /* from a terminal or COLUMNS; else each row of a table is one line */
	bool has_colour;
	bool hides_notes; /* in the text of `check` */
	struct buf text;  /* owned; what has not been written yet */
	bool tells_new;	  /* of each finding in JSON */
	size_t items;	  /* of the JSON array that several releases add to */
	bool is_comment;  /* for a pull request, so it is kept whole until it ends */
	size_t left_out;  /* of that, for want of room */
	int error;	  /* errno of the first failed write, or 0 */
};

/* Writes the text out if it has grown long, or in any case if `all`. */
void page_flush(struct page *page, bool all);

/* Takes back what was added since `start` if a comment has no room for it, and counts that as so
 * many things. The second says how many of them were left out, and `hint`. */
bool page_fit(struct page *page, size_t start, size_t things);
void page_end_part(struct page *page, const char *noun, const char *hint);

enum style {
	STYLE_PLAIN,
	STYLE_BOLD,
	STYLE_DIM,
	STYLE_RED,
	STYLE_GREEN,
	STYLE_YELLOW,
	STYLE_MAGENTA,
	STYLE_CYAN
};

/* Adds text for a terminal, escaped. */
void page_add(struct page *page, enum style style, struct str text);

/* Fills lines to the page's width. Each starts with `rail`, and its text at column `indent`. */
struct pen {
	struct page *page;
	const char *rail;
	size_t indent, column;
	bool never_wraps;
	bool has_word; /* on this line */
};

/* A label that reaches the indent gets a line of its own. */
void pen_start_line(struct pen *pen, enum style style, const char *label);
void pen_end_line(struct pen *pen);

/* `gap` spaces go before it, or the line's end. A word is never broken,
 * so that it can be searched for and copied. */
void pen_put_word(struct pen *pen, enum style style, struct str word, size_t gap);
void pen_put_prose(struct pen *pen, enum style style, struct str text);

/* A label, and a paragraph beside it. */
void page_add_entry(struct page *page, const char *label, size_t indent, struct str text);

/* A paragraph. */
void page_add_prose(struct page *page, struct str text);

/* One that a script may look for, and so is wrapped only to a width that is known. */
void page_add_line(struct page *page, struct str text);

/* A message as a compiler would print it. */
void report_headline(struct page *page, struct position at, enum severity severity,
		     struct str text);

/* That, with its help. A rewrite's warnings look like this too. */
void report_fold_text(struct page *page, const struct fold *fold);

/* Those of at least that severity. The most serious come last, where they stay in view. */
void report_findings_text(struct page *page, const finding_list *findings, enum severity least);

/* The member `"findings": [...]` of a JSON object. */
void report_findings_json(struct page *page, const finding_list *findings);

/* The member "refusal", and a comma. */
void report_refusal_json(struct page *page, const struct plan *plan);

void report_fold_markdown(struct buf *out, const struct fold *fold);

/* A list of the findings of at least that severity. */
void report_findings_markdown(struct page *page, const finding_list *findings, enum severity least);

/* A SARIF log is its head, its results and its tail. A finding with no place gets `first_file`. */
void report_sarif_head(struct page *page);
void report_sarif_results(struct page *page, const finding_list *findings, const char *first_file);
#define SARIF_TAIL "\n    ]\n  }]\n}\n"

/* As workflow commands of GitHub Actions. */
void report_github(struct page *page, const finding_list *findings);

void report_check(struct page *page, const struct plan *plan, enum format format);

void explain_text(struct page *page, const struct plan *plan);
void explain_json(struct page *page, const struct plan *plan);
void explain_markdown(struct page *page, const struct plan *plan);

#endif
