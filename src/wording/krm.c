#include "wording/krm.h"

#include "wording/format.h"
#include "wording/json.h"

static void add_reference(struct buf *out, const struct step *step)
{
	json_key(out, "resourceRef");
	buf_putc(out, '{');
	json_text(out, "apiVersion", step->resource->api_version);
	json_text(out, "kind", step->resource->kind.name);
	json_text(out, "name", step_name(step));
	if (step->resource->namespace)
		json_text(out, "namespace", step->resource->namespace);
	buf_putc(out, '}');
}

void krm_results(struct plan *plan, text_list *results)
{
	plan_sort_findings(plan);
	VEC_EACH(finding, &plan->findings) {
		struct buf out = { 0 }, message = { 0 };

		if (finding_is_settled(finding))
			continue;
		format_advice(&message, finding);
		buf_putc(&out, '{');
		json_text(&out, "message", buf_text(&message));
		json_text(&out, "severity",
			  finding->severity == SEVERITY_NOTE ? "info"
							     : severity_names[finding->severity]);
		if (finding->step)
			add_reference(&out, finding->step);
		buf_printf(&out, ", \"tags\": {\"id\": \"%s\"}}", finding_ids[finding->id]);
		VEC_PUSH(results, arena_take(&plan->arena, &out));
		buf_free(&message);
	}
}
