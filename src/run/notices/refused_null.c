/* The API server drops a null from what a client applies, but not from what it applies itself. */
#include "plan/lookup.h"
#include "release/reader.h"
#include "run/steps.h"
#include "yaml/scalar.h"

static struct yaml schema_of(struct yaml definition, const char *api_version)
{
	YAML_EACH_ITEM(version, yaml_dig(definition, "spec.versions"))
		if (str_is(yaml_text(yaml_get(version, "name")), strrchr(api_version, '/') + 1))
			return yaml_dig(version, "schema.openAPIV3Schema");
	return (struct yaml){ 0 };
}

/* Leaves the path of the first one in `path`. A default takes the place of a null. */
static bool has_refused_null(struct yaml node, struct yaml schema, struct buf *path,
			     struct arena *arena)
{
	size_t own = path->len, index = 0;

	if (yaml_kind(schema) != YAML_MAPPING)
		return false;
	if (yaml_type(node) == TYPE_NULL)
		return yaml_get(schema, "type").doc &&
		       !yaml_is_true(yaml_get(schema, "nullable")) &&
		       !yaml_get(schema, "default").doc;
	YAML_EACH_ITEM(item, node) {
		path->len = own;
		buf_printf(path, "[%zu]", index++);
		if (has_refused_null(item, yaml_get(schema, "items"), path, arena))
			return true;
	}
	YAML_EACH_KEY(key, node) {
		const char *name = arena_text(arena, yaml_text(key));
		struct yaml field = yaml_get(yaml_get(schema, "properties"), name);

		path->len = own;
		buf_join(path, ".", str_of(name));
		if (!field.doc)
			field = yaml_get(schema, "additionalProperties");
		if (!str_is_among(buf_str(path), "metadata status") &&
		    has_refused_null(yaml_value_of(key), field, path, arena))
			return true;
	}
	return false;
}

static void check(struct plan *plan, const struct step *step, struct yaml node,
		  struct yaml definition)
{
	struct arena arena = { 0 };
	struct buf path = { 0 };

	if (has_refused_null(node, schema_of(definition, step->resource->api_version), &path,
			     &arena))
		PLAN_REPORT(plan, FINDING_REFUSED_NULL, step,
			    .text = plan_say(plan,
					     "%s is null, which its CRD does not allow, so the API "
					     "server refuses a server-side apply or diff",
					     buf_text(&path)));
	buf_free(&path);
	arena_free(&arena);
}

static const struct step *definition_to_check(struct plan *plan, const struct step *step)
{
	if (step->index >= plan->input_count || !step_is_custom(step) ||
	    !strchr(step->resource->api_version, '/'))
		return NULL;
	if (!effective_sync_option(step, plan_app(plan), "ServerSideApply=true") &&
	    !app_settings_diffs_on_server(plan_app(plan), plan->options.config))
		return NULL;
	return plan_definition_of(plan, step);
}

bool refused_null(struct run *run, struct failure *failure)
{
	struct step_reader readers[] = { { .release = &run->release },
					 { .release = &run->release } };
	struct plan *plan = &run->release.plan;
	step_pairs pairs = { 0 };
	bool ok = true;

	if (!(plan->options.engine->bit & (FOR_ARGOCD | FOR_AS_IS)))
		return true;
	EACH_IN(step, &plan->steps) {
		const struct step *definition = definition_to_check(plan, step);

		if (definition)
			VEC_PUSH(&pairs,
				 step_pair_of(&run->release, step, &run->release, definition));
	}
	plan_end_pass(plan);
	step_pairs_sort(&pairs);
	VEC_EACH(pair, &pairs) {
		struct yaml node, definition;

		ok = ok && step_reader_read(&readers[0], pair->first, &node, failure) &&
		     step_reader_read(&readers[1], pair->second, &definition, failure);
		if (ok)
			check(plan, pair->first, node, definition);
	}
	ARRAY_EACH(reader, readers)
		step_reader_free(reader);
	free(pairs.items);
	return ok;
}
