/* Self-heal runs no task. So what a task writes over the manifests' own value does not last. */
#include "k8s/details.h"
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/earliest.h"

static const struct kind mutating = { "admissionregistration.k8s.io",
				      "MutatingWebhookConfiguration" };
static const struct kind validating = { "admissionregistration.k8s.io",
					"ValidatingWebhookConfiguration" };

static const struct target {
	const struct kind *kind;
	enum writable right;
} targets[] = { { &KIND_SECRET, WRITES_SECRETS },
		{ &KIND_CONFIG_MAP, WRITES_CONFIG_MAPS },
		{ &mutating, WRITES_WEBHOOKS },
		{ &validating, WRITES_WEBHOOKS } };

enum evidence { NO_EVIDENCE, NAMED, WRITTEN };

struct write {
	const struct step *task;
	enum evidence evidence;
	unsigned events; /* on which any task writes it */
};

static bool sets_a_value(const struct step *step)
{
	return step_is_tracked(step) &&
	       (step->resource->has_data || step->resource->details->webhooks.len);
}

/* A task's text gives only the token of a name. */
static struct key named_key(struct kind kind, uint64_t name)
{
	return key_numbered(kind_key(kind), name);
}

static bool mounts(const struct step *task, const struct step *object)
{
	VEC_EACH(link, &task->resource->links)
		if (link->type == LINK_NEEDS && step_is(object, *link->kind) &&
		    same_text(link->name, object->resource->name))
			return true;
	return false;
}

/* Argo CD leaves alone what the manifests do not set, such as a missing caBundle. */
static bool overwrites_webhook(const struct step *task, const struct step *object)
{
	VEC_EACH(webhook, &object->resource->details->webhooks)
		if (webhook->has_placeholder_ca ||
		    (webhook->ignores_failure && activity_shows(task, SIGN_CLOSES_WEBHOOK)))
			return true;
	return false;
}

/* Where kubectl shows the whole story, being named is not enough. */
static enum evidence evidence_of(const struct step *task, const struct step *object,
				 enum writable right, uint64_t name)
{
	const struct activity *activity = task->activity;
	bool by_name = tokens_contain(activity->rights.named, rights_token(right, name));

	if ((!by_name && !(activity->rights.any_name & right)) ||
	    (right == WRITES_WEBHOOKS && !overwrites_webhook(task, object)))
		return NO_EVIDENCE;
	if (tokens_contain(activity->commands.written, name))
		return WRITTEN;
	if (activity_shows(task, SIGN_CALLS_API) || (!by_name && mounts(task, object)))
		return NO_EVIDENCE;
	return by_name || right == WRITES_WEBHOOKS ? WRITTEN : NAMED;
}

static void note(struct write *write, const struct step *task, enum evidence evidence)
{
	if (evidence)
		write->events |= step_was_helm_hook(task) ? task->hook.events : HELM_SYNC_EVENTS;
	if (evidence > write->evidence ||
	    (evidence && evidence == write->evidence && step_compare(task, write->task) < 0))
		*write = (struct write){ task, evidence, write->events };
}

static void find_writes(const struct earliest *objects, const struct step *task,
			struct write *writes)
{
	VEC_EACH(name, &task->activity->commands.tokens) {
		ARRAY_EACH(target, targets) {
			const struct step *object =
				earliest_find(objects, named_key(*target->kind, *name), task);

			if (object)
				note(&writes[object->index], task,
				     evidence_of(task, object, target->right, *name));
		}
	}
}

static const char *written_fields(struct plan *plan, const struct step *object,
				  const struct step *task)
{
	const struct details *details = object->resource->details;
	struct buf fields = { 0 };

	if (!details->webhooks.len)
		return step_is(object, KIND_SECRET) ? SECRET_POINTERS : "/data";
	for (size_t i = 0; i < details->webhooks.len; i++) {
		if (details->webhooks.items[i].has_placeholder_ca)
			buf_printf(&fields, "%s/webhooks/%zu/clientConfig/caBundle",
				   fields.len ? "\n" : "", i);
		if (details->webhooks.items[i].ignores_failure &&
		    activity_shows(task, SIGN_CLOSES_WEBHOOK))
			buf_printf(&fields, "%s/webhooks/%zu/failurePolicy", fields.len ? "\n" : "",
				   i);
	}
	return arena_take(&plan->arena, &fields);
}

/* A hook starts from its placeholder on every sync, so the task must then run too. */
static bool is_always_filled(struct write write)
{
	if (write.task->place.is_held)
		return write.events & ON_INSTALL && write.events & ON_UPGRADE;
	return step_is_applied(write.task);
}

static void protect(struct plan *plan, struct step *object, struct write write)
{
	struct fault fault = {
		FINDING_PATCHED_FIELD,
		object,
		write.task,
		.fields = written_fields(plan, object, write.task),
		.text = "{other} writes to it, and self-heal then restores the chart's value",
		.corrected =
			"it stays a hook, because {other} writes to it, which self-heal would undo"
	};

	if (write.evidence == NAMED) {
		fault.harm = HARM_POSSIBLE;
		fault.text = "{other} may write to it, and self-heal would then restore the "
			     "chart's value";
	}

	if (object->hook.role == ROLE_LASTING && is_always_filled(write))
		plan_make_hook(plan, fault);
	else
		plan_report(plan, fault);
}

void keep_patched_hooks(struct plan *plan)
{
	struct write *writes = mem_alloc(plan->steps.len, sizeof(*writes));
	struct earliest objects = { .plan = plan };

	VEC_EACH(step, &plan->steps)
		if (sets_a_value(*step))
			earliest_add(&objects,
				     named_key((*step)->resource->kind,
					       token_hash(str_of((*step)->resource->name))),
				     *step);
	/* A task that the operation leaves out has run before. */
	VEC_EACH(task, &plan->steps)
		if (objects.steps.len && (*task)->activity && (*task)->hook.role != ROLE_IDLE &&
		    rules_hooks((*task)->rules) != HOOKS_DROP)
			find_writes(&objects, *task, writes);
	VEC_EACH(step, &plan->steps)
		if (writes[(*step)->index].evidence)
			protect(plan, *step, writes[(*step)->index]);
	earliest_free(&objects);
	free(writes);
}
