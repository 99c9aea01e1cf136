#include "base/escape.h"
#include "report/report.h"
#include "wording/format.h"
#include "wording/json.h"
#include "wording/timeline.h"

static void add_row(struct buf *out, const struct row *row, struct arena *arena)
{
	const struct step *step = row->step;
	const char *held_for = step->hook.events & ON_INSTALL ? "install" : "upgrade";
	bool applied = step_is_applied(step);

	buf_putc(out, '{');
	json_identity(out, identity_of(step, step_name(step)));
	json_text(out, "inputName", step->resource->name);
	json_text(out, "role", role_name(step->hook.role));
	json_text(out, "helmHook", resource_value(step->resource, HELM_HOOK));
	json_number(out, "weight", true, step->hook.weight);
	json_bool(out, "hook", step->place.is_hook && !step_is_dropped(step));
	json_text(out, "heldFor", step->place.is_held ? held_for : NULL);
	json_bool(out, "dropped", step_is_dropped(step));
	json_text(out, "phase", applied ? phase_name(step->place.at.phase) : NULL);
	json_number(out, "wave", applied, step->place.at.wave);
	json_key(out, "reasons");
	buf_putc(out, '[');
	VEC_EACH(reason, &row->reasons) {
		buf_puts(out, reason == row->reasons.items ? "" : ", ");
		escape_quoted(out,
			      str_of(arena_printf(arena, "%s: %s", reason->source, reason->text)));
	}
	buf_putc(out, ']');
	json_position(out, step->resource->at);
	buf_putc(out, '}');
}

void explain_json(struct page *page, const struct plan *plan)
{
	struct timeline timeline;

	timeline_build(&timeline, plan, false);
	buf_printf(&page->text,
		   "{\n  \"version\": 1,\n  \"engine\": \"%s\",\n  \"operation\": \"%s\",\n  "
		   "\"resources\": [",
		   plan->options.engine->name, OPERATION_NAMES[plan->options.operation]);
	VEC_EACH(row, &timeline.rows) {
		buf_puts(&page->text, row == timeline.rows.items ? "\n    " : ",\n    ");
		add_row(&page->text, row, &timeline.arena);
		page_flush(page, false);
	}
	buf_puts(&page->text, timeline.rows.len ? "\n  ],\n" : "],\n");
	report_refusal_json(page, plan);
	report_findings_json(page, &plan->findings);
	buf_puts(&page->text, "\n}\n");
	timeline_free(&timeline);
}
