/* An app as it is deployed: what the wrapper makes of each source, and how those fit together. */
#include "run/run.h"

#include "engines/engines.h"
#include "render/render.h"
#include "run/steps.h"

static struct run *add_part(struct run *run)
{
	VEC_PUSH(&run->parts, mem_alloc(1, sizeof(struct run)));
	return run->parts.items[run->parts.len - 1];
}

static struct request replay_of(const struct run *run)
{
	return (struct request){ REQUEST_REPLAY,
				 .replayed = { &run->release,
					       run->second.plan.steps.len ? &run->second : NULL } };
}

/* The same in two plans of one input. */
static struct key key_of(const struct finding *finding)
{
	struct key key =
		finding->step ? number_key(finding->step->index) : text_key(str_of(finding->text));

	return key_numbered(key, finding->id);
}

static bool stops(const struct run *run, const struct finding *finding)
{
	if (run->refusal == REFUSED_AS_EMPTY)
		return finding->id == FINDING_NO_RESOURCES;
	return finding->severity == SEVERITY_ERROR ||
	       (finding->severity == SEVERITY_WARNING && run->is_strict);
}

/* A finding that both runs have keeps its own remedy, since only that knows the Application. */
static void take_refusal(struct run *run, const struct run *wrapper)
{
	struct plan *plan = &run->release.plan;
	struct table own = { 0 };

	for (size_t i = 0; i < plan->findings.len; i++)
		if (plan->findings.items[i].severity != SEVERITY_NOTE)
			*table_slot(&own, key_of(&plan->findings.items[i])) = (uint32_t)i;
	VEC_EACH(finding, &wrapper->release.plan.findings) {
		if (!stops(wrapper, finding))
			continue;

		size_t index = smaller(table_get(&own, key_of(finding)), plan->findings.len);

		if (index == plan->findings.len)
			VEC_PUSH(&plan->findings, *finding);
		plan->findings.items[index].is_refusal = true;
		plan->findings.items[index].consequence = APP_IS_BROKEN;
		plan->findings.items[index].when = AT_EVERY_SYNC;
	}
	table_free(&own);
	plan_sort_findings(plan);
	plan->refusal = wrapper->release.plan.refusal;
	run->refusal = wrapper->refusal;
	run->is_refused_under_argo = true;
}

/* Argo CD shows the wrapper and the plugin no Application, so they can refuse what we would not. */
static bool ask_wrapper(struct run *run, struct request *request, struct failure *failure)
{
	const struct run_settings *own = &run->settings;
	struct run_settings settings = { PURPOSE_REPO_SERVER,
					 own->layers,
					 .engine = &engine_argocd,
					 own->operation,
					 run->release.plan.options.namespace,
					 run->release.plan.options.release };
	struct request replay = replay_of(run);
	struct run *wrapper = add_part(run);

	/* A file may be a pipe, which can be read only once. */
	replay.opt_in = request->opt_in;
	replay.repository = request->repository;
	if (!run_plan_release(wrapper, &settings,
			      ONE_REQUEST(request->type == REQUEST_FILES ? &replay : request),
			      failure))
		return false;
	if (wrapper->refusal) {
		take_refusal(run, wrapper);
	} else if (own->purpose >= PURPOSE_REPORT && !own->is_strict) {
		/* An error that only the Application shows stops no render under Argo CD. */
		run->refusal = NOT_REFUSED;
		run->release.plan.refusal = NULL;
	}
	return true;
}

static bool is_rewritten(const struct run_settings *settings, const struct request *request)
{
	return settings->deployment != AS_DEPLOYED || request->opt_in.is_on;
}

static bool plan_together(struct run *run, struct run_settings settings, request_list requests,
			  struct failure *failure)
{
	bool any_is_rewritten = false;

	VEC_EACH(request, &requests)
		any_is_rewritten |= is_rewritten(&settings, request);
	if (!any_is_rewritten)
		settings.engine = &engine_as_is;
	if (!run_plan_release(run, &settings, requests, failure))
		return false;
	if (plan_is_as_is(&run->release.plan))
		run_mark_what_rewrite_mends(run);
	if (requests.len > 1 || !run->opted_in || settings.purpose == PURPOSE_REPO_SERVER ||
	    run->release.plan.options.engine != &engine_argocd)
		return true;
	return ask_wrapper(run, requests.items, failure);
}

