#include "cli/judge.h"

#include "audit/redact.h"
#include "audit/render.h"
#include "engines/engines.h"
#include "passes/pipeline.h"
#include "plan/scratch.h"
#include "release/inputs.h"
#include "release/second_render.h"
#include "yaml/scalar.h"

#include <stdio.h>
#include <unistd.h>

typedef VEC(const struct app_source *) source_list;

struct judge {
	const struct invocation *audit;
	struct renderer renderer;
	struct app_spec spec;
	struct audit_result *result;
	struct audit_details *details;
};

static bool read_render(const struct app_source *source, size_t which, struct release *release,
			struct failure *failure)
{
	VEC_EACH(file, &source->files)
		if (!inputs_read(*file, release_add_chunk, release, failure))
			return false;
	if (source->renders[which] < 0)
		return true;
	lseek(source->renders[which], 0, SEEK_SET);
	return inputs_read_open(source->renders[which], "<render>", release_add_chunk, release,
				failure);
}

static struct release *read_release(struct judge *judge, const source_list *sources, size_t which,
				    struct plan_options options)
{
	struct release *release = arena_alloc(judge->renderer.arena, sizeof(*release));
	struct failure *failure = judge->renderer.failure;

	release_init(release, options);
	VEC_EACH(source, sources)
		if (!read_render(*source, which, release, failure))
			return NULL;
	if (!release_read(release, failure))
		return NULL;
	pipeline_run(&release->plan, which ? PLACING : ALL_PASSES);
	return release;
}

/* NULL if the renders cannot be read. */
static const struct plan *plan_of(struct judge *judge, const source_list *sources,
				  struct plan_options options)
{
	options.setup = &judge->spec.setup;
	options.has_second_render = true;

	struct release *first = read_release(judge, sources, 0, options);
	struct release *second = first ? read_release(judge, sources, 1, options) : NULL;

	if (!second || (second->plan.steps.len &&
			!second_render_compare(first, second, judge->renderer.failure)))
		return NULL;
	pipeline_run(&first->plan, SECOND_RENDER);
	plan_sort_findings(&first->plan);
	return &first->plan;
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

static void advise(struct judge *judge, const struct plan *plan, unsigned advice)
{
	VEC_EACH(finding, &plan->findings)
		if (finding->consequence)
			advice |= finding_is_for_application(finding) ? ADVICE_APPLICATION
								      : ADVICE_BY_HAND;
	judge->result->advice |= advice;
	VEC_PUSH(&judge->details->left, plan);
}

static size_t count_changed(const struct plan *plan)
{
	size_t count = 0;

	ALL_STEPS(step, plan)
		count += step_is_changed(step);
	return count;
}

static void note_verdict(struct judge *judge, const struct plan *today)
{
	const struct finding *worst = findings_worst(&today->findings);
	struct audit_result *result = judge->result;

	VEC_PUSH(&judge->details->today, today);
	result->resources += today->input_count;
	if (!worst || (enum verdict)worst->consequence <= result->verdict)
		return;

	const struct step *step = worst->step ? worst->step : worst->other;

	result->verdict = (enum verdict)worst->consequence;
	if (step)
		(void)snprintf(result->subject, sizeof(result->subject), "%s/%s", STEP_ARG(step));
	(void)snprintf(result->clause, sizeof(result->clause), "%s", finding_clause(worst));
}

/* Each cure is planned in turn, from the smallest, and a larger one is taken only if it does
 * better. */
static bool judge_together(struct judge *judge, const source_list *sources,
			   struct plan_options options)
{
	static const enum operation cures[] = { OPERATION_ANY, OPERATION_DETECT };
	const struct plan *today = plan_of(judge, sources, options), *best = today;
	unsigned route =
		sources->items[0]->type == SOURCE_KUSTOMIZE ? ADVICE_PATCHES : ADVICE_REWRITE;
	unsigned advice = 0;

