#include "plan/record.h"

#include "plan/writable.h"

enum { MOST_LISTED = 20 };

static enum severity_override override_of(const struct plan *plan, enum finding_id id)
{
	const enum severity_override *overrides = plan->options.engine->overrides;

	return overrides ? overrides[id] : USUAL_SEVERITY;
}

static enum severity severity_of(const struct plan *plan, const struct fault *fault,
				 bool is_corrected)
{
	enum severity_override override = override_of(plan, fault->id);
	bool is_ordinary = fault->step && fault->step->hook.role == ROLE_ORDINARY;
	bool is_blocked_by_rule = fault->harm == HARM_BLOCKS_SYNC && fault->rule;

	if (override == ONLY_A_NOTE || (override == A_NOTE_IF_NO_HOOK && is_ordinary))
		return SEVERITY_NOTE;
	if (is_corrected)
		return fault->harm == HARM_REMAINS ? SEVERITY_WARNING : SEVERITY_NOTE;
	if (override == AN_ERROR || fault->harm == HARM_CERTAIN || is_blocked_by_rule)
		return SEVERITY_ERROR;
	return fault->harm == HARM_POSSIBLE ? SEVERITY_NOTE : SEVERITY_WARNING;
}

static void blame_placing_rule(struct fault *fault)
{
	if (!fault->rule && fault->other)
		fault->rule = fault->other->place.by;
	if (!fault->rule && fault->step)
		fault->rule = fault->step->place.by;
}

static bool could_gate_help(const struct plan *plan, const struct step *step)
{
	if (plan->options.engine->instead_of_detect || plan->options.is_rehearsal ||
	    plan_holds_jobs(plan))
		return false;
	return !step || !step->resource->is_task || step->resource->runs_one_pod;
}

static struct remedy remedy_of(const struct plan *plan, const struct fault *fault)
{
	struct remedy remedy = fault->remedy;

	if (remedy.type == REMEDY_USUAL)
		remedy = finding_remedies[fault->id];
	if (!remedy.help)
		remedy.help = finding_remedies[fault->id].help;
	if (remedy.type == REMEDY_GATES && !could_gate_help(plan, fault->step))
		return (struct remedy){ BY_HIDING,
					.help = "no gate can skip this Job here, so check that "
						"it is safe as it is, and accept this" };
	return remedy;
}

static bool is_silenced(const struct plan *plan, const struct fault *fault)
{
	return finding_set_has(&plan->options.config->silenced_everywhere, fault->id) ||
	       (fault->step && app_settings_excludes(plan_app(plan), fault->step)) ||
	       step_silences(fault->step, fault->id) || step_silences(fault->other, fault->id);
}

/* Whether the Application ignores the fields that the remedy would have it ignore. */
static bool is_mended(const struct plan *plan, const struct fault *fault)
{
	const struct app_settings *app = plan_app(plan);

	if (fault->remedy.type != REMEDY_IGNORE_DIFFERENCES || fault->remedy.left_alone)
		return false;
	/* Without that option a field is Synced, but each sync still writes it. */
	if (finding_effects[fault->id].consequence > APP_DRIFTS && !app->respects_ignored)
		return false;
	if (fault->manager && app_settings_ignores(app, fault->step, str_of(fault->manager)))
		return true;
	return app_settings_ignores_all(app, fault->step, fault->remedy.pointers);
}

static bool is_repeat(const struct plan *plan, const struct fault *fault)
{
	return plan->is_final && fault->step && finding_set_has(&fault->step->reported, fault->id);
}

bool plan_record(struct plan *plan, struct fault fault, bool is_corrected)
{
	const char *text = is_corrected ? fault.corrected : fault.text;

	if (!text || is_silenced(plan, &fault) || is_repeat(plan, &fault))
		return is_corrected;
	if (!is_corrected && is_mended(plan, &fault))
		return false;
	if (!is_corrected && fault.step)
		finding_set_add(&writable(fault.step)->reported, fault.id);
	/* What the admin's own script says of its health is not known. */
	if (fault.is_about_health && app_settings_checks_health(plan_app(plan), fault.step))
		fault.harm = HARM_POSSIBLE;
	if (fault.harm == HARM_BLOCKS_SYNC && !is_corrected)
		blame_placing_rule(&fault);
	if (!fault.at.file && fault.step)
		fault.at = fault.step->resource->at;

	struct finding finding = { fault.id,
				   severity_of(plan, &fault, is_corrected),
				   .when = fault.when ? fault.when : finding_effects[fault.id].when,
				   .is_corrected = is_corrected,
				   .is_shared = fault.is_shared,
				   .step = fault.step,
				   fault.other,
				   fault.rule,
				   text,
				   remedy_of(plan, &fault),
				   fault.at };

	/* A warning beside a correction tells what that costs, which is less. */
	if (finding.severity != SEVERITY_NOTE && !fault.is_harmless)
		finding.consequence =
			is_corrected ? APP_IS_HARMED : finding_effects[fault.id].consequence;
	if (is_corrected && plan->options.is_rehearsal &&
	    override_of(plan, fault.id) != ONLY_A_NOTE) {
		finding.is_missed_by_stream = true;
		finding.severity = SEVERITY_WARNING;
	}
	VEC_PUSH(&plan->findings, finding);
	return is_corrected;
}

void plan_report(struct plan *plan, struct fault fault)
{
	plan_record(plan, fault, false);
}

void plan_report_together(struct plan *plan, const step_list *steps, struct fault fault)
{
	struct buf list = { 0 };
	size_t count = 0;

	EACH_IN(step, steps) {
		if (step_silences(step, fault.id) || count++ >= MOST_LISTED)
			continue;
		if (!list.len)
			fault.at = step->resource->at;
		buf_join_printf(&list, ", ", "%s/%s", STEP_ARG(step));
	}
	buf_end_list(&list, count, MOST_LISTED);
	fault.text = plan_say(plan, "%s: %s", fault.text, buf_text(&list));
	if (count)
		plan_report(plan, fault);
	buf_free(&list);
}

void plan_report_unconverted(struct plan *plan, struct fault fault)
{
	if (!step_was_helm_hook(fault.step) || fault.step->place.mode != OUTPUT_AS_IS)
		return;
	if (plan_is_as_is(plan)) {
		plan_report(plan, fault);
	} else if (rules_hooks(fault.step->rules) == HOOKS_KEEP) {
		/* Whoever wrote that rule asked for this. */
		fault.harm = HARM_POSSIBLE;
		fault.rule = fault.step->rules->last[RULE_HOOKS];
		plan_report(plan, fault);
	}
}

bool plan_keeps_hook(const struct plan *plan, const struct step *step)
{
	return step->place.mode == OUTPUT_AS_IS && !plan_is_as_is(plan);
}
