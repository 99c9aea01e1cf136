#include "audit/judge.h"

#include "app/sources.h"
#include "engines/engines.h"
#include "yaml/scalar.h"

struct judge {
	struct run_settings settings;
	struct arena *arena;
	struct failure failure;
	struct result result;
};

/* NULL if there is none. */
static const struct plan *plan_of(struct judge *judge, request_list requests,
				  const struct engine *engine, int operation)
{
	struct run *run = arena_alloc(judge->arena, sizeof(*run));
	struct run_settings settings = judge->settings;

	settings.engine = engine;
	settings.operation = operation;
	return run_plan(run, &settings, requests, &judge->failure) ? &run->release.plan : NULL;
}

/* How far a plan is from fine: whether anything stays to be done by hand, and how bad that is. */
static size_t weigh_what_is_left(const struct plan *plan)
{
	size_t weight = 0;

	VEC_EACH(finding, &plan->findings) {
		if (finding->consequence && !finding_is_for_application(finding))
			weight += (size_t)1 << (8 * finding->consequence);
		/* The app is running already, so its Jobs must go on holding upgrades back. */
		else if (finding->id == FINDING_UPGRADE_ONLY_TASK && !plan_is_as_is(plan))
			weight++;
	}
	return weight;
}

static const char *words_of(unsigned advice, struct arena *arena)
{
	struct buf words = { 0 };

	/* The rewrite goes without saying beside detect. */
	if (advice & ADVICE_DETECT)
		advice &= ~(unsigned)ADVICE_REWRITE;
	for (size_t bit = 0; bit < ADVICE_COUNT; bit++)
		if (advice >> bit & 1)
			buf_join(&words, "+", str_of(advice_texts[bit].word));
	return arena_take(arena, &words);
}

static void advise(struct result *result, const struct plan *plan)
{
	VEC_EACH(finding, &plan->findings) {
		if (!finding->consequence)
			continue;
		result->advice |=
			finding_is_for_application(finding) ? ADVICE_APPLICATION : ADVICE_BY_HAND;
		if (!finding_is_for_application(finding))
			VEC_PUSH(&result->by_hand, *finding);
	}
}

static void add_verdict(struct judge *judge, const struct plan *today)
{
	struct result *all = &judge->result, own = result_of_plan(all->name, today, judge->arena);

	all->resources += own.resources;
	VEC_EACH(finding, &own.findings)
		VEC_PUSH(&all->findings, *finding);
	if (own.verdict > all->verdict) {
		all->verdict = own.verdict;
		all->subject = own.subject;
		all->clause = own.clause;
	}
}

/* Each cure is planned in turn, from the smallest, and a larger one is taken only if it does
 * better. */
static bool judge_together(struct judge *judge, request_list requests)
{
	static const enum operation cures[] = { OPERATION_ANY, OPERATION_DETECT };
	const struct plan *today = plan_of(
				  judge, requests,
				  requests.items->opt_in.is_on ? &engine_argocd : &engine_as_is, 0),
			  *best = today;
	unsigned route =
		requests.items->type == REQUEST_KUSTOMIZATION ? ADVICE_PATCHES : ADVICE_REWRITE;
	unsigned advice = 0;

	if (!today)
		return false;
	add_verdict(judge, today);
	ARRAY_EACH(operation, cures) {
		bool is_in_use =
			!plan_is_as_is(today) && (*operation == OPERATION_ANY ||
						  today->options.operation == OPERATION_DETECT);

		if (!findings_worst(&today->findings) || !weigh_what_is_left(best) || is_in_use)
			continue;

		const struct plan *cured =
			plan_of(judge, requests, &engine_argocd, 1 + (int)*operation);

		if (!cured)
			return false;
		if (weigh_what_is_left(cured) < weigh_what_is_left(best)) {
			best = cured;
			advice = *operation == OPERATION_DETECT ? route | ADVICE_DETECT : route;
		}
	}
	EACH_IN(step, &best->steps)
		judge->result.changed += best != today && step_is_changed(step);
	judge->result.advice |= advice;
	advise(&judge->result, best);
	return true;
}

static bool judge_sources(struct judge *judge, struct yaml app, const struct workspace *workspace)
{
	struct app_spec *spec = arena_alloc(judge->arena, sizeof(*spec));
	request_list requests = { 0 }, alone = { 0 };

	if (str_is(yaml_text(yaml_get(app, "kind")), "ApplicationSet"))
		return SKIP(&judge->failure,
			    "it is an ApplicationSet; pipe \"argocd appset generate FILE "
			    "-o yaml\" into hook2wave audit");
	if (!app_spec_read(app, judge->arena, spec, &judge->failure) ||
	    !app_sources_read(app, workspace, judge->arena, &requests, &judge->failure))
		return false;
	judge->settings.app = spec;
	VEC_EACH(request, &requests) {
		if (!request->opt_in.is_on)
			VEC_PUSH(&alone, *request);
		else if (!judge_together(judge, ONE_REQUEST(request)))
			return false;
	}
	if (alone.len && !judge_together(judge, alone))
		return false;
	return judge->result.resources ||
	       SKIP(&judge->failure,
		    "it renders no resources; check its path, and the checkout's branch");
}

struct result judge_application(const char *name, struct yaml app, struct run_settings settings,
				const struct workspace *workspace, struct arena *arena)
{
	struct judge judge = { settings, arena,
			       .result = result_of_error(name, VERDICT_FINE, NULL) };

	if (judge_sources(&judge, app, workspace)) {
		judge.result.steps = words_of(judge.result.advice, arena);
		return judge.result;
	}
	/* The Application was parsed from a copy on one line. */
	if (judge.failure.at.file == app.doc->origin.file)
		judge.failure.at.column = 0;
	return result_of_error(name, judge.failure.is_skip ? VERDICT_SKIPPED : VERDICT_FAILED,
			       failure_take(&judge.failure, arena));
}
