#include "base/utf8.h"
#include "report/format.h"
#include "report/report.h"
#include "report/timeline.h"

enum { RAIL_WIDTH = 2, ROLE_WIDTH = 10 };

/* Fills lines to the page's width, each starting with the timeline's rail. */
struct pen {
	struct page *page;
	const char *rail;
	size_t column, indent;
	struct buf scratch;
};

static void start_line(struct pen *pen, enum style style, const char *label)
{
	page_add(pen->page, STYLE_DIM, str_of(pen->rail));
	page_add(pen->page, style, str_of(label));
	buf_repeat(&pen->page->text, ' ', pen->indent - RAIL_WIDTH - strlen(label));
	pen->column = pen->indent;
}

static void end_line(struct pen *pen)
{
	buf_putc(&pen->page->text, '\n');
	page_flush(pen->page, false);
}

/* A name is never broken, so that it can be searched for and copied. */
static void put_word(struct pen *pen, enum style style, struct str word, size_t gap)
{
	size_t width = utf8_length(word);

	if (pen->column > pen->indent && pen->column + gap + width > pen->page->width) {
		end_line(pen);
		start_line(pen, STYLE_PLAIN, "");
	}
	gap = pen->column > pen->indent ? gap : 0;
	buf_repeat(&pen->page->text, ' ', gap);
	page_add(pen->page, style, word);
	pen->column += gap + width;
}

static void put_prose(struct pen *pen, enum style style, struct str text)
{
	for (struct str word; str_split(&text, ' ', &word);)
		put_word(pen, style, word, 1);
}

static bool share_heading(const struct row *a, const struct row *b)
{
	if (format_outcome(a->step) != format_outcome(b->step) ||
	    !same_text(a->origin, b->origin) || a->reasons.len != b->reasons.len)
		return false;
	for (size_t i = 0; i < a->reasons.len; i++)
		if (!same_text(a->reasons.items[i].text, b->reasons.items[i].text))
			return false;
	return true;
}

/* After a lone name if it fits. After several it would seem to be about the last. */
static void put_origin(struct pen *pen, const struct row *row, bool is_alone)
{
	struct buf *text = &pen->scratch;

	text->len = 0;
	if (*row->origin)
		buf_printf(text, "%s %s", row->step->place.mode == OUTPUT_AS_IS ? "is" : "was",
			   row->origin);
	if (!text->len)
		return;
	if (is_alone && pen->column + 2 + utf8_length(buf_str(text)) <= pen->page->width) {
		put_word(pen, STYLE_DIM, buf_str(text), 2);
		return;
	}
	end_line(pen);
	start_line(pen, STYLE_PLAIN, "");
	put_prose(pen, STYLE_DIM, buf_str(text));
}

static void put_reason(struct pen *pen, const char *source, enum style style, struct str text)
{
	start_line(pen, STYLE_PLAIN, "");
	put_word(pen, style, str_of("↳"), 0);
	pen->indent += 2;
	pen->column++;
	buf_putc(&pen->page->text, ' ');
	put_word(pen, style, str_of(source), 0);
	buf_putc(&pen->page->text, ':');
	pen->column++;
	put_prose(pen, STYLE_PLAIN, text);
	pen->indent -= 2;
	end_line(pen);
}

static void put_group(struct pen *pen, const struct row *first, const struct row *end)
{
	enum style style = first->step->place.is_hook ? STYLE_MAGENTA : STYLE_GREEN;

	start_line(pen, step_is_applied(first->step) ? style : STYLE_DIM,
		   format_outcome(first->step));
	for (const struct row *row = first; row < end; row++) {
		pen->scratch.len = 0;
		buf_printf(&pen->scratch, "%s/%s", row->step->resource->kind.name,
			   step_name(row->step));
		put_word(pen, STYLE_PLAIN, buf_str(&pen->scratch), 2);
	}
	put_origin(pen, first, end - first == 1);
	end_line(pen);
	VEC_EACH(reason, &first->reasons)
		if (!same_text(reason->source, "default"))
			put_reason(pen, reason->source, STYLE_CYAN, str_of(reason->text));
}

static void put_section(struct pen *pen, const struct section *section, const char *rest)
{
	const struct row *end = section->rows.items + section->rows.len - section->untouched;
	bool is_wave = section->type == SECTION_WAVE;

	page_add(pen->page, is_wave ? STYLE_BOLD : STYLE_DIM, str_of(is_wave ? "● " : "○ "));
	page_add(pen->page, STYLE_BOLD, str_of(section->title));
	end_line(pen);
	pen->rail = is_wave ? "│ " : "  ";
	for (const struct row *first = section->rows.items, *next = first; first < end;
	     first = next) {
		while (next < end && share_heading(first, next))
			next++;
		put_group(pen, first, next);
	}
	if (!section->untouched)
		return;
	start_line(pen, STYLE_PLAIN, "tracked");
	format_count(&pen->page->text, section->untouched, rest);
	end_line(pen);
}

static void put_shared(struct pen *pen, const struct timeline *timeline)
{
	pen->rail = "  ";
	VEC_EACH(reason, &timeline->shared) {
		page_add(pen->page, STYLE_DIM, str_of("○ "));
		page_add(pen->page, STYLE_CYAN, str_of(reason->source));
		buf_putc(&pen->page->text, ':');
		pen->indent = RAIL_WIDTH;
		pen->column = RAIL_WIDTH + strlen(reason->source) + 1;
		put_prose(pen, STYLE_PLAIN, str_of(reason->text));
		pen->indent = RAIL_WIDTH + ROLE_WIDTH;
		end_line(pen);
	}
}

/* Corrections are in the timeline already, and `check` has the rest in full. */
static void put_findings(struct pen *pen, const struct plan *plan)
{
	static const enum style styles[] = { STYLE_DIM, STYLE_YELLOW, STYLE_RED };
	bool any = false;

	pen->rail = "  ";
	for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
		size_t counts[FINDING_COUNT] = { 0 };

		pen->scratch.len = 0;
		VEC_EACH(finding, &plan->findings)
			counts[finding->id] +=
				(int)finding->severity == severity && !finding_is_settled(finding);
		for (size_t id = 0; id < FINDING_COUNT; id++)
			if (counts[id])
				buf_printf(&pen->scratch, "%s%s ×%zu", pen->scratch.len ? ", " : "",
					   finding_ids[id], counts[id]);
		if (!pen->scratch.len)
			continue;
		if (!any) {
			page_add(pen->page, STYLE_DIM, str_of("○ "));
			page_add(pen->page, STYLE_BOLD, str_of("see \"hook2wave check\""));
			end_line(pen);
		}
		any = true;
		start_line(pen, styles[severity], severity_names[severity]);
		put_prose(pen, STYLE_PLAIN, buf_str(&pen->scratch));
		end_line(pen);
	}
}

void explain_text(struct page *page, const struct plan *plan)
{
	struct pen pen = { .page = page, .indent = RAIL_WIDTH + ROLE_WIDTH };
	struct timeline timeline;

	timeline_build(&timeline, plan, true);
	buf_printf(&page->text, "%s\n", timeline.summary);
	VEC_EACH(section, &timeline.sections)
		put_section(&pen, section,
			    timeline.folds_corrections ? "other resource" : "untouched resource");
	put_shared(&pen, &timeline);
	put_findings(&pen, plan);
	timeline_free(&timeline);
	buf_free(&pen.scratch);
}
