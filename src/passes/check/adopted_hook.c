/* A sync removes only the annotations that an earlier sync wrote, and so never Helm's own. */
#include "base/escape.h"
#include "passes/passes.h"

static void add_command(struct plan *plan, struct buf *out, const struct step *step)
{
	struct kind kind = step->resource->kind;

	buf_puts(out, "kubectl annotate ");
	if (*step->namespace) {
		buf_puts(out, "-n ");
		escape_shell(out, str_of(step->namespace));
		buf_putc(out, ' ');
	}
	if (*kind.name == '-')
		buf_puts(out, "-- ");
	escape_shell(out, str_of(plan_say(plan, "%s%s%s/%s", kind.name, *kind.group ? "." : "",
					  kind.group, step->resource->name)));
	buf_puts(out, " " HELM_HOOK "-\n");
}

void adopted_hook(struct plan *plan)
{
	const step_list *hooks = plan_steps_for(plan, FINDING_ADOPTED_HOOK, step_is_former_hook);
	struct buf commands = { 0 };

	EACH_IN(hook, hooks)
		add_command(plan, &commands, hook);
	if (hooks->len)
		PLAN_REPORT(plan, FINDING_ADOPTED_HOOK, .harm = HARM_POSSIBLE,
			    .at = hooks->items[0]->resource->at,
			    .remedy = { BY_COMMANDS(arena_take(&plan->arena, &commands)) },
			    .text = "a hook that Helm itself created keeps helm.sh/hook, "
				    "and Argo CD then never compares it");
}
