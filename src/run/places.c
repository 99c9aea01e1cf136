/* Nobody can open a line of a render that hook2wave has made itself. */
#include "base/file.h"
#include "render/partial_copy.h"
#include "run/steps.h"

size_t run_source_of(const struct run *run, const struct step *step)
{
	size_t document = (size_t)(release_document_of(&run->release, step) -
				   run->release.documents.items),
	       source = 0;

	while (document >= run->source_ends.items[source])
		source++;
	return source;
}

const char *run_template_of(struct plan *plan, const struct step *step)
{
	const char *template = step->resource->template;

	return template ? arena_text(&plan->arena, str_of(template)) : NULL;
}

/* A copy stands at the place of its original, and what was added beside a step at that step's. */
static const struct step *step_at_line(const struct run *run, const struct finding *finding)
{
	const struct plan *plan = &run->release.plan;

	if (finding->step && finding->step->index < plan->input_count)
		return finding->step;
	for (size_t i = 0; i < plan->input_count; i++)
		if (plan->steps.items[i]->resource->at.line == finding->at.line)
			return plan->steps.items[i];
	return NULL;
}

/* A file of the checkout if there is one, and else the template as Helm names it. */
static const char *origin_of(const struct step *step, const struct request *request,
			     struct arena *arena)
{
	const char *template = step->resource->template, *folder = request->repository.folder;
	const char *in_chart = template ? strchr(template, '/') : NULL, *file = NULL;

	if (request->type == REQUEST_KUSTOMIZATION)
		file = kustomization_in(folder, arena);
	else if (request->type == REQUEST_CHART && in_chart)
		file = in_chart + 1;
	if (file)
		file = file_path_from(arena, folder, file);
	if (file && file_exists(file) && !file_is_within(file, request->workspace->temp.path))
		return file;
	return template ? template : RENDER_NAME;
}

void run_name_places(struct run *run, request_list requests)
{
	struct arena *arena = &run->release.plan.arena;

	if (!requests.items->workspace)
		return;

	const char *here = file_real_path(arena, ".");

	VEC_EACH(finding, &run->release.plan.findings) {
		const struct step *step = same_text(finding->at.file, RENDER_NAME)
						  ? step_at_line(run, finding)
						  : NULL;

		if (step)
			finding->at = (struct position){
				.file = origin_of(step, &requests.items[run_source_of(run, step)],
						  arena)
			};
		if (here && here[1] && file_is_within(finding->at.file, here))
			finding->at.file += strlen(here) + 1;
	}
}
