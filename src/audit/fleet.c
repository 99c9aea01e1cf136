#include "audit/fleet.h"

#include "app/root.h"
#include "base/limits.h"

static const char *kept(struct fleet *fleet, const char *text)
{
	return text ? arena_text(&fleet->arena, str_of(text)) : NULL;
}

static unsigned level_of_next(const struct fleet *fleet)
{
	return fleet->parent == NO_PARENT ? 0 : fleet->members.items[fleet->parent].level + 1;
}

/* The nearer to the inputs, the more it counts. */
static bool learn(struct fleet *fleet, const struct found *found, struct failure *failure)
{
	struct installation *installation = &fleet->installation;
	bool is_input = fleet->parent == NO_PARENT;
	const char *origin =
		arena_printf(&installation->arena, "%02u %s", level_of_next(fleet),
			     is_input ? "" : fleet->members.items[fleet->parent].found.name);
	const struct value *entries;

	if (!value_parse(found->json, found->at, &installation->arena, &entries, failure))
		return false;
	if (found->kind == FOUND_CLUSTER)
		fleet->has_new_clusters |= installation_learn(installation, &installation->clusters,
							      entries, origin) &&
					   fleet->has_used_clusters;
	else
		fleet->has_new_settings |= installation_learn(installation, &installation->settings,
							      entries, origin) &&
					   !is_input;
	return true;
}

/* An app may render itself with other settings, and that one again with a random value. */
static bool closes_cycle(const struct fleet *fleet, const struct found *found)
{
	unsigned count = 0;

	for (size_t index = fleet->parent; index != NO_PARENT;
	     index = fleet->members.items[index].parent)
		count += fleet->members.items[index].found.identity == found->identity;
	return count > 1;
}

/* What a cluster has of an app stands for all that Git has under its name. */
static bool is_new(struct fleet *fleet, const struct found *found)
{
	if (found->error || found->kind == FOUND_ROOT)
		return true;
	if (fleet->parent != NO_PARENT &&
	    (table_has(&fleet->seen, number_key(found->identity)) || closes_cycle(fleet, found)))
		return false;
	if (found->is_live && fleet->parent == NO_PARENT)
		table_add(&fleet->seen, number_key(found->identity));
	return table_add(&fleet->seen, number_key(found->digest));
}

static void enqueue(struct fleet *fleet, size_t index)
{
	const struct found *found = &fleet->members.items[index].found;
	enum urgency urgency = ANY_MEMBER;

	/* Only to save work: the sooner the settings are known, the less is done twice. */
	if (strstr(found->name, "argo") || found->kind != FOUND_APP)
		urgency = MAY_HOLD_SETTINGS;
	VEC_PUSH(&fleet->waiting[found->needs_clusters ? NEEDS_CLUSTERS : urgency], index);
}

static bool take(void *context, const struct found *found, struct failure *failure)
{
	struct fleet *fleet = context;
	struct member member = { *found, spool_size(&fleet->spool), fleet->parent,
				 level_of_next(fleet) };

	if (found->kind == FOUND_CLUSTER || found->kind == FOUND_SETTINGS)
		return learn(fleet, found, failure);
	if (!is_new(fleet, found))
		return true;
	if (member.level > LIMIT_APP_LEVELS)
		return FAIL(
			failure, NOWHERE,
			"the fleet exceeds the limit of %d levels of apps at \"%s\": does an app "
			"render itself under ever new names?",
			LIMIT_APP_LEVELS, found->name);
	if (fleet->members.len == LIMIT_APPS)
		return FAIL(failure, NOWHERE,
			    "the fleet exceeds the limit of %d apps and sets; audit it in parts",
			    LIMIT_APPS);
	member.found.name = kept(fleet, found->name);
	member.found.error = kept(fleet, found->error);
	member.found.at.file = kept(fleet, found->at.file);
	member.found.json.ptr = NULL;
	VEC_PUSH(&fleet->members, member);
	enqueue(fleet, fleet->members.len - 1);
	fleet->input_count += fleet->parent == NO_PARENT;
	return spool_spill(&fleet->spool, failure) &&
	       spool_append(&fleet->spool, found->json, failure);
}

struct finder fleet_finder(struct fleet *fleet, size_t parent)
{
	fleet->parent = parent;
	return (struct finder){ take, fleet };
}

bool fleet_add_input(struct fleet *fleet, const char *path, struct failure *failure)
{
	struct finder finder = fleet_finder(fleet, NO_PARENT);

	if (root_type_of(path, &fleet->arena))
		return take(fleet, &(struct found){ FOUND_ROOT, path, .json = str_of("") },
			    failure);
	return find_in_path(&finder, path, &fleet->arena, failure);
}

/* The newest goes first, so that a fleet without end soon reaches the limit on levels. */
bool fleet_next(struct fleet *fleet, bool is_idle, size_t *index)
{
	for (size_t urgency = 0; urgency < URGENCY_COUNT && !fleet->has_new_settings; urgency++) {
		/* Any render that is still being made may bring a cluster. */
		bool has_to_wait =
			urgency == NEEDS_CLUSTERS && !is_idle && !fleet->has_used_clusters;

		if (!fleet->waiting[urgency].len || has_to_wait)
			continue;
		fleet->has_used_clusters |= urgency == NEEDS_CLUSTERS;
		*index = fleet->waiting[urgency].items[--fleet->waiting[urgency].len];
		return true;
	}
	return false;
}

bool fleet_is_stale(const struct fleet *fleet)
{
	return fleet->has_new_settings || fleet->has_new_clusters;
}

bool fleet_restart(struct fleet *fleet, struct failure *failure)
{
	if (++fleet->restarts > LIMIT_APP_LEVELS)
		return FAIL(failure, NOWHERE,
			    "the fleet exceeds the limit of %d rounds, each of which has rendered "
			    "new clusters or settings",
			    LIMIT_APP_LEVELS);
	fleet->has_used_clusters = fleet->has_new_clusters = fleet->has_new_settings = false;
	fleet->members.len = fleet->input_count;
	fleet->parent = NO_PARENT;
	table_free(&fleet->seen);
	fleet->seen = (struct table){ 0 };
	ARRAY_EACH(list, fleet->waiting)
		list->len = 0;
	for (size_t index = 0; index < fleet->members.len; index++)
		if (is_new(fleet, &fleet->members.items[index].found))
			enqueue(fleet, index);
	return true;
}

const char *fleet_parent_name(const struct fleet *fleet, const struct member *member)
{
	return member->parent == NO_PARENT ? NULL : fleet->members.items[member->parent].found.name;
}

bool fleet_parse(const struct fleet *fleet, const struct member *member, struct buf *text,
		 struct yaml_doc *doc, struct failure *failure)
{
	*doc = (struct yaml_doc){ 0 };
	return spool_read(&fleet->spool, member->offset, member->found.json.len, text, failure) &&
	       yaml_parse(NULL, doc, buf_str(text), member->found.at, failure);
}

void fleet_free(struct fleet *fleet)
{
	ARRAY_EACH(list, fleet->waiting)
		free(list->items);
	free(fleet->members.items);
	table_free(&fleet->seen);
	spool_free(&fleet->spool);
	arena_free(&fleet->arena);
	arena_free(&fleet->installation.arena);
}
