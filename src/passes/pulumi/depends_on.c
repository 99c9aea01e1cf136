/* Pulumi has no waves, so each wave's resources get depends-on for those of the wave before. */
#include "base/limits.h"
#include "passes/passes.h"

/* Leaves room for other annotations within Kubernetes' limit on them all. */
enum { LONGEST_DEPENDS_ON = 200000 };

/* Two waves need the product of their sizes. */
enum { MOST_DEPENDS_ON_MIB = 32 };

static void add_reference(struct plan *plan, struct buf *list, const struct step *step)
{
	struct kind kind = step->resource->kind;
	bool is_guess;

	buf_join_printf(list, ",", "%s/", same_text(kind.group, "core") ? "" : kind.group);
	if (plan_scope_of(plan, step, &is_guess) == SCOPE_NAMESPACED)
		buf_printf(list, "namespaces/%s/", *step->namespace ? step->namespace : "default");
	else if (step->resource->namespace) /* Pulumi would know it only under that namespace. */
		plan_add_edit(plan, step,
			      (struct edit){ EDIT_TEXT, "metadata", "namespace", NULL });
	buf_printf(list, "%s/%s", kind.name, step_name(step));
}

static void depend_on(struct plan *plan, const struct step *step, const char *references)
{
	struct str own = str_of(resource_value(step->resource, DEPENDS_ON));
	struct buf merged = { 0 };

	if (own.len) {
		buf_add(&merged, own);
		options_merge(&merged, references);
		references = arena_take(&plan->arena, &merged);
	}
	plan_add_edit(plan, step, (struct edit){ EDIT_TEXT, ANNOTATIONS, DEPENDS_ON, references });
}

void depends_on(struct plan *plan)
{
	const step_list *steps = plan_steps(plan, step_is_applied);
	const char *references = NULL;
	size_t wave_start = 0, total = 0;

	EACH_IN(step, steps) {
		struct buf list = { 0 };

		while (step_precedes(steps->items[wave_start], step))
			add_reference(plan, &list, steps->items[wave_start++]);
		if (list.len > LONGEST_DEPENDS_ON)
			PLAN_REPORT(plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
				    .text = plan_say(plan,
						     "the wave before it takes over %d bytes to "
						     "list, which Kubernetes would refuse",
						     LONGEST_DEPENDS_ON));
		if (list.len)
			references = arena_take(&plan->arena, &list);
		total += str_of(references).len;
		if (total > MIB(MOST_DEPENDS_ON_MIB)) {
			PLAN_REPORT(plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
				    .text = plan_say(plan,
						     "its wave and the one before are so large "
						     "that depends-on would take over %d MiB",
						     MOST_DEPENDS_ON_MIB));
			return;
		}
		if (references)
			depend_on(plan, step, references);
	}
}
