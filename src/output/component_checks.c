#include "output/component_checks.h"

#include "base/file.h"
#include "output/file_names.h"
#include "release/reader.h"
#include "yaml/scalar.h"

#define OTHER_ROUTE "or use hook2wave's Helm wrapper or --output-dir, which need no Kustomize"

const char *component_namespace_of(const struct step *step)
{
	return *step->namespace ? step->resource->namespace : NULL;
}

static bool check_one(const struct step *step, struct table *objects, struct table *names,
		      struct failure *failure)
{
	const struct resource *resource = step->resource;
	struct key name = object_key(resource->kind, resource->name);
	uint32_t *namespaces = table_slot(names, name), mine = component_namespace_of(step) != NULL;
	bool is_ambiguous = *namespaces != TABLE_NONE && *namespaces != mine;

	*namespaces = mine;
	if (resource->has_generated_name || !*resource->name)
		return FAIL(failure, resource->at,
			    "Kustomize cannot load a resource without a name; give it one in the "
			    "chart's values, " OTHER_ROUTE);
	if (!table_add(objects, step_identity(step, resource->name)))
		return FAIL(failure, resource->at,
			    "Kustomize cannot load %s/%s, which is rendered twice; turn one copy "
			    "off in the chart's values, " OTHER_ROUTE,
			    STEP_ARG(step));
	return !is_ambiguous || FAIL(failure, resource->at,
				     "a patch cannot tell this %s/%s from another, since only one "
				     "of them names its namespace; name both, " OTHER_ROUTE,
				     STEP_ARG(step));
}

/* An alias is checked where its anchor is. */
static bool check_keys(struct yaml node, struct failure *failure)
{
	struct table seen = { 0 };
	bool ok = true;

	if (yaml_node(node)->kind == YAML_ALIAS)
		return true;
	YAML_EACH_ITEM(item, node)
		ok = ok && check_keys(item, failure);
	YAML_EACH_KEY(key, node)
		ok = ok &&
		     (table_add(&seen, text_key(yaml_text(key))) ||
		      FAIL(failure, yaml_position(key),
			   "Kustomize cannot load a mapping that has this key twice; set it only "
			   "once in the chart's values, " OTHER_ROUTE)) &&
		     check_keys(yaml_value_of(key), failure);
	table_free(&seen);
	return ok;
}

bool component_check_loadable(struct release *release, struct failure *failure)
{
	const struct plan *plan = &release->plan;
	struct step_reader reader = { .release = release };
	struct table objects = { 0 }, names = { 0 };
	struct yaml node;
	bool ok = !plan->strays.len ||
		  FAIL(failure, plan->strays.items[0],
		       "Kustomize cannot load this document, which is not a Kubernetes resource");

	for (size_t i = 0; ok && i < plan->input_count; i++)
		ok = check_one(plan->steps.items[i], &objects, &names, failure) &&
		     step_reader_read(&reader, plan->steps.items[i], &node, failure) &&
		     check_keys(node, failure);
	step_reader_free(&reader);
	table_free(&objects);
	table_free(&names);
	return ok;
}

/* 2 if a kustomization converts hooks, 1 if it only makes other changes, and else 0. */
static int work_of(struct str text)
{
	if (str_contains(text, "{op: remove, path: \"/metadata/annotations/helm.sh~1hook\"}"))
		return 2;
	return str_contains(text, "\nreplacements:");
}

bool component_check_replacement(const char *folder, struct str text, struct arena *arena,
				 struct failure *failure)
{
	const char *path = arena_printf(arena, "%s/" KUSTOMIZATION_NAME, folder);
	struct buf old = { 0 };
	bool loses_work = file_read_path(path, &old) && work_of(buf_str(&old)) > work_of(text);

	buf_free(&old);
	return !loses_work ||
	       FAIL(failure, (struct position){ path, 0, 0 },
		    "the render needs none of this Component's conversions, as if it had been "
		    "built with it, so they would all be lost. Give patches the chart's own "
		    "render; or, if the chart has dropped its hooks, pass --allow-empty");
}
