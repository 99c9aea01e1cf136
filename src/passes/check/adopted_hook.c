/* A sync removes only the annotations that an earlier sync wrote, and so never Helm's own. */
#include "base/escape.h"
#include "passes/passes.h"

/* One command takes the hooks that follow each other in one namespace. */
static bool share_command(const struct step *a, const struct step *b)
{
	return same_text(a->namespace, b->namespace) && *b->resource->kind.name != '-';
}

static void add_hook(struct plan *plan, struct buf *out, const step_list *hooks, size_t index)
{
	const struct step *step = hooks->items[index];
	struct kind kind = step->resource->kind;

	if (!index || !share_command(hooks->items[index - 1], step)) {
		buf_puts(out, "kubectl annotate ");
		if (*step->namespace) {
			buf_puts(out, "-n ");
			escape_shell(out, str_of(step->namespace));
			buf_putc(out, ' ');
		}
		buf_puts(out, *kind.name == '-' ? "-- \\\n" : "\\\n");
	}
	buf_puts(out, "  ");
	escape_shell(out, str_of(plan_say(plan, "%s%s%s/%s", kind.name, *kind.group ? "." : "",
					  kind.group, step->resource->name)));
	buf_puts(out, " \\\n");
	if (index + 1 == hooks->len || !share_command(step, hooks->items[index + 1]))
		buf_puts(out, "  " HELM_HOOK "-\n");
}

void adopted_hook(struct plan *plan)
{
	const step_list *hooks = plan_steps_for(plan, FINDING_ADOPTED_HOOK, step_is_former_hook);
	struct buf commands = { 0 };

	for (size_t i = 0; i < hooks->len; i++)
		add_hook(plan, &commands, hooks, i);
	if (hooks->len)
		PLAN_REPORT(plan, FINDING_ADOPTED_HOOK, .harm = HARM_POSSIBLE,
			    .at = hooks->items[0]->resource->at,
			    .remedy = { BY_COMMANDS(arena_take(&plan->arena, &commands)) },
			    .text = "a hook that Helm itself created keeps helm.sh/hook, "
				    "and Argo CD then never compares it");
}
