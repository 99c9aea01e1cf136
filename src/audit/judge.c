#include "audit/judge.h"

#include "audit/between.h"
#include "output/ledger.h"

/* NULL if there is no plan. */
static struct run *plan(struct judge *judge, enum deployment deployment)
{
	struct run *run = arena_alloc(judge->arena, sizeof(*run));
	struct run_settings settings = judge->settings;

	settings.deployment = deployment;
	return run_plan(run, &settings, judge->requests, judge->failure) ? run : NULL;
}

/* How far a plan is from fine: whether anything stays to be done by hand, and how bad that is. */
static size_t weigh_what_is_left(const struct plan *plan)
{
	size_t weight = 0;

	VEC_EACH(finding, &plan->findings)
		if (finding->consequence && !finding_is_for_application(finding))
			weight += (size_t)1 << (8 * finding->consequence);
	return weight;
}

static void advise(struct result *result, const struct plan *best, struct arena *arena)
{
	VEC_EACH(finding, &best->findings) {
		if (!finding->consequence)
			continue;
		result->advice |=
			finding_is_for_application(finding) ? ADVICE_APPLICATION : ADVICE_BY_HAND;
		if (!finding_is_for_application(finding))
			VEC_PUSH(&result->by_hand, *finding);
	}
	result->steps = advice_words(result->advice, arena);
}

/* What it takes for each source that does not pass through hook2wave yet. */
static unsigned routes_of(const request_list *requests)
{
	unsigned routes = 0;

	VEC_EACH(request, requests) {
		if (request->opt_in.is_on)
			continue;
		if (request->type == REQUEST_FILES)
			routes |= ADVICE_COMMIT;
		else
			routes |= request->type == REQUEST_KUSTOMIZATION ? ADVICE_PATCHES
									 : ADVICE_REWRITE;
	}
	return routes;
}

static bool is_written_by_hand(const struct judge *judge)
{
	VEC_EACH(request, &judge->requests)
		if (request->type != REQUEST_FILES || request->opt_in.is_on ||
		    ledger_is_in(request->repository.folder, judge->arena))
			return false;
	return true;
}

static bool is_in_sync_phase(const struct step *step)
{
	return !step || step->place.at.phase == PHASE_SYNC;
}

static void prefer_annotations(struct plan *plan)
{
	VEC_EACH(finding, &plan->findings)
		finding->is_for_manifests = finding_takes_annotation(finding) &&
					    is_in_sync_phase(finding->step) &&
					    is_in_sync_phase(finding->other);
}

static bool needs_config(const struct plan *plan)
{
	VEC_EACH(finding, &plan->findings)
		if (finding->consequence && finding_needs_rewrite(finding))
			return true;
	return false;
}

/* The rewrite is advised only if its plan does better, or if a remedy is config for it. */
static bool find_cure(struct judge *judge, struct result *result)
{
	const struct plan *best = &judge->today->release.plan;

	if (result->verdict && weigh_what_is_left(best) && routes_of(&judge->requests)) {
		const struct run *cured = plan(judge, AS_IF_ALL_OPT_IN);

		if (!cured)
			return false;
		if (weigh_what_is_left(&cured->release.plan) < weigh_what_is_left(best) ||
		    (judge->requests.len == 1 && needs_config(best))) {
			best = &cured->release.plan;
			result->advice = routes_of(&judge->requests);
			result->changed = run_count_changed(cured);
		}
	}
	advise(result, best, judge->arena);
	return true;
}

/* Argo CD's own render fails the same way, and no setting of the audit would mend it. */
static bool take_failed_lookup(struct judge *judge, struct result *result)
{
	const struct app_settings *app = &judge->settings.app->settings;

	VEC_EACH(request, &judge->requests) {
		if (!request->fails_at_lookup)
			continue;

		const char *template = chart_facts_lookup_in(
			&request->facts, buf_str(&judge->failure->message), judge->arena);

		*result = result_of_error(app->name, VERDICT_FINE, NULL);
		result->at = app->at;
		result_add_finding(result,
				   (struct outside_finding){
					   FINDING_EMPTY_LOOKUP, template,
					   .text = failure_take(judge->failure, judge->arena) },
				   judge->arena);
		return true;
	}
	return false;
}

bool judge_application(struct judge *judge, struct result *result)
{
	const struct installation *installation = judge->installation;
	struct arena *arena = judge->arena;
	struct app_spec *spec = arena_alloc(arena, sizeof(*spec));

	judge->settings.app = spec;
	if (!app_spec_read(judge->app, arena, spec, judge->failure) ||
	    !installation_apply(installation, judge->app, arena, &spec->settings, judge->failure))
		return false;
	judge->today = plan(judge, AS_DEPLOYED);
	if (!judge->today)
		return take_failed_lookup(judge, result);

	struct plan *today = &judge->today->release.plan;

	if (!today->input_count && !judge->today->is_refused_under_argo && !judge->accepts_empty)
		return SKIP(judge->failure,
			    "it renders no resources; check its path, and the checkout's branch");
	if (is_written_by_hand(judge))
		prefer_annotations(today);
	*result = result_of_plan(spec->settings.name, today, arena);
	result->at = spec->settings.at;
	result->claims = claims_of(
		judge->app, installation_cluster_of(installation, judge->app, arena), today, arena);
	result->assumes_defaults =
		!installation->settings.values && !installation->config->argocd_version;
	return !judge->seeks_cure || find_cure(judge, result);
}
