#include "plan/activity.h"

#include "plan/earliest.h"

enum { MOST_MOUNTED = 32, MOST_SCRIPTS = 4, MOST_NAMED = 32 };

/* ServiceAccounts of one name are taken for one, whatever their namespaces. */
struct account {
	unsigned any_name;
	token_list named;
};

struct reader {
	struct plan *plan;
	struct earliest sources; /* roles, and what holds scripts */
	struct table account_indices;
	VEC(struct account) accounts;
};

static bool has_activity(const struct step *step)
{
	return step->resource->is_task && step->resource->pod;
}

static bool is_source(const struct step *step)
{
	const struct details *details = step->resource->details;

	return details->scripts.len || details->rights.any_name || details->rights.named.len;
}

static struct account *account_named(const struct reader *reader, const char *name)
{
	uint32_t index = table_get(&reader->account_indices, text_key(str_of(name)));

	return index < reader->accounts.len ? &reader->accounts.items[index] : NULL;
}

static void add_account(struct reader *reader, const char *name)
{
	if (account_named(reader, name))
		return;
	*table_slot(&reader->account_indices, text_key(str_of(name))) =
		(uint32_t)reader->accounts.len;
	VEC_PUSH(&reader->accounts, (struct account){ 0 });
}

static void grant(struct account *account, struct rights rights)
{
	account->any_name |= rights.any_name;
	if (account->named.len < MOST_NAMED)
		tokens_add_set(&account->named, rights.named);
}

static struct rights rights_of_binding(const struct reader *reader, const struct step *binding)
{
	VEC_EACH(link, &binding->resource->links) {
		if (link->type != LINK_NEEDS)
			continue;

		const struct step *role = earliest_target(&reader->sources, link, binding);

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

	VEC_EACH(link, &binding->resource->links) {
		struct account *account =
			link->type == LINK_GRANTS ? account_named(reader, link->name) : NULL;

		if (account)
			grant(account, rights);
	}
}

static void merge_sets(struct token_set *set, struct token_set more, struct arena *arena)
{
	token_list all = { 0 };

	if (!more.len)
		return;
	tokens_add_set(&all, *set);
	tokens_add_set(&all, more);
	*set = tokens_keep(&all, SIZE_MAX, arena);
}

/* A script counts if the task names it, or if it is the only one in what the task mounts. */
static void add_scripts(const struct reader *reader, const struct step *task,
			struct commands *commands)
{
	struct arena *arena = &reader->plan->arena;
	size_t mounted = 0, added = 0;

	VEC_EACH(link, &task->resource->links) {
		const struct step *source = link->type == LINK_NEEDS
						    ? earliest_target(&reader->sources, link, task)
						    : NULL;

		if (!source || ++mounted > MOST_MOUNTED)
			continue;
		VEC_EACH(script, &source->resource->details->scripts) {
			if ((source->resource->details->scripts.len > 1 &&
			     !tokens_contain(commands->tokens, script->name)) ||
			    ++added > MOST_SCRIPTS)
				continue;
			commands->signs |= script->commands.signs;
			merge_sets(&commands->tokens, script->commands.tokens, arena);
			merge_sets(&commands->targets, script->commands.targets, arena);
			merge_sets(&commands->written, script->commands.written, arena);
		}
	}
}

static void read_task(const struct reader *reader, struct step *task)
{
	struct activity activity = { .commands = task->resource->pod->commands };
	struct account own = { 0 };

	add_scripts(reader, task, &activity.commands);
	VEC_EACH(link, &task->resource->links) {
		const struct account *account = link_needs(link, &KIND_SERVICE_ACCOUNT)
							? account_named(reader, link->name)
							: NULL;

		if (account)
			grant(&own,
			      (struct rights){ account->any_name,
					       { account->named.items, account->named.len } });
	}
	activity.rights = (struct rights){ own.any_name, tokens_keep(&own.named, MOST_NAMED,
								     &reader->plan->arena) };
	task->activity = arena_copy(&reader->plan->arena, &activity, sizeof(activity));
}

void activities_read(struct plan *plan)
{
	struct reader reader = { plan, .sources = earliest_of_objects(plan, is_source) };

	VEC_EACH(step, &plan->steps)
		VEC_EACH(link, &(*step)->resource->links)
			if (has_activity(*step) && link_needs(link, &KIND_SERVICE_ACCOUNT))
				add_account(&reader, link->name);
	VEC_EACH(step, &plan->steps)
		if (step_is(*step, KIND_ROLE_BINDING) || step_is(*step, KIND_CLUSTER_ROLE_BINDING))
			read_binding(&reader, *step);
	VEC_EACH(step, &plan->steps)
		if (has_activity(*step))
			read_task(&reader, *step);
	VEC_EACH(account, &reader.accounts)
		free(account->named.items);
	free(reader.accounts.items);
	table_free(&reader.account_indices);
	earliest_free(&reader.sources);
}

bool activity_shows(const struct step *step, unsigned signs)
{
	return step->activity && step->activity->commands.signs & signs;
}