	if (!today)
		return false;
	note_verdict(judge, today);
	if (!findings_worst(&today->findings))
		return true;
	ARRAY_EACH(operation, cures) {
		bool is_in_use =
			!plan_is_as_is(today) && (*operation == OPERATION_ANY ||
						  today->options.operation == OPERATION_DETECT);

		if (!weigh_what_is_left(best) || is_in_use)
			continue;
		options.engine = &engine_argocd;
		options.operation = *operation;

		const struct plan *cured = plan_of(judge, sources, options);

		if (!cured)
			return false;
		if (weigh_what_is_left(cured) < weigh_what_is_left(best)) {
			best = cured;
			advice = *operation == OPERATION_DETECT ? route | ADVICE_DETECT : route;
		}
	}
	if (best != today)
		judge->result->changed += count_changed(best);
	advise(judge, best, advice);
	return true;
}

static bool judge_alone(struct judge *judge, const source_list *sources)
{
	const struct rendering *first = &sources->items[0]->rendering;
	const char *namespace = first->namespace ? first->namespace : judge->spec.namespace;
	struct matcher *matcher = arena_alloc(judge->renderer.arena, sizeof(*matcher));

	matcher_init(matcher, &judge->audit->config, namespace);
	return judge_together(
		judge, sources,
		(struct plan_options){
			&judge->audit->config, matcher, &engine_as_is, .namespace = namespace,
			.release = judge->spec.release ? judge->spec.release : "release" });
}

/* With its own config, over the audit's. */
static bool judge_opted_in(struct judge *judge, struct app_source *source)
{
	struct invocation *run = arena_alloc(judge->renderer.arena, sizeof(*run));
	const struct config *own = &judge->audit->config;
	source_list only = { 0 };

	run->options = judge->audit->options;
	VEC_PUSH(&only, source);
	if (chdir(source->folder))
		return FAIL_ERRNO(judge->renderer.failure, source->folder, "enter");
	if (!invocation_prepare_for_app(run, &source->rendering)) {
		*judge->renderer.failure = run->failure;
		return false;
	}
	if (!run->config.argocd_version)
		run->config.argocd_version = own->argocd_version;
	if (!run->config.tracking)
		run->config.tracking = own->tracking;
	return source_run_helm(&judge->renderer, source, run->planning.operation) &&
	       judge_together(judge, &only, run->planning);
}

static bool judge_source(struct judge *judge, struct yaml node, source_list *alone)
{
	struct app_source *source = arena_alloc(judge->renderer.arena, sizeof(*source));

	if (!render_source(&judge->renderer, node, source))
		return false;
	if (source->opts_in)
		return judge_opted_in(judge, source);
	if (source->type != SOURCE_NOTHING)
		VEC_PUSH(alone, source);
	return true;
}

static bool judge_sources(struct judge *judge, struct yaml app)
{
	struct renderer *renderer = &judge->renderer;
	struct yaml several = yaml_dig(app, "spec.sources"), one = yaml_dig(app, "spec.source");
	source_list alone = { 0 };

	if (str_is(yaml_text(yaml_get(app, "kind")), "ApplicationSet"))
		return SKIP(renderer, "it is an ApplicationSet; pipe \"argocd appset generate FILE "
				      "-o yaml\" into hook2wave audit");
	if (!app_spec_read(app, renderer->arena, &judge->spec, renderer->failure))
		return false;
	if (!yaml_first(several).doc && !yaml_first(one).doc)
		return FAIL(renderer->failure, yaml_position(app),
			    "this Application has no source");
	YAML_EACH_ITEM(node, several)
		if (!judge_source(judge, node, &alone))
			return false;
	if (!yaml_first(several).doc && !judge_source(judge, one, &alone))
		return false;
	if (alone.len && !judge_alone(judge, &alone))
		return false;
	return judge->result->resources ||
	       SKIP(renderer, "it renders no resources; check its path, and the checkout's branch");
}

void judge_application(const struct invocation *audit, const struct workspace *workspace,
		       struct yaml app, struct audit_result *result, struct audit_details *details)
{
	static struct arena arena;
	struct failure failure = { 0 };
	struct judge judge = {
		audit, { workspace, app, &arena, .failure = &failure }, .result = result, details
	};
	struct buf error = { 0 };

	if (judge_sources(&judge, app))
		return;
	/* The Application was parsed from a copy on one line. */
	if (failure.at.file == app.doc->origin.file)
		failure.at.column = 0;
	if (failure.at.file) {
		position_format(&error, failure.at);
		buf_puts(&error, ": ");
	}
	buf_add(&error, buf_str(&failure.message));
	*result = (struct audit_result){ .verdict = judge.renderer.is_skipped ? VERDICT_SKIPPED
									      : VERDICT_FAILED };
	*details = (struct audit_details){
		details->name, .error = redact(buf_str(&error), &judge.renderer.secrets, &arena)
	};
}
