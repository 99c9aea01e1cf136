#include "plan/classify.h"

#include "plan/writable.h"

bool classify_weight(const char *text, int64_t *weight)
{
	*weight = 0;

	bool is_number = str_to_int(str_of(text), weight);

	if (*weight > LARGEST_WEIGHT)
		*weight = LARGEST_WEIGHT;
	if (*weight < -LARGEST_WEIGHT)
		*weight = -LARGEST_WEIGHT;
	return is_number;
}

/* Helm never deletes a hook CRD. Argo CD would, with all of its objects. */
static bool is_deleted_after_use(const struct resource *resource, struct hook hook)
{
	return hook.policies & ON_SUCCESS && !kind_equal(resource->kind, KIND_CRD);
}

static enum role role_of(const struct resource *resource, struct hook hook)
{
	const char *argo = resource_value(resource, ARGO_HOOK);

	if (hook_is_idle(resource_value(resource, HELM_HOOK), argo))
		return ROLE_IDLE;
	if (argo && *argo)
		return ROLE_ARGO_HOOK;
	if (!(hook.events & HELM_SYNC_EVENTS))
		return ROLE_ORDINARY;
	if (resource->is_task)
		return ROLE_TASK;
	/* Without a name of its own, only a hook can be applied. */
	if (resource->has_generated_name)
		return ROLE_HELPER;
	return is_deleted_after_use(resource, hook) ? ROLE_HELPER : ROLE_LASTING;
}

struct hook classify_hook(const struct resource *resource)
{
	const char *argo = resource_value(resource, ARGO_HOOK);
	const char *held_for = resource_value(resource, HELD_FOR);
	unsigned policies =
		keywords_read(helm_policies, resource_value(resource, HELM_DELETE_POLICY), true) |
		keywords_read(argo_policies, resource_value(resource, ARGO_DELETE_POLICY), false);
	struct hook hook = { .policies = (uint8_t)policies };

	hook.events =
		(uint16_t)keywords_read(helm_events, resource_value(resource, HELM_HOOK), true);
	if (argo && *argo)
		hook.events |= (uint16_t)keywords_read(argo_events, argo, false);
	hook.role = role_of(resource, hook);
	if (hook.role == ROLE_ARGO_HOOK && held_for)
		hook.events |= same_text(held_for, "install") ? PRE_INSTALL : PRE_UPGRADE;
	if (!classify_weight(resource_value(resource, ARGO_WAVE), &hook.weight))
		classify_weight(resource_value(resource, HELM_HOOK_WEIGHT), &hook.weight);
	return hook;
}

void classify_place_as_is(const struct step *step)
{
	const char *helm = resource_value(step->resource, HELM_HOOK);
	const char *argo = resource_value(step->resource, ARGO_HOOK);

	writable(step)->place =
		(struct placement){ .at = { argo_phase(helm, argo), step->hook.weight },
				    .is_hook = argo_is_hook(helm, argo),
				    .is_fixed = argo_is_hook(helm, argo),
				    .pulls_dependencies = step_was_helm_hook(step),
				    .is_held = step->hook.role == ROLE_ARGO_HOOK &&
					       resource_value(step->resource, HELD_FOR) };
}

bool classify_is_mirrored(const struct step *step)
{
	const struct resource *resource = step->resource;

	if (step->hook.role != ROLE_ARGO_HOOK || !(step->hook.events & HELM_SYNC_EVENTS))
		return false;
	if (resource->is_task || resource->has_generated_name ||
	    is_deleted_after_use(resource, step->hook))
		return false;
	return resource_value(resource, ARGO_WAVE) &&
	       str_starts(str_of(resource_value(resource, ARGO_HOOK)), "Sync") &&
	       str_starts(str_of(resource_value(resource, ARGO_DELETE_POLICY)),
			  "BeforeHookCreation");
}