/* A rewritten source has findings of its own, so the whole adds only those between sources. */
static void gather_findings(struct run *run, request_list deployed)
{
	struct plan *plan = &run->release.plan;
	size_t kept = 0;

	VEC_EACH(finding, &plan->findings) {
		size_t source = finding->step ? run_source_of(run, finding->step) : 0;

		if (!finding->step || deployed.items[source].type != REQUEST_REPLAY ||
		    (finding->other && run_source_of(run, finding->other) != source))
			plan->findings.items[kept++] = *finding;
	}
	plan->findings.len = kept;
	VEC_EACH(part, &run->parts) {
		VEC_EACH(finding, &(*part)->release.plan.findings)
			VEC_PUSH(&plan->findings, *finding);
		if (!(*part)->is_refused_under_argo)
			continue;
		plan->refusal = (*part)->release.plan.refusal;
		run->refusal = (*part)->refusal;
		run->is_refused_under_argo = true;
	}
}

static bool plan_apart(struct run *run, struct run_settings settings, request_list requests,
		       struct failure *failure)
{
	struct run holder = { .refusal = NOT_REFUSED };
	request_list deployed = { mem_alloc(requests.len, sizeof(struct request)),
				  .len = requests.len };
	bool ok = true;

	for (size_t i = 0; i < requests.len; i++) {
		deployed.items[i] = requests.items[i];
		if (!ok || !is_rewritten(&settings, &requests.items[i]))
			continue;

		struct run *part = add_part(&holder);

		ok = plan_together(part, settings, ONE_REQUEST(&requests.items[i]), failure);
		deployed.items[i] =
			(struct request){ REQUEST_REPLAY, .replayed = { &part->release },
					  .replays_output = true };
	}
	settings.engine = &engine_after_rewrite;
	ok = ok && run_plan_release(run, &settings, deployed, failure);
	run->parts = holder.parts;
	if (ok) {
		run_mark_what_rewrite_mends(run);
		gather_findings(run, deployed);
	}
	/* The renders that were made meanwhile are the caller's. */
	for (size_t i = 0; i < deployed.len; i++)
		if (deployed.items[i].type != REQUEST_REPLAY)
			requests.items[i] = deployed.items[i];
	free(deployed.items);
	return ok;
}

bool run_plan(struct run *run, const struct run_settings *settings, request_list requests,
	      struct failure *failure)
{
	if (settings->deployment != AS_ONE_REWRITE && requests.len > 1)
		VEC_EACH(request, &requests)
			if (is_rewritten(settings, request))
				return plan_apart(run, *settings, requests, failure);
	return plan_together(run, *settings, requests, failure);
}

bool run_read_renders(request_list requests, bool renders_anew, chunk_handler handle, void *context,
		      struct failure *failure)
{
	VEC_EACH(request, &requests) {
		struct variant variant = { .is_upgrade = request->renders[true][FIRST_TAKE] };
		bool is_there = request->type == REQUEST_FILES ||
				request->renders[variant.is_upgrade][FIRST_TAKE];

		if ((is_there || renders_anew) &&
		    !render_read(request, variant, handle, context, failure))
			return false;
	}
	return true;
}

bool run_plan_alone(struct run *run, const struct run *other, struct failure *failure)
{
	struct run_settings settings = other->settings;
	struct request replay = replay_of(other);

	settings.engine = &engine_as_is;
	return run_plan_release(run, &settings, ONE_REQUEST(&replay), failure);
}

void run_plan_nothing(struct run *run, const struct run *other)
{
	*run = (struct run){ .settings = other->settings };
	release_init(&run->release, other->release.plan.options);
}

size_t run_count_changed(const struct run *run)
{
	size_t count = 0;

	if (run->release.plan.options.engine == &engine_after_rewrite)
		VEC_EACH(part, &run->parts)
			count += run_count_changed(*part);
	EACH_IN(step, &run->release.plan.steps)
		count += step_is_changed(step);
	return count;
}
