/* Under Argo CD alone, most faults need no rule: the rewrite mends them as it is. */
#include "engines/engines.h"
#include "run/steps.h"

static bool is_candidate(const struct run *run, const struct finding *finding)
{
	/* The wrapper sees one source at a time. */
	return finding->step && finding_needs_rewrite(finding) &&
	       (!finding->other ||
		run_source_of(run, finding->other) == run_source_of(run, finding->step));
}

static struct key key_of(const struct step *step, enum finding_id id)
{
	return number_key((uint64_t)(step->copy_of ? step->copy_of : step)->index << 32 | id);
}

static void compare(struct run *run, const struct plan *rewritten)
{
	struct table left = { 0 };

	VEC_EACH(finding, &rewritten->findings)
		if (finding->step && !finding_is_settled(finding))
			table_add(&left, key_of(finding->step, finding->id));
	VEC_EACH(finding, &run->release.plan.findings) {
		if (!is_candidate(run, finding) ||
		    table_has(&left, key_of(finding->step, finding->id)))
			continue;

		const struct step *step = rewritten->steps.items[finding->step->index];
		bool stays = (step->place.mode == OUTPUT_AS_IS && !step->place.is_held) ||
			     table_has(&left, key_of(step, FINDING_HELD_TASK));

		if (finding->remedy.is_default && stays)
			finding->remedy = (struct remedy){
				BY_HIDING, .help = "the rewrite has to leave it so too, and "
						   "\"hook2wave check --engine argocd\" says why; "
						   "if that does no harm, accept this"
			};
		else
			finding->is_mended_by_rewrite = true;
	}
	table_free(&left);
}

void run_mark_what_rewrite_mends(struct run *run)
{
	struct run_settings settings = run->settings;
	struct request replay = { REQUEST_REPLAY, .replayed = { &run->release } };
	struct run rewritten = { .refusal = NOT_REFUSED };
	struct failure unused = { 0 };
	bool has_candidate = false;

	VEC_EACH(finding, &run->release.plan.findings)
		has_candidate |= is_candidate(run, finding);
	settings.engine = &engine_argocd;
	settings.namespace = run->release.plan.options.namespace;
	/* If the rewrite fails, as on a rule that cannot be met, each finding keeps its remedy. */
	if (has_candidate && run_plan_release(&rewritten, &settings, ONE_REQUEST(&replay), &unused))
		compare(run, &rewritten.release.plan);
	buf_free(&unused.message);
	run_free(&rewritten);
}
