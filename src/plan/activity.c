#include "plan/activity.h"
#include "k8s/details.h"

#include "plan/scratch.h"
#include "plan/writable.h"

enum { MOST_MOUNTED = 32, MOST_SCRIPTS = 4, MOST_NAMED = 32 };

/* ServiceAccounts of one name are taken for one, whatever their namespaces. */
struct account {
	unsigned any_name;
	token_list *named;
};

struct reader {
	struct plan *plan;
	struct earliest *sources; /* roles, and what holds scripts */
	struct table *account_indices;
	VEC(struct account) *accounts;
};

static bool has_activity(const struct step *step)
{
	return step->resource->is_task && step->resource->pod;
}

static bool is_source(const struct step *step)
{
	const struct rights *rights = &step->resource->details->rights;
	const struct evidence *evidence = step->resource->evidence;

	return evidence->scripts.len || evidence->crd_groups.len || rights->any_name ||
	       rights->named.len;
}

static struct account *account_named(const struct reader *reader, const char *name)
{
	uint32_t index = table_get(reader->account_indices, text_key(str_of(name)));

	return index < reader->accounts->len ? &reader->accounts->items[index] : NULL;
}

static void add_account(struct reader *reader, const char *name)
{
	uint32_t *index = table_slot(reader->account_indices, text_key(str_of(name)));

	if (*index != TABLE_NONE)
		return;
	*index = (uint32_t)reader->accounts->len;
	VEC_PUSH(reader->accounts, (struct account){ .named = plan_vector(reader->plan) });
}

static void grant(struct account *account, unsigned any_name, struct token_set named)
{
	account->any_name |= any_name;
	if (account->named->len < MOST_NAMED)
		tokens_add_set(account->named, named);
}

static struct rights rights_of_binding(const struct reader *reader, const struct step *binding)
{
	EACH_LINK(link, binding, LINK_NEEDS) {
		const struct step *role = earliest_target(reader->sources, link, binding);

		if (role)
			return role->resource->details->rights;
		if (spelling_find(str_of(link->name), CHOICES("cluster-admin", "admin", "edit")) >=
		    0)
			return (struct rights){ .any_name = WRITES_ANYTHING };
	}
	return (struct rights){ 0 };
}

static void read_binding(struct reader *reader, const struct step *binding)
{
	struct rights rights = rights_of_binding(reader, binding);

	EACH_LINK(link, binding, LINK_GRANTS) {
		struct account *account = account_named(reader, link->name);

		if (account)
			grant(account, rights.any_name, rights.named);
	}
}

static void add_script(struct activity *activity, const struct script *script, struct arena *arena)
{
	VEC(struct link) hosts = { 0 };

	commands_add_script(&activity->commands, &script->commands, arena);
	VEC_EACH(host, &activity->hosts)
		VEC_PUSH(&hosts, *host);
	VEC_EACH(host, &script->hosts)
		VEC_PUSH(&hosts, *host);
	ARENA_TAKE_VEC(arena, &activity->hosts, &hosts);
}

/* A script counts if the Job names it, or if it is the only one in what the Job mounts. */
static void add_scripts(const struct reader *reader, const struct step *job,
			struct activity *activity)
{
	size_t mounted = 0, added = 0;
	token_list groups = { 0 };

	EACH_LINK(link, job, LINK_NEEDS) {
		const struct step *source = earliest_target(reader->sources, link, job);

		if (!source || ++mounted > MOST_MOUNTED)
			continue;

		const struct evidence *held = source->resource->evidence;

		tokens_add_set(&groups, held->crd_groups);
		VEC_EACH(script, &held->scripts) {
			bool is_run = held->scripts.len == 1 ||
				      tokens_contain(activity->commands.tokens, script->name);

			if (is_run && ++added <= MOST_SCRIPTS)
				add_script(activity, script, &reader->plan->arena);
		}
	}
	activity->crd_groups = tokens_keep(&groups, SIZE_MAX, &reader->plan->arena);
}

static void read_job(const struct reader *reader, const struct step *job)
{
	struct arena *arena = &reader->plan->arena;
	struct activity activity = { job->resource->evidence->commands,
				     .hosts = job->resource->evidence->hosts };
	token_list named = { 0 };
	struct account own = { .named = &named };

	add_scripts(reader, job, &activity);
	EACH_LINK(link, job, LINK_NEEDS) {
		if (!link_needs(link, &KIND_SERVICE_ACCOUNT))
			continue;

		const struct account *account = account_named(reader, link->name);

		grant(&own, account->any_name,
		      (struct token_set){ account->named->items, account->named->len });
	}
	activity.rights = (struct rights){ own.any_name, tokens_keep(&named, MOST_NAMED, arena) };
	writable(job)->activity = arena_copy(arena, &activity, sizeof(activity));
}

static struct reader read_accounts(struct plan *plan, step_filter is_wanted)
{
	struct reader reader = { plan, plan_objects(plan, is_source), plan_table(plan),
				 plan_vector(plan) };

	ALL_STEPS(step, plan)
		EACH_LINK(link, step, LINK_NEEDS)
			if (is_wanted(step) && link_needs(link, &KIND_SERVICE_ACCOUNT))
				add_account(&reader, link->name);
	ALL_STEPS(step, plan)
		if (step->resource->row->content == CONTENT_SUBJECTS)
			read_binding(&reader, step);
	return reader;
}

void activities_read(struct plan *plan)
{
	struct reader reader = read_accounts(plan, has_activity);

	ALL_STEPS(step, plan)
		if (has_activity(step))
			read_job(&reader, step);
}

const struct table *activity_webhook_writers(struct plan *plan)
{
	struct reader reader = read_accounts(plan, step_runs_pods);
	struct table *writers = plan_table(plan);

	EACH_STEP(step, plan, step_runs_pods) {
		EACH_LINK(link, step, LINK_NEEDS) {
			if (!link_needs(link, &KIND_SERVICE_ACCOUNT))
				continue;

			const struct account *account = account_named(&reader, link->name);

			if (account->any_name & WRITES_WEBHOOKS &&
			    account->any_name != WRITES_ANYTHING)
				table_add(writers, number_key(step->index));
			for (size_t i = 0; i < account->named->len && i < MOST_NAMED; i++)
				table_add(writers, number_key(hash_mix(step->index,
								       account->named->items[i])));
		}
	}
	return writers;
}

bool activity_writes_webhooks(const struct table *writers, const struct step *workload,
			      const struct step *webhooks)
{
	uint64_t right = rights_token(WRITES_WEBHOOKS, token_of_name(webhooks->resource->name));

	return table_has(writers, number_key(workload->index)) ||
	       table_has(writers, number_key(hash_mix(workload->index, right)));
}

bool activity_shows(const struct step *step, unsigned signs)
{
	return step->activity && step->activity->commands.signs & signs;
}
