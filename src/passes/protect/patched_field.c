/* Self-heal runs no Job. So what a Job writes over the manifests' own value does not last. */
#include "k8s/details.h"
#include "passes/passes.h"
#include "plan/hold.h"

enum { MOST_WRITERS = 16 };

/* How well it is shown that a Job writes to an object. */
enum proof { NO_PROOF, ONLY_NAMED, WRITTEN };

struct write {
	const struct step *job; /* the one to name */
	step_list *jobs;	/* all that write it */
	enum proof proof;
	unsigned events; /* on which any Job writes it */
};

static enum writable right_to_write(const struct step *object)
{
	if (object->resource->details->webhooks.len)
		return WRITES_WEBHOOKS;
	return step_is(object, KIND_SECRET) ? WRITES_SECRETS : WRITES_CONFIG_MAPS;
}

static bool sets_a_value(const struct step *step)
{
	return step_is_tracked(step) &&
	       (step->resource->has_data || step->resource->details->webhooks.len);
}

/* A Job's text gives only the token of a name. */
static struct key named_key(struct kind kind, uint64_t name)
{
	return key_numbered(kind_key(kind), name);
}

static bool is_closed_by(const struct webhook *webhook, const struct step *job)
{
	return webhook->ignores_failure && activity_shows(job, SIGN_CLOSES_WEBHOOK);
}

/* Argo CD leaves alone what the manifests do not set, such as a missing caBundle. */
static bool overwrites_webhook(const struct step *job, const struct step *object)
{
	VEC_EACH(webhook, &object->resource->details->webhooks)
		if (webhook->has_placeholder_ca || is_closed_by(webhook, job))
			return true;
	return false;
}

static enum proof proof_of(const struct step *job, const struct step *object, uint64_t name)
{
	const struct activity *activity = job->activity;
	enum writable right = right_to_write(object);
	bool role_names_it = tokens_contain(activity->rights.named, rights_token(right, name));

	if (!role_names_it && !(activity->rights.any_name & right))
		return NO_PROOF;
	if (right == WRITES_WEBHOOKS && !overwrites_webhook(job, object))
		return NO_PROOF;
	if (tokens_contain(activity->commands.written, rights_token(right, name)))
		return WRITTEN;
	if (activity_shows(job, SIGN_CALLS_API)) /* Its commands would show a write. */
		return NO_PROOF;
	/* A generated value is no placeholder, and as a hook it would be lost on each sync. */
	if (object->resource->evidence->looks_generated)
		return NO_PROOF;
	if (role_names_it)
		return WRITTEN;
	if (step_needs_token(job, &object->resource->kind, name)) /* It names it to read it. */
		return NO_PROOF;
	return right == WRITES_WEBHOOKS ? WRITTEN : ONLY_NAMED;
}

/* Of a pair of certificate Jobs, the first makes the Secret and the second patches the webhook. */
static bool is_likelier_writer(const struct step *job, const struct step *other,
			       const struct step *object)
{
	bool closes = activity_shows(job, SIGN_CLOSES_WEBHOOK);

	if (right_to_write(object) != WRITES_WEBHOOKS)
		return step_compare(job, other) < 0;
	return closes == activity_shows(other, SIGN_CLOSES_WEBHOOK) ? step_compare(job, other) > 0
								    : closes;
}

static void note(struct plan *plan, struct write *write, const struct step *job,
		 const struct step *object, enum proof proof)
{
	if (proof == NO_PROOF)
		return;
	if (!write->jobs)
		write->jobs = plan_vector(plan);
	if (write->jobs->len < MOST_WRITERS)
		VEC_PUSH(write->jobs, job);
	write->events |= step_was_helm_hook(job) ? job->hook.events : HELM_SYNC_EVENTS;
	if (proof > write->proof ||
	    (proof == write->proof && is_likelier_writer(job, write->job, object))) {
		write->job = job;
		write->proof = proof;
	}
}

static void find_writes(struct plan *plan, const struct earliest *objects, const struct step *job,
			struct write *writes)
{
	static const struct kind *const kinds[] = { &KIND_SECRET, &KIND_CONFIG_MAP,
						    &KIND_MUTATING_WEBHOOKS,
						    &KIND_VALIDATING_WEBHOOKS };

	VEC_EACH(name, &job->activity->commands.tokens) {
		ARRAY_EACH(kind, kinds) {
			const struct step *object =
				earliest_find(objects, named_key(**kind, *name), job);

			if (object)
				note(plan, &writes[object->index], job, object,
				     proof_of(job, object, *name));
		}
	}
}

static bool is_named_by(const struct data_key *key, const step_list *jobs)
{
	EACH_IN(job, jobs)
		if (tokens_have(job->activity->commands.keys, key->name) ||
		    tokens_have(job->activity->commands.tokens, key->name))
			return true;
	return false;
}

