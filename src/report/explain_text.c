#include "base/utf8.h"
#include "report/report.h"
#include "wording/format.h"
#include "wording/timeline.h"

enum { RAIL_WIDTH = 2, ROLE_WIDTH = 10 };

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
	if (!*row->origin)
		return;

	struct buf text = { 0 };

	buf_printf(&text, "%s %s", row->step->place.mode == OUTPUT_AS_IS ? "is" : "was",
		   row->origin);
	if (is_alone && pen->column + 2 + utf8_length(buf_str(&text)) <= pen->page->width) {
		pen_put_word(pen, STYLE_DIM, buf_str(&text), 2);
	} else {
		pen_end_line(pen);
		pen_start_line(pen, STYLE_PLAIN, "");
		pen_put_prose(pen, STYLE_DIM, buf_str(&text));
	}
	buf_free(&text);
}

static void put_reason(struct pen *pen, const char *source, enum style style, struct str text)
{
	pen_start_line(pen, STYLE_PLAIN, "");
	pen_put_word(pen, style, str_of("↳"), 0);
	pen->indent += 2;
	pen_put_word(pen, style, str_of(source), 1);
	buf_putc(&pen->page->text, ':');
	pen->column++;
	pen_put_prose(pen, STYLE_PLAIN, text);
	pen->indent -= 2;
	pen_end_line(pen);
}

static void put_group(struct pen *pen, const struct row *first, const struct row *end)
{
	enum style style = first->step->place.is_hook ? STYLE_MAGENTA : STYLE_GREEN;
	struct buf text = { 0 };

	pen_start_line(pen, step_is_applied(first->step) ? style : STYLE_DIM,
		       format_outcome(first->step));
	for (const struct row *row = first; row < end; row++) {
		text.len = 0;
		buf_printf(&text, "%s/%s", row->step->resource->kind.name, step_name(row->step));
		pen_put_word(pen, STYLE_PLAIN, buf_str(&text), 2);
	}
	buf_free(&text);
	put_origin(pen, first, end - first == 1);
	pen_end_line(pen);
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
	pen_end_line(pen);
	pen->rail = is_wave ? "│ " : "  ";
	for (const struct row *first = section->rows.items, *next = first; first < end;
	     first = next) {
		while (next < end && share_heading(first, next))
			next++;
		put_group(pen, first, next);
	}
	if (!section->untouched)
		return;
	pen_start_line(pen, STYLE_PLAIN, "tracked");
	format_count(&pen->page->text, section->untouched, rest);
	pen_end_line(pen);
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
		pen->has_word = true;
		pen_put_prose(pen, STYLE_PLAIN, str_of(reason->text));
		pen->indent = RAIL_WIDTH + ROLE_WIDTH;
		pen_end_line(pen);
	}
}

/* Corrections are in the timeline already, and `check` has the rest in full. */
static void put_findings(struct pen *pen, const struct plan *plan)
{
	static const enum style styles[] = { STYLE_DIM, STYLE_YELLOW, STYLE_RED };
	struct buf text = { 0 };
	bool any = false;

	pen->rail = "  ";
	for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
		size_t counts[FINDING_COUNT] = { 0 };

		text.len = 0;
		VEC_EACH(finding, &plan->findings)
			counts[finding->id] +=
				(int)finding->severity == severity && !finding_is_settled(finding);
		for (size_t id = 0; id < FINDING_COUNT; id++)
			if (counts[id])
				buf_printf(&text, "%s%s ×%zu", text.len ? ", " : "",
					   finding_ids[id], counts[id]);
		if (!text.len)
			continue;
		if (!any) {
			page_add(pen->page, STYLE_DIM, str_of("○ "));
			page_add(pen->page, STYLE_BOLD, str_of("see \"hook2wave check\""));
			pen_end_line(pen);
		}
		any = true;
		pen_start_line(pen, styles[severity], severity_names[severity]);
		pen_put_prose(pen, STYLE_PLAIN, buf_str(&text));
		pen_end_line(pen);
	}
	buf_free(&text);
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
}
