#include "output/folder_contents.h"

#include "base/file.h"
#include "output/file_names.h"
#include "release/inputs.h"

struct reading {
	struct arena *arena;
	const struct resource *resource;
};

static bool summarise(void *context, struct yaml root, struct failure *failure)
{
	struct reading *reading = context;
	struct summary_options options = { .arena = reading->arena };
	struct resource *resource = arena_alloc(reading->arena, sizeof(*resource));

	if (yaml_kind(root) != YAML_MAPPING)
		return true;
	if (!resource_read(root, NULL, options, resource, failure))
		return false;
	evidence_read(root, options, resource);
	reading->resource = resource;
	return true;
}

/* NULL if the file is missing or cannot be read, as after a merge conflict. */
static const struct resource *resource_in(const char *folder, const char *name, struct arena *arena)
{
	struct reading reading = { .arena = arena };
	struct failure failure = { 0 };
	bool ok = inputs_visit(file_path_from(arena, folder, name), name,
			       (struct visitor){ summarise, &reading }, &failure);

	buf_free(&failure.message);
	return ok ? reading.resource : NULL;
}

void folder_read_secrets(const char *folder, struct plan *plan)
{
	struct table taken = { 0 };

	EACH_IN(step, &plan->steps) {
		if (step_is_dropped(step) || !step_is(step, KIND_SECRET))
			continue;

		const struct resource *held = resource_in(
			folder, file_name_for(step, &taken, &plan->arena), &plan->arena);

		VEC_PUSH(&plan->in_folder, (struct counterpart){ step, held ? held->evidence->keys
									    : (data_keys){ 0 } });
	}
	table_free(&taken);
}

static bool may_hold_data(const struct resource *resource)
{
	return resource->row->loss || resource->has_secret_data ||
	       kind_equal(resource->kind, KIND_STATEFUL_SET);
}

/* Gates come and go with the Jobs, and are no part of the app. */
static size_t count_of_app(const char *folder, const text_list *names, struct arena *arena)
{
	size_t count = 0;

	VEC_EACH(name, names) {
		const struct resource *resource = resource_in(folder, *name, arena);

		count += !resource || !resource_value(resource, OWN_ROLE);
	}
	return count;
}

bool folder_check_removal(const char *folder, const text_list *names, const text_list *kept,
			  struct plan *plan, struct failure *failure)
{
	size_t removed = count_of_app(folder, names, &plan->arena);

	if (!removed)
		return true;

	size_t count = removed + count_of_app(folder, kept, &plan->arena);
	/* An empty release gets this far only if that is meant. */
	bool is_most = removed * 2 > count && plan_has_output(plan), loses_data = false;
	struct buf with_data = { 0 }, others = { 0 };

	VEC_EACH(name, names) {
		const struct resource *resource = resource_in(folder, *name, &plan->arena);

		if (!resource)
			buf_join_printf(&with_data, ", ", "%s (which cannot be read)", *name);
		else if (!resource_value(resource, OWN_ROLE))
			buf_join_printf(may_hold_data(resource) ? &with_data : &others, ", ",
					"%s/%s", resource->kind.name, resource->name);
	}
	loses_data = with_data.len;
	if (is_most && others.len)
		buf_join(&with_data, ", ", buf_str(&others));
	if (is_most || loses_data)
		failure_set(failure, (struct position){ folder, 0, 0 },
			    "this render would remove %s, which a sync then prunes: %s. Check the "
			    "render, or pass --allow-prune if this is meant",
			    is_most ? arena_printf(&plan->arena,
						   "%zu of the folder's %zu resources", removed,
						   count)
				    : "resources that hold data",
			    buf_text(&with_data));
	buf_free(&with_data);
	buf_free(&others);
	return !is_most && !loses_data;
}
