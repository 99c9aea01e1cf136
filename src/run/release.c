/* One release, from its requests to its rewritten text. */
#include "output/folder_contents.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"
#include "render/render.h"
#include "run/second_render.h"
#include "run/steps.h"
#include "wording/krm.h"

static bool spool_all(struct run *run, struct release *release, request_list requests,
		      struct variant variant, struct failure *failure)
{
	release->joins_inputs = requests.len > 1 || requests.items->files.len > 1;
	VEC_EACH(request, &requests) {
		if (!render_read(request, variant, release_add_chunk, release, failure))
			return false;
		release->plan.options.inflates_charts |= request->kustomize.has_inflated;
		if (release == &run->release)
			VEC_PUSH(&run->source_ends, release->documents.len);
	}
	return true;
}

/* Only so far that its resources pair up with those of the first render. */
static bool read_another(struct run *run, struct release *release, request_list requests,
			 struct variant variant, struct failure *failure)
{
	release_init(release, run->release.plan.options);
	if (!spool_all(run, release, requests, variant, failure) || !release_read(release, failure))
		return false;
	pipeline_run(&release->plan, PLACING);
	return true;
}

static bool is_hook_secret(const struct step *step)
{
	return step->resource->has_secret_data && step_is_former_hook(step);
}

static bool compare_with_second(struct run *run, request_list requests, struct variant variant,
				struct failure *failure)
{
	const struct plan *plan = &run->release.plan;
	bool is_whole = plan->options.comparison == BY_WHOLE_RENDER;
	/* A source that renders nothing does so twice, but a second file may hold anything. */
	bool is_needed = is_whole && (plan->input_count || requests.items->second_files.items !=
								   requests.items->files.items);

	/* Under Argo CD renders take time, so only a chart with a hook Secret gets a second. */
	EACH_IN(step, &plan->steps)
		is_needed |= plan->options.comparison == BY_HOOK_SECRETS && is_hook_secret(step);
	/* A replay of one render would only be compared with itself. */
	if (requests.len == 1 && requests.items->type == REQUEST_REPLAY &&
	    !requests.items->replayed[1])
		return true;
	variant.take = TAKE_AGAIN;
	return !is_needed ||
	       (read_another(run, &run->second, requests, variant, failure) &&
		second_render_compare(&run->release, &run->second, is_whole ? NULL : is_hook_secret,
				      &run->release.plan.unstable, failure));
}

/* A chart may refuse to install with the values of a running app, which tells nothing. */
static void compare_with_install(struct run *run, request_list requests)
{
	struct failure unused = { 0 };

	if (read_another(run, &run->install, requests, (struct variant){ 0 }, &unused))
		second_render_note_install(&run->release.plan, &run->install.plan);
	buf_free(&unused.message);
}

/* A chart may refuse to render that way, which tells nothing. */
static void probe(struct run *run, request_list requests, struct variant variant,
		  void (*report)(struct run *, request_list, const struct contrast *))
{
	struct contrast contrast = { 0 };
	struct failure unused = { 0 };
	struct release other;

	if (!requests_have_take(requests, variant.take))
		return;
	if (read_another(run, &other, requests, variant, &unused) &&
	    second_render_compare(&run->release, &other, NULL, &contrast, &unused)) {
		second_render_drop_unstable(&run->release.plan, &contrast);
		report(run, requests, &contrast);
	}
	free(contrast.differences.items);
	free(contrast.unpaired.items);
	buf_free(&unused.message);
	release_free(&other);
}

static void find_what_renders_hide(struct run *run, request_list requests, bool is_upgrade)
{
	if (!is_upgrade)
		probe(run, requests, (struct variant){ false, TAKE_AS_UPGRADE }, upgrade_flag);
	probe(run, requests, (struct variant){ is_upgrade, TAKE_WITH_API_VERSIONS }, api_versions);
	empty_lookup(run, requests);
}

bool run_plan_release(struct run *run, const struct run_settings *settings, request_list requests,
		      struct failure *failure)
{
	struct release *release = &run->release;
	struct plan *plan = &release->plan;

	if (!run_prepare(run, settings, requests, failure))
		return false;

	struct variant variant = { .is_upgrade = plan->options.operation == OPERATION_UPGRADE };

	if (!spool_all(run, release, requests, variant, failure) ||
	    !run_read_function(run, failure) || !release_read(release, failure))
		return false;
	pipeline_run(plan, ALL_PASSES);
	run_add_notices(run);
	if (!compare_with_second(run, requests, variant, failure))
		return false;
	if (variant.is_upgrade && requests.len == 1 && requests.items->argv.len)
		compare_with_install(run, requests);
	pipeline_run(plan, SECOND_RENDER);
	/* The wrapper and the plugin are told the cluster's versions, and have no time to spare. */
	if (settings->purpose != PURPOSE_REPO_SERVER)
		find_what_renders_hide(run, requests, variant.is_upgrade);
	if (!refused_null(run, failure))
		return false;
	if (release->is_resource_list)
		krm_results(plan, &release->results);
	/* A report makes the edits too, so that it fails on what a rewrite would fail on. */
	if (!plan_is_as_is(plan) && !rewrite_release(release, failure))
		return false;
	if (settings->committed_folder) {
		folder_read_secrets(settings->committed_folder, plan);
		pipeline_run(plan, OUTPUT_FOLDER);
	}
	run_name_places(run, requests);
	run_decide(run, plan_has_output(plan));
	return true;
}
