/* A webhook that fails closed refuses what it guards until its pods run and it has its caBundle. */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/backends.h"
#include "plan/definitions.h"
#include "plan/earliest.h"

#include <ctype.h>

/* From when a kind is guarded, and the step after which its webhook answers. */
struct guard {
	const struct step *configuration, *ready_after;
};

struct guards {
	struct plan *plan;
	struct earliest services;
	struct backends backends;
	struct table patchers, by_key; /* step indices and guards, both by token */
	VEC(struct guard) all;
};

static bool has_webhooks(const struct step *step)
{
	return step_is_applied(step) && step->resource->details->webhooks.len;
}

static bool is_service(const struct step *step)
{
	return step_is_applied(step) && step_is(step, KIND_SERVICE);
}

/* The first task at or after wave 0 that names something is taken to give it its caBundle. */
static void index_patchers(struct guards *guards)
{
	step_list tasks = plan_steps(guards->plan, step_is_running_task);

	VEC_EACH(task, &tasks) {
		if (sync_position_compare((*task)->place.at, SYNC_WAVE(0)) < 0)
			continue;
		VEC_EACH(name, &(*task)->activity->commands.tokens) {
			uint32_t *first = table_slot(&guards->patchers, number_key(*name));

			*first = *first == TABLE_NONE ? (*task)->index : *first;
		}
	}
	free(tasks.items);
}

static const struct step *ready_after(struct guards *guards, const struct step *configuration,
				      const struct webhook *webhook)
{
	struct link link = { &KIND_SERVICE, webhook->service, webhook->namespace, LINK_SERVED_BY };
	const struct step *service = earliest_target(&guards->services, &link, configuration);
	const struct step *workload = service ? backends_find(&guards->backends, service) : NULL;
	uint32_t patcher =
		table_get(&guards->patchers, name_token_key(configuration->resource->name));
	const struct step *task = patcher == TABLE_NONE || webhook->has_ca_bundle
					  ? NULL
					  : guards->plan->steps.items[patcher];

	return task && (!workload || step_precedes(workload, task)) ? task : workload;
}

static void add_guard(struct guards *guards, uint64_t key, struct guard guard)
{
	uint32_t *index = table_slot(&guards->by_key, number_key(key));

	if (*index >= guards->all.len) {
		*index = (uint32_t)guards->all.len;
		VEC_PUSH(&guards->all, guard);
	} else if (step_precedes(guards->all.items[*index].ready_after, guard.ready_after)) {
		guards->all.items[*index] = guard;
	}
}

static void add_guards(struct guards *guards, const struct step *configuration)
{
	VEC_EACH(webhook, &configuration->resource->details->webhooks) {
		struct guard guard = { configuration,
				       webhook->fails_closed && webhook->service
					       ? ready_after(guards, configuration, webhook)
					       : NULL };

		VEC_EACH(key, &webhook->guarded)
			if (guard.ready_after)
				add_guard(guards, *key, guard);
	}
}

static void add_plural(struct buf *out, const char *kind)
{
	for (; *kind; kind++)
		buf_putc(out, (char)tolower((unsigned char)*kind));
	if (str_ends(buf_str(out), "y") && !str_ends(buf_str(out), "ay")) {
		out->len--;
		buf_putc(out, 'i');
	}
	buf_puts(out, str_ends(buf_str(out), "s") || str_ends(buf_str(out), "i") ? "es" : "s");
}

static const struct guard *guard_of(const struct guards *guards, const struct details *definition,
				    struct kind kind)
{
	const struct guard *found = NULL;
	struct buf plural = { 0 };

	if (definition && definition->plural)
		buf_puts(&plural, definition->plural);
	else
		add_plural(&plural, kind.name);

	uint64_t keys[] = { token_of_pair(str_of(kind.group), buf_str(&plural)),
			    token_of_pair(str_of(kind.group), str_of("*")),
			    token_of_pair(str_of("*"), buf_str(&plural)),
			    token_of_pair(str_of("*"), str_of("*")) };

	ARRAY_EACH(key, keys) {
		uint32_t index = table_get(&guards->by_key, number_key(*key));

		if (index < guards->all.len &&
		    (!found ||
		     step_precedes(found->ready_after, guards->all.items[index].ready_after)))
			found = &guards->all.items[index];
	}
	buf_free(&plural);
	return found;
}

/* Within a wave, Kubernetes' own kinds are applied before any webhook is. */
static bool is_refused(const struct step *step, const struct guard *guard)
{
	if (step_precedes(guard->ready_after, step) || step_precedes(step, guard->configuration) ||
	    kind_is_webhook_configuration(step->resource->kind))
		return false;
	return !kind_is_built_in(step->resource->kind) || step_precedes(guard->configuration, step);
}

static void delay_guarded(struct plan *plan, const struct guards *guards)
{
	const struct step **first_users = plan_first_users(plan, step_runs_pods);
	struct table definitions = definitions_index(plan);

	VEC_EACH(each, &plan->steps) {
		struct step *step = *each;
		const struct guard *guard =
			guard_of(guards, definitions_find(plan, &definitions, step->resource->kind),
				 step->resource->kind);

		if (!guard || !step_is_applied(step) || !is_refused(step, guard))
			continue;

		const struct step *user = first_users[step->index];
		struct sync_position to = { guard->ready_after->place.at.phase,
					    guard->ready_after->place.at.wave + 1 };
		struct fault fault = { FINDING_WEBHOOK_NOT_READY,
				       step,
				       guard->ready_after,
				       .number = to.wave,
				       .detail = guard->configuration->resource->name,
				       .text = "the webhook {detail} can refuse it until {other} "
					       "is ready, which fails the sync",
				       .corrected = "it moves to wave {number}, since the webhook "
						    "{detail} waits for {other}" };

		if (step->resource->pod || (user && !step_precedes(guard->ready_after, user)))
			plan_report(plan, fault);
		else
			plan_move(plan, fault, to);
	}
	table_free(&definitions);
	free(first_users);
}

void delay_for_webhooks(struct plan *plan)
{
	step_list configurations = plan_steps_for(plan, FINDING_WEBHOOK_NOT_READY, has_webhooks);

	if (!configurations.len)
		return;

	struct guards guards = { plan, earliest_of_objects(plan, is_service),
				 .backends = { .plan = plan } };

	index_patchers(&guards);
	VEC_EACH(configuration, &configurations)
		add_guards(&guards, *configuration);
	if (guards.all.len)
		delay_guarded(plan, &guards);
	earliest_free(&guards.services);
	backends_free(&guards.backends);
	table_free(&guards.patchers);
	table_free(&guards.by_key);
	free(guards.all.items);
	free(configurations.items);
}
