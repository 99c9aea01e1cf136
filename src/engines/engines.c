#include "engines/engines.h"

static void remove_prefixed(const struct step *step, const char *prefix, struct change *annotations)
{
	VEC_EACH(annotation, &step->resource->annotations)
		if (str_starts(str_of(annotation->key), prefix))
			change_set(annotations, annotation->key, NULL);
}

static unsigned added_keywords(const struct step *step, enum edit_type type,
			       const struct hook_keyword *keywords)
{
	unsigned bits = 0;

	VEC_EACH(edit, &step->edits)
		if (edit->type == type)
			bits |= keywords_read(keywords, edit->value, false);
	return bits;
}

static unsigned argo_phases(const struct step *step)
{
	unsigned events = step->hook.events,
		 phases = step->place.at.phase == PHASE_NEVER ? 0 : ARGO_SYNC;

	/* Helpers need no second run: Argo CD deletes them only when the whole sync is done. */
	if (step->hook.role == ROLE_TASK && step->place.group == PRE_HOOKS && events & POST_EVENTS)
		phases |= ARGO_POST_SYNC;
	if (events & PRE_DELETE)
		phases |= ARGO_PRE_DELETE;
	if (events & POST_DELETE)
		phases |= ARGO_POST_DELETE;
	return phases | added_keywords(step, EDIT_HOOK_PHASE, argo_events);
}

static void write_placement(const struct step *step, struct change *annotations,
			    struct arena *arena)
{
	struct buf text = { 0 };

	if (step->place.mode == OUTPUT_SYNC_HOOK) {
		keywords_write(&text, argo_events, argo_phases(step));
		change_set(annotations, ARGO_HOOK, arena_take(arena, &text));
		/* Without BeforeHookCreation, a failed run would block the next sync. */
		keywords_write(&text, argo_policies,
			       step->hook.policies | BEFORE_CREATION |
				       added_keywords(step, EDIT_DELETE_POLICY, argo_policies));
		change_set(annotations, ARGO_DELETE_POLICY, arena_take(arena, &text));
	} else if (step->place.mode == OUTPUT_ORDINARY) {
		remove_prefixed(step, ARGO_HOOK, annotations);
		remove_prefixed(step, ARGO_WAVE, annotations);
	}
	if (step->place.writes_wave)
		change_set(annotations, ARGO_WAVE,
			   arena_printf(arena, "%lld", step->place.at.wave));
}

static void annotate_for_argocd(const struct step *step, struct change *annotations,
				struct arena *arena)
{
	if (step->place.mode != OUTPUT_AS_IS)
		remove_prefixed(step, HELM_HOOK, annotations);
	write_placement(step, annotations, arena);
}

/* Helm still has to run the hooks, so they gain Argo CD's annotations beside their own. */
static void annotate_for_helm(const struct step *step, struct change *annotations,
			      struct arena *arena)
{
	if (step->place.mode == OUTPUT_ORDINARY)
		remove_prefixed(step, HELM_HOOK, annotations);
	write_placement(step, annotations, arena);
}

/* Its order is in depends-on, which is an edit like any other. */
static void annotate_for_pulumi(const struct step *step, struct change *annotations,
				struct arena *arena)
{
	(void)arena;
	if (rules_hooks(step->rules) != HOOKS_KEEP) {
		remove_prefixed(step, HELM_HOOK, annotations);
		remove_prefixed(step, ARGO_PREFIX, annotations);
	}
}

#define ONLY_THE_LAST_COPY "it is rendered more than once, and Argo CD applies only the last copy"

const struct engine engine_argocd = { "argocd", FOR_ARGOCD, REACH_EVERYTHING,
				      .harm_of_copies = ONLY_THE_LAST_COPY,
				      .annotate = annotate_for_argocd };

/* The same passes find the same faults, but with nothing in reach they can only report them. */
const struct engine engine_as_is = { "as-is", FOR_AS_IS, REACH_NOTHING,
				     .harm_of_copies = ONLY_THE_LAST_COPY,
				     .annotate = annotate_for_argocd };

const struct engine engine_after_rewrite = { "argocd", FOR_AS_IS, REACH_NOTHING,
					     .harm_of_copies = ONLY_THE_LAST_COPY,
					     .annotate = annotate_for_argocd };

/* Helm does not go by waves, and applies each copy of an object. */
static const enum severity_override under_helm[FINDING_COUNT] = {
	[FINDING_TWIN] = ONLY_A_NOTE,
	[FINDING_DUPLICATE] = ONLY_A_NOTE,
	[FINDING_UPGRADE_ONLY_TASK] = ONLY_A_NOTE,
	[FINDING_AWAITED_JOB] = ONLY_A_NOTE,
	[FINDING_LATE_NEED] = ONLY_A_NOTE,
	[FINDING_EARLY_CLAIM] = ONLY_A_NOTE,
	[FINDING_PINNED_NEED] = ONLY_A_NOTE,
	[FINDING_GENERATED_BACKUPS] = A_NOTE_IF_NO_HOOK,
};

const struct engine engine_helm = {
	"helm",
	FOR_HELM,
	REACH_METADATA,
	.overrides = under_helm,
	.instead_of_detect = "Helm itself tells an install from an upgrade",
	.harm_of_copies = ONLY_THE_LAST_COPY,
	.keeps_helm_hooks = true,
	.annotate = annotate_for_helm,
};

static const enum severity_override under_pulumi[FINDING_COUNT] = {
	[FINDING_TWIN] = AN_ERROR,
	[FINDING_DUPLICATE] = AN_ERROR,
};

const struct engine engine_pulumi = {
	"pulumi",
	FOR_PULUMI,
	REACH_EVERYTHING,
	.overrides = under_pulumi,
	.instead_of_detect = "Pulumi runs each Job when it is new or changed, whatever its events",
	.harm_of_copies = "it is rendered more than once, and one object cannot be two resources",
	.orders_everything = true,
	.annotate = annotate_for_pulumi,
};

const struct engine *engine_named(const char *name)
{
	static const struct engine *const engines[] = { &engine_argocd, &engine_helm,
							&engine_pulumi };

	return engines[spelling_find(str_of(name), ENGINE_NAMES)];
}