static bool is_closed_by_any(const struct webhook *webhook, const step_list *jobs)
{
	EACH_IN(job, jobs)
		if (is_closed_by(webhook, job))
			return true;
	return false;
}

/* The keys that the Job names, or else the empty ones. Any other may be a setting. */
static struct remedy ignore_written_keys(struct plan *plan, const struct step *object,
					 const step_list *jobs)
{
	const data_keys *keys = &object->resource->evidence->keys;
	struct buf paths = { 0 };
	bool has_named = false, has_empty = false;

	VEC_EACH(key, keys) {
		has_named |= is_named_by(key, jobs);
		has_empty |= key->is_empty;
	}
	VEC_EACH(key, keys)
		if (has_named ? is_named_by(key, jobs) : key->is_empty || !has_empty)
			data_key_add_paths(&paths, str_of(key->field), str_of(key->name));

	struct remedy remedy = { BY_IGNORING_FIELDS(arena_take(&plan->arena, &paths)) };

	remedy.is_optional = !has_named && !has_empty && keys->len > 1;
	if (remedy.is_optional)
		remedy.help = "add this to the Application, with only the keys that the Job writes";
	return remedy;
}

static struct remedy ignore_written_fields(struct plan *plan, const struct step *object,
					   const step_list *jobs)
{
	const struct details *details = object->resource->details;
	struct buf fields = { 0 };

	if (!details->webhooks.len)
		return ignore_written_keys(plan, object, jobs);
	VEC_EACH(webhook, &details->webhooks) {
		if (webhook->has_placeholder_ca)
			buf_join_printf(&fields, "\n", "%s/clientConfig/caBundle", webhook->path);
		if (is_closed_by_any(webhook, jobs))
			buf_join_printf(&fields, "\n", "%s/failurePolicy", webhook->path);
	}
	return (struct remedy){ BY_IGNORING_FIELDS(arena_take(&plan->arena, &fields)) };
}

/*
 * A hook starts from its placeholder on every sync, so the Job must then run too. Whoever asks for
 * detect wants an install Job to run once, and has the Application keep what it wrote.
 */
static bool can_be_filled_anew(struct plan *plan, struct write write)
{
	if (plan->options.operation == OPERATION_DETECT && !(write.events & ON_UPGRADE))
		return hold_obstacle(plan, write.job, write.job->hook.events);
	return step_is_applied(write.job);
}

static void protect(struct plan *plan, const struct step *object, struct write write)
{
	struct fault fault = { FINDING_PATCHED_FIELD, object, write.job,
			       .remedy = ignore_written_fields(plan, object, write.jobs),
			       .manager = FIELDS_OF_OTHERS };

	plan_note_written_by_job(object);
	fault.corrected = plan_say(
		plan, "it stays a hook, because %s/%s writes to it, which self-heal would undo",
		STEP_ARG(write.job));
	if (write.proof == WRITTEN) {
		fault.text = plan_say(
			plan, "%s/%s writes to it, and self-heal then restores the chart's value",
			STEP_ARG(write.job));
	} else {
		fault.harm = HARM_POSSIBLE;
		fault.text = plan_say(
			plan,
			"%s/%s may write to it, and self-heal would then restore the chart's value",
			STEP_ARG(write.job));
	}
	if (object->hook.role != ROLE_LASTING || !can_be_filled_anew(plan, write)) {
		plan_report(plan, fault);
		return;
	}
	if (!plan_make_hook(plan, fault))
		return;
	if (!(write.events & ON_UPGRADE))
		EACH_IN(job, write.jobs)
			plan_note_refills_hook(job);
	/* Its kubectl apply would remove all that a client-side apply has set and it lacks. */
	if (activity_shows(write.job, SIGN_APPLIES) &&
	    !step_sets_option(object, "ServerSideApply="))
		plan_add_edit(plan, object, SYNC_OPTION("ServerSideApply=true"));
}

/* A Job that the operation leaves out has run before. */
static bool runs_at_some_time(const struct step *step)
{
	return step->activity && step->hook.role != ROLE_IDLE &&
	       rules_hooks(step->rules) != HOOKS_DROP;
}

void patched_field(struct plan *plan)
{
	struct write *writes = PLAN_BY_STEP(plan, struct write);
	struct earliest *objects = plan_index(plan);

	ALL_STEPS(step, plan)
		if (sets_a_value(step))
			earliest_add(objects,
				     named_key(step->resource->kind,
					       token_of_name(step->resource->name)),
				     step);
	if (!objects->indices->len)
		return;
	ALL_STEPS(job, plan)
		if (runs_at_some_time(job))
			find_writes(plan, objects, job, writes);
	ALL_STEPS(step, plan)
		if (writes[step->index].proof)
			protect(plan, step, writes[step->index]);
}
