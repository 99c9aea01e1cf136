/* A sync removes only the annotations that an earlier sync wrote, and so never Helm's own. */
#include "base/escape.h"
#include "passes/passes.h"

static bool is_former_hook(const struct step *step)
{
	return step_is_tracked(step) && step->hook.role == ROLE_LASTING;
}

static void add_command(struct buf *out, const struct step *step)
{
	struct kind kind = step->resource->kind;
	struct buf object = { 0 };

	buf_puts(out, "kubectl annotate ");
	if (*step->namespace) {
		buf_puts(out, "-n ");
		escape_shell(out, str_of(step->namespace));
		buf_putc(out, ' ');
	}
	buf_printf(&object, "%s%s%s/%s", kind.name, *kind.group ? "." : "", kind.group,
		   step->resource->name);
	buf_puts(out, *kind.name == '-' ? "-- " : "");
	escape_shell(out, buf_str(&object));
	buf_puts(out, " " HELM_HOOK "-\n");
	buf_free(&object);
}

void check_adopted_hooks(struct plan *plan)
{
	step_list hooks = plan_steps_for(plan, FINDING_ADOPTED_HOOK, is_former_hook);
	struct buf commands = { 0 };

	VEC_EACH(hook, &hooks)
		add_command(&commands, *hook);
	if (hooks.len)
		PLAN_REPORT(plan, FINDING_ADOPTED_HOOK, .harm = HARM_POSSIBLE,
			    .at = hooks.items[0]->resource->at,
			    .fields = arena_take(&plan->arena, &commands),
			    .text = "a former hook that Helm itself created keeps helm.sh/hook, "
				    "and Argo CD then never compares it");
	free(hooks.items);
}
