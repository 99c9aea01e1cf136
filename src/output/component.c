#include "output/component.h"

#include "base/escape.h"
#include "engines/changes.h"
#include "output/file_names.h"
#include "output/json_patch.h"
#include "release/reader.h"
#include "yaml/emit.h"

#define HEAD                                                                                       \
	"# Written by \"hook2wave patches\". Run that again whenever the chart or its values "     \
	"change.\n"                                                                                \
	"apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"

#define OTHER_ROUTE "or use hook2wave's Helm wrapper or --output-dir, which need no Kustomize"

struct component {
	struct release *release;
	const char *const *reasons;
	struct failure *failure;
	struct step_reader reader;
	bool *is_copied; /* by step */
	struct buf resources, patches, replacements;
};

static const char *namespace_of(const struct step *step)
{
	return *step->namespace ? step->resource->namespace : NULL;
}

static bool check_one(const struct step *step, struct table *objects, struct table *names,
		      struct failure *failure)
{
	const struct resource *resource = step->resource;
	struct key name = object_key(resource->kind, resource->name);
	uint32_t *namespaces = table_slot(names, name), mine = namespace_of(step) != NULL;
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

static bool check_loadable(const struct plan *plan, struct failure *failure)
{
	struct table objects = { 0 }, names = { 0 };
	bool ok = !plan->strays.len ||
		  FAIL(failure, plan->strays.items[0],
		       "Kustomize cannot load this document, which is not a Kubernetes resource");

	for (size_t i = 0; ok && i < plan->input_count; i++)
		ok = check_one(plan->steps.items[i], &objects, &names, failure);
	table_free(&objects);
	table_free(&names);
	return ok;
}

/* A patch's target is a regular expression, and an empty one fits anything. */
static void add_pattern(struct buf *out, struct str literal)
{
	struct buf pattern = { 0 };

	for (size_t at = 0; at < literal.len; at++) {
		if (is_any_of(literal.ptr[at], "\\.+*?()|[]{}^$"))
			buf_putc(&pattern, '\\');
		buf_putc(&pattern, literal.ptr[at]);
	}
	emit_string(out, pattern.len ? buf_str(&pattern) : str_of("^$"));
	buf_free(&pattern);
}

static void add_selector(struct buf *out, const struct step *step,
			 void (*add_value)(struct buf *, struct str))
{
	const struct label fields[] = { { "group", step->resource->kind.group },
					{ "kind", step->resource->kind.name },
					{ "name", step->resource->name },
					{ "namespace", namespace_of(step) } };

	ARRAY_EACH(field, fields) {
		if (!field->value)
			continue;
		buf_printf(out, "%s%s: ", field == fields ? "{" : ", ", field->key);
		add_value(out, str_of(field->value));
	}
	buf_puts(out, "}\n");
}

static void add_reason(struct buf *out, const struct component *component, const struct step *step)
{
	buf_puts(out, "  # ");
	escape_terminal(out, str_of(component->reasons[step->index]));
	buf_putc(out, '\n');
}

/* Without a target, this fails if the resource is gone. */
static void add_deletion(struct buf *out, const struct step *step)
{
	buf_puts(out, "  - patch: |\n      $patch: delete\n      apiVersion: ");
	emit_string(out, str_of(step->resource->api_version));
	buf_puts(out, "\n      kind: ");
	emit_string(out, str_of(step->resource->kind.name));
	buf_puts(out, "\n      metadata: {name: ");
	emit_string(out, str_of(step->resource->name));
	if (namespace_of(step)) {
		buf_puts(out, ", namespace: ");
		emit_string(out, str_of(namespace_of(step)));
	}
	buf_puts(out, "}\n");
}

static void add_tests(struct json_patch patch, const struct component *component,
		      const struct step *step, struct yaml node, const struct change *change)
{
	static const char *const of_helm[] = { HELM_HOOK_WEIGHT, HELM_DELETE_POLICY };
	static const char *const of_argo[] = { ARGO_HOOK, ARGO_WAVE, ARGO_SYNC_OPTIONS,
					       ARGO_COMPARE_OPTIONS };
	const struct change *metadata = change_find(change, str_of("metadata"));
	const struct change *annotations =
		metadata ? change_find(metadata, str_of("annotations")) : NULL;

	json_patch_test_annotation(patch, node, HELM_HOOK);
	ARRAY_EACH(key, of_helm)
		if (resource_value(step->resource, HELM_HOOK))
			json_patch_test_annotation(patch, node, *key);
	ARRAY_EACH(key, of_argo)
		if (resource_value(step->resource, *key) ||
		    (annotations && change_find(annotations, str_of(*key))))
			json_patch_test_annotation(patch, node, *key);
	/* A copy of the Job, or a hash in its name, is right only for this very spec. */
	if (step->resource->is_task &&
	    (component->is_copied[step->index] || (step_new_name(step) && !step->place.is_hook)))
		json_patch_test(patch, str_of("/spec"), yaml_get(node, "spec"));
}

static void add_patch(struct component *component, const struct step *step, struct yaml node,
		      const struct change *change)
{
	struct json_patch patch = { &component->patches, "      " };

	add_reason(patch.out, component, step);
	buf_puts(patch.out, "  - target: ");
	add_selector(patch.out, step, add_pattern);
	buf_puts(patch.out, "    patch: |\n");
	add_tests(patch, component, step, node, change);
	if (step_is_dropped(step)) {
		add_deletion(patch.out, step);
		return;
	}
	json_patch_change(patch, node, change);
	buf_puts(&component->replacements, "  - source: ");
	add_selector(&component->replacements, step, emit_string);
	buf_puts(&component->replacements, "    targets: [{select: {kind: Nothing}}]\n");
}

static bool add_step(struct component *component, const struct step *step)
{
	struct change change = { 0 };
	struct arena arena = { 0 };
	struct yaml node;

	if (!step_is_changed(step))
		return true;
	if (!step_reader_read(&component->reader, step, &node, component->failure))
		return false;
	if (!step_is_dropped(step))
		step_changes(component->release->plan.options.engine, step, &change, &arena);
	if (step_is_dropped(step) || change_fate(node, &change) != FATE_KEPT)
		add_patch(component, step, node, &change);
	change_free(&change);
	arena_free(&arena);
	return true;
}

static void add_new_resources(struct component *component, output_files *files)
{
	struct plan *plan = &component->release->plan;
	struct table taken = { 0 };

	VEC_EACH(document, &component->release->documents) {
		if (!document->step_count || document->first_step < plan->input_count ||
		    document->is_dropped)
			continue;

		const struct step *step = plan->steps.items[document->first_step];
		const char *name = file_name_for(step, &taken, &plan->arena);

		if (step->copy_of)
			component->is_copied[step->copy_of->index] = true;
		add_reason(&component->resources, component, step);
		buf_printf(&component->resources, "  - %s\n", name);
		VEC_PUSH(files, (struct output_file){ name, rewrite_pieces(document) });
	}
	table_free(&taken);
}

static bool add_kustomization(struct component *component, output_files *files)
{
	struct spool *spool = &component->release->spool;
	struct buf text = { 0 };

	buf_puts(&text, HEAD);
	if (component->resources.len)
		buf_printf(&text, "resources:\n%s", buf_text(&component->resources));
	buf_printf(&text, "patches:%s\n%s", component->patches.len ? "" : " []",
		   buf_text(&component->patches));
	if (component->replacements.len)
		buf_printf(&text,
			   "# These change nothing. Unlike a patch, each fails the build if its "
			   "resource is gone.\nreplacements:\n%s",
			   buf_text(&component->replacements));
	VEC_PUSH(files, (struct output_file){ KUSTOMIZATION_NAME,
					      { { { spool_size(spool), text.len } } } });

	bool ok = spool_append(spool, buf_str(&text), component->failure);

	buf_free(&text);
	return ok;
}

bool component_list_files(struct release *release, const char *const *reasons, output_files *files,
			  struct failure *failure)
{
	const struct plan *plan = &release->plan;
	struct component component = { release,
				       reasons,
				       failure,
				       { .release = release },
				       .is_copied = mem_alloc(plan->steps.len, sizeof(bool)) };
	bool ok = check_loadable(plan, failure);

	add_new_resources(&component, files);
	for (size_t i = 0; ok && i < plan->input_count; i++)
		ok = add_step(&component, plan->steps.items[i]);
	ok = ok && add_kustomization(&component, files);
	step_reader_free(&component.reader);
	free(component.is_copied);
	buf_free(&component.resources);
	buf_free(&component.patches);
	buf_free(&component.replacements);
	return ok;
}
