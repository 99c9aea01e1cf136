/* A webhook that fails closed refuses what it guards until its pods run and it has its caBundle. */
#include "evidence/guess.h"
#include "passes/passes.h"

/* From when a kind is guarded, and the step after which its webhook answers. */
struct guard {
	const struct step *configuration, *ready_after;
	const char *namespace; /* NULL for all */
};

struct guards {
	struct plan *plan;
	struct table *patchers, *by_key; /* indices of steps and of guards, both by token */
	VEC(struct guard) *all;
};

static bool has_webhooks(const struct step *step)
{
	return step_is_applied(step) && step->resource->details->webhooks.len;
}

static bool is_late_job(const struct step *step)
{
	return step_is_running_task(step) && !step_is_before(step, SYNC_WAVE(0));
}

/* The first Job at or after wave 0 that names something is taken to give it its caBundle. */
static struct table *index_patchers(struct plan *plan)
{
	struct table *patchers = plan_table(plan);

	EACH_STEP(job, plan, is_late_job) {
		VEC_EACH(name, &job->activity->commands.tokens) {
			uint32_t *first = table_slot(patchers, number_key(*name));

			if (*first == TABLE_NONE)
				*first = job->index;
		}
	}
	return patchers;
}

static const struct step *ready_after(const struct guards *guards, const struct step *configuration,
				      const struct webhook *webhook)
{
	struct plan *plan = guards->plan;
	const struct step *server = plan_webhook_server(plan, configuration, webhook);
	uint32_t patcher =
		table_get(guards->patchers, name_token_key(configuration->resource->name));

	if (webhook->has_ca_bundle)
		return server;
	return later_step(server, step_at(&plan->steps, patcher));
}

static void add_guard(struct guards *guards, uint64_t key, struct guard guard)
{
	uint32_t *index = table_slot(guards->by_key, number_key(key));

	if (*index == TABLE_NONE) {
		*index = (uint32_t)guards->all->len;
		VEC_PUSH(guards->all, guard);
	} else if (step_precedes(guards->all->items[*index].ready_after, guard.ready_after)) {
		guards->all->items[*index] = guard;
	}
}

static void add_guards(struct guards *guards, const struct step *configuration)
{
	VEC_EACH(webhook, &configuration->resource->details->webhooks) {
		if (!webhook->fails_closed || !webhook->service)
			continue;

		struct guard guard = { configuration, ready_after(guards, configuration, webhook),
				       webhook->picks_namespaces ? webhook->namespace : NULL };

		if (guard.ready_after)
			VEC_EACH(key, &webhook->guarded)
				add_guard(guards, *key, guard);
	}
}

/* Of those that take its kind, the one that is ready last. */
static const struct guard *guard_of(const struct guards *guards, const struct step *step)
{
	const struct step *definition = plan_definition_of(guards->plan, step);
	struct str group = str_of(step->resource->kind.group), any = str_of("*");
	const struct guard *found = NULL;
	struct str plural = str_of(definition ? definition->resource->details->plural : NULL);

	if (!plural.len)
		plural = str_of(guess_plural(step->resource, &guards->plan->arena));

	uint64_t keys[] = { token_of_pair(group, plural), token_of_pair(group, any),
			    token_of_pair(any, plural), token_of_pair(any, any) };

	ARRAY_EACH(key, keys) {
		uint32_t index = table_get(guards->by_key, number_key(*key));

		if (index == TABLE_NONE)
			continue;
		if (!found ||
		    step_precedes(found->ready_after, guards->all->items[index].ready_after))
			found = &guards->all->items[index];
	}
	return found;
}

static bool is_refused(const struct step *step, const struct guard *guard)
{
	if (step_precedes(guard->ready_after, step) || step_precedes(step, guard->configuration))
		return false;
	if (guard->namespace && *step->namespace && !same_text(guard->namespace, step->namespace))
		return false;
	if (step->resource->row->content == CONTENT_WEBHOOKS) /* No webhook is asked about these. */
		return false;
	/* Within a wave, Kubernetes' own kinds are applied before any webhook is. */
	return !step->resource->row->is_built_in || step_precedes(guard->configuration, step);
}

static void delay(struct plan *plan, const struct step *step, const struct guard *guard,
		  const struct step *user)
{
	const struct step *ready = guard->ready_after;
	const char *webhook = guard->configuration->resource->name;
	struct sync_position to = { ready->place.at.phase, ready->place.at.wave + 1 };
	struct fault fault = { FINDING_WEBHOOK_NOT_READY, step, ready,
			       .remedy = { BY_WAVE(to.wave) } };
	bool is_needed_earlier = user && !step_precedes(ready, user);

	/* A retry starts from the first wave, and so never reaches a later one. */
	fault.is_harmless = plan_app(plan)->retries && !step_precedes(step, ready);
	fault.text = plan_say(plan, "the webhook %s can refuse it until %s/%s is ready, which %s",
			      webhook, STEP_ARG(ready),
			      fault.is_harmless ? "takes the sync a retry" : "fails the sync");
	fault.corrected =
		plan_say(plan, "it moves to wave %lld, since the webhook %s waits for %s/%s",
			 to.wave, webhook, STEP_ARG(ready));
	if (step->resource->pod || is_needed_earlier)
		plan_report(plan, fault);
	else
		plan_move(plan, fault, to);
}

void webhook_not_ready(struct plan *plan)
{
	const step_list *configurations =
		plan_steps_for(plan, FINDING_WEBHOOK_NOT_READY, has_webhooks);

	if (!configurations->len)
		return;

	struct guards guards = { plan, index_patchers(plan), plan_table(plan), plan_vector(plan) };

	EACH_IN(configuration, configurations)
		add_guards(&guards, configuration);
	if (!guards.all->len)
		return;

	const struct step **first_users = plan_first_users(plan, step_runs_pods);

	ALL_STEPS(step, plan) {
		const struct guard *guard = guard_of(&guards, step);

		if (guard && step_is_applied(step) && is_refused(step, guard))
			delay(plan, step, guard, first_users[step->index]);
	}
}
