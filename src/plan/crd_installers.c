#include "plan/crd_installers.h"

#include "plan/activity.h"
#include "plan/lookup.h"

/* Each custom resource is compared with each of these. */
enum { MOST_INSTALLERS = 16 };

/* An admin's rights say nothing of what it does. */
static bool has_right_to_crds(const struct step *job)
{
	unsigned rights = job->activity->rights.any_name;

	return rights & WRITES_CRDS && rights != WRITES_ANYTHING;
}

static bool may_install_crds(const struct step *step)
{
	if (!step_is_running_task(step) || resource_value(step->resource, OWN_ROLE))
		return false;
	return activity_shows(step, SIGN_HANDLES_CRDS) || has_right_to_crds(step) ||
	       step->activity->crd_groups.len;
}

const step_list *crd_installers(struct plan *plan)
{
	return plan_steps(plan, may_install_crds);
}

/* As "gauge-crds" is after a Gauge, or "install-meter-crds" after meter.example.com. */
static bool is_named_after(const struct step *job, struct kind kind, struct arena *arena)
{
	struct str name = str_of(job->resource->name), rest = str_of(kind.group), label;

	while (str_split(&rest, '.', &label) && rest.ptr)
		if (!str_is_among(label, "k8s x-k8s") &&
		    words_are_in_name(name, arena_text(arena, label)))
			return true;
	for (struct str word; str_split(&name, '-', &word);)
		if (str_is_nocase(word, kind.name))
			return true;
	return false;
}

static bool brings(const struct step *job, struct kind kind)
{
	/* One that only waits for a CRD names it too. */
	bool writes = activity_shows(job, SIGN_CALLS_API) ? activity_shows(job, SIGN_WRITES)
							  : has_right_to_crds(job);
	struct arena arena = { 0 };

	/* A bundle that it mounts says all that it brings. */
	if (job->activity->crd_groups.len)
		return tokens_have(job->activity->crd_groups, kind.group);

	bool does = writes && (tokens_have(job->activity->commands.tokens, kind.group) ||
			       is_named_after(job, kind, &arena));

	arena_free(&arena);
	return does;
}

const struct step *crd_installer_of(struct plan *plan, const step_list *installers,
				    const struct step *step)
{
	if (!installers->len || !step_is_custom(step) || plan_definition_of(plan, step))
		return NULL;
	for (size_t i = 0; i < installers->len && i < MOST_INSTALLERS; i++)
		if (installers->items[i] != step &&
		    brings(installers->items[i], step->resource->kind))
			return installers->items[i];
	return NULL;
}
