/* Argo CD tells Helm what the cluster serves. Nothing does for a render that is made elsewhere. */
#include "run/steps.h"

enum { MOST_NAMED = 5 };

struct listing {
	struct buf text;
	size_t count;
};

static void list(struct listing *listing, const char *kind, const char *name)
{
	if (listing->count++ < MOST_NAMED)
		buf_join_printf(&listing->text, ", ", "%s%s%s", kind, *name ? "/" : "", name);
}

static const char *take(struct listing *listing, struct plan *plan)
{
	buf_end_list(&listing->text, listing->count, MOST_NAMED);
	return arena_take(&plan->arena, &listing->text);
}

void api_versions(struct run *run, request_list requests, const struct contrast *contrast)
{
	struct plan *plan = &run->release.plan;
	struct listing asked = { 0 }, lacking = { 0 }, changed = { 0 };
	struct fault fault = { FINDING_API_VERSIONS, .harm = HARM_POSSIBLE };

	VEC_EACH(request, &requests)
		VEC_EACH(version, &request->facts.api_versions)
			list(&asked, *version, "");
	VEC_EACH(unpaired, &contrast->unpaired) {
		list(unpaired->is_in_second ? &lacking : &changed, STEP_ARG(unpaired->step));
		fault.at.file = run_template_of(plan, unpaired->step);
	}
	VEC_EACH(difference, &contrast->differences) {
		list(&changed, STEP_ARG(difference->step));
		if (!fault.at.file)
			fault.at.file = difference->step->resource->template;
	}

	const char *versions = take(&asked, plan), *lacks = take(&lacking, plan),
		   *changes = take(&changed, plan);

	if (!*lacks && !*changes)
		return;
	/* A folder is what Argo CD will deploy, and it prunes what that lacks. */
	if (run->settings.committed_folder)
		fault.harm = HARM_CERTAIN;
	else if (*lacks)
		fault.harm = HARM_LIKELY;
	fault.text = plan_say(
		plan, "in a cluster that serves what the chart asks for (%s), %s%s%s%s%s", versions,
		*lacks ? "it also renders " : "", lacks, *lacks && *changes ? ", and " : "",
		*changes ? "it changes " : "", changes);
	plan_report(plan, fault);
}
