#include "output/component.h"

#include "base/escape.h"
#include "engines/changes.h"
#include "output/component_checks.h"
#include "output/file_names.h"
#include "output/json_patch.h"
#include "release/reader.h"
#include "yaml/edit.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

#define HEAD                                                                                       \
	"# Written by \"hook2wave patches\". Run that again whenever the chart or its values "     \
	"change.\n"                                                                                \
	"apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"

#define FROM_HELM "internal.config.kubernetes.io/helm-generated"
#define PATCH_INDENT "      "
#define KNOWN_HOOK "hook2wave/known-hook"
#define KNOWN_HOOK_POINTER "/metadata/annotations/hook2wave~1known-hook"
#define TEST_EVENTS "test,test-success,test-failure"

struct component {
	struct release *release;
	const char *const *reasons;
	struct failure *failure;
	struct step_reader reader;
	bool *is_copied;	   /* by step */
	struct table other_groups; /* the kinds and names that a group other than the core has */
	bool has_known_hooks;
	struct buf resources, patches, replacements;
};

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
			 void (*add_value)(struct buf *, struct str), const char *more)
{
	const struct label fields[] = { { "group", step->resource->kind.group },
					{ "kind", step->resource->kind.name },
					{ "name", step->resource->name },
					{ "namespace", component_namespace_of(step) } };

	ARRAY_EACH(field, fields) {
		if (!field->value)
			continue;
		buf_printf(out, "%s%s: ", field == fields ? "{" : ", ", field->key);
		add_value(out, str_of(field->value));
	}
	buf_printf(out, "%s}\n", more);
}

/* A replacement takes the core group's "" for any group. */
static bool can_be_source(const struct component *component, const struct step *step)
{
	struct kind core = { "", step->resource->kind.name };

	return *step->resource->kind.group ||
	       !table_has(&component->other_groups, object_key(core, step->resource->name));
}

static void begin_patch(struct buf *out, const struct step *step, const char *more)
{
	buf_puts(out, "  - target: ");
	add_selector(out, step, add_pattern, more);
	buf_puts(out, "    patch: |\n");
}

static void add_reason(struct buf *out, const struct component *component, const struct step *step)
{
	buf_puts(out, "  # ");
	escape_terminal(out, str_of(component->reasons[step->index]));
	buf_putc(out, '\n');
}

/* Without a target, this fails if the resource is gone. */
static void add_merge_patch(struct buf *out, const struct step *step, const char *first_line)
{
	buf_printf(out, "  - patch: |\n%s      apiVersion: ", first_line);
	emit_string(out, str_of(step->resource->api_version));
	buf_puts(out, "\n      kind: ");
	emit_string(out, str_of(step->resource->kind.name));
	buf_puts(out, "\n      metadata: {name: ");
	emit_string(out, str_of(step->resource->name));
	if (component_namespace_of(step)) {
		buf_puts(out, ", namespace: ");
		emit_string(out, str_of(component_namespace_of(step)));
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

/* A copy of a role or a binding is right only for these very rights. */
static void add_tests_of_rights(struct component *component, const struct step *step,
				struct yaml node)
{
	static const char *const pointers[] = { "/rules", "/aggregationRule", "/subjects",
						"/roleRef/name" };
	static const char *const paths[] = { "rules", "aggregationRule", "subjects",
					     "roleRef.name" };

	buf_puts(&component->patches, "  # This has a copy in this folder.\n");
	begin_patch(&component->patches, step, "");
	json_patch_test((struct json_patch){ &component->patches, PATCH_INDENT }, str_of("/kind"),
			yaml_get(node, "kind"));
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		if (yaml_dig(node, paths[i]).doc)
			json_patch_test((struct json_patch){ &component->patches, PATCH_INDENT },
					str_of(pointers[i]), yaml_dig(node, paths[i]));
}

/* Any JSON patch makes strings of the annotations, which the next one can then test. */
static void make_annotations_strings(struct buf *out, const struct step *step)
{
	VEC_EACH(annotation, &step->resource->annotations) {
		if (!annotation->is_unquoted_number)
			continue;
		begin_patch(out, step, "");
		buf_puts(out, PATCH_INDENT "- {op: test, path: /kind, value: ");
		escape_quoted(out, str_of(step->resource->kind.name));
		buf_puts(out, "}\n");
		return;
	}
}

static void add_patch(struct component *component, const struct step *step, struct yaml node,
		      const struct change *change)
{
	struct json_patch patch = { &component->patches, PATCH_INDENT };

	add_reason(patch.out, component, step);
	make_annotations_strings(patch.out, step);
	begin_patch(patch.out, step, "");
	add_tests(patch, component, step, node, change);
	if (step_is_dropped(step)) {
		add_merge_patch(patch.out, step, PATCH_INDENT "$patch: delete\n");
		return;
	}
	json_patch_change(patch, node, change);
	if (!can_be_source(component, step)) {
		add_merge_patch(patch.out, step, "");
		return;
	}
	buf_puts(&component->replacements, "  - source: ");
	add_selector(&component->replacements, step, emit_string, "");
	buf_puts(&component->replacements, "    targets: [{select: {kind: Nothing}}]\n");
}

/* The last patches fail on any hook that is left and lacks this mark. */
static void mark_if_known_hook(struct component *component, const struct step *step)
{
	const char *events = resource_value(step->resource, HELM_HOOK);

	if (!events || step->place.mode != OUTPUT_AS_IS ||
	    str_is_among(str_of(events), "test test-success test-failure"))
		return;
	component->has_known_hooks = true;
	buf_puts(&component->patches, "  # This hook stays as it is.\n");
	begin_patch(&component->patches, step, "");
	buf_puts(&component->patches,
		 PATCH_INDENT "- {op: add, path: " KNOWN_HOOK_POINTER ", value: \"true\"}\n");
}

static void add_guard(struct component *component)
{
	buf_puts(&component->patches,
		 "  # Fails the build if the chart has gained a hook, which would run out of "
		 "order.\n"
		 "  - target: {annotationSelector: \"" HELM_HOOK "," HELM_HOOK
		 " notin (" TEST_EVENTS "),!" KNOWN_HOOK "\"}\n"
		 "    patch: |\n" PATCH_INDENT "- {op: test, path: \"/a new hook, so run hook2wave "
		 "patches again\", value: true}\n");
	if (component->has_known_hooks)
		buf_puts(&component->patches, "  - target: {annotationSelector: " KNOWN_HOOK
					      "}\n    patch: |\n" PATCH_INDENT
					      "- {op: remove, path: " KNOWN_HOOK_POINTER "}\n");
}

static bool add_step(struct component *component, const struct step *step)
{
	struct change change = { 0 };
	struct arena arena = { 0 };
	struct yaml node;

	if (!step_is_changed(step) && !component->is_copied[step->index])
		return true;
	if (!step_reader_read(&component->reader, step, &node, component->failure))
		return false;
	if (component->is_copied[step->index] && !step->resource->is_task)
		add_tests_of_rights(component, step, node);
	if (!step_is_dropped(step))
		step_changes(component->release->plan.options.engine, step, &change, &arena);
	if (step_is_dropped(step) || change_fate(node, &change) != FATE_KEPT)
		add_patch(component, step, node, &change);
	change_free(&change);
	arena_free(&arena);
	return true;
}

static void begin_replacement(struct buf *out, const struct step *source, const char *field_path)
{
	struct buf more = { 0 };

	buf_printf(&more, ", fieldPath: \"%s\"", field_path);
	buf_puts(out, "  - source: ");
	add_selector(out, source, emit_string, buf_text(&more));
	buf_puts(out, "    targets:\n");
	buf_free(&more);
}

static void add_target(struct buf *out, const struct step *added, const char *field_path)
{
	buf_puts(out, "      - select: {kind: ");
	emit_string(out, str_of(added->resource->kind.name));
	buf_puts(out, ", name: ");
	emit_string(out, str_of(step_name(added)));
	buf_printf(out, "}\n        fieldPaths: [\"%s\"]\n        options: {create: true}\n",
		   field_path);
}

/* The build fills a Job's pod in from the original, so that no password is committed with it. */
static bool leave_pod_out(struct component *component, const struct step *copy,
			  const struct document *document, struct pieces *content)
{
	bool has_template = kind_equal(copy->resource->kind, KIND_JOB);
	const char *field_path = has_template ? "spec.template" : "spec";
	struct spool *spool = &component->release->spool;
	struct buf whole = { 0 }, emptied = { 0 };
	struct change change = { 0 };
	struct yaml_doc doc;

	change_set_json(has_template ? change_inside(&change, "spec") : &change,
			has_template ? "template" : "spec", "{}");

	bool ok = rewrite_parse(component->release, document, &whole, &doc, component->failure) &&
		  yaml_edit(&doc, &change, &emptied, component->failure);

	*content = (struct pieces){ { { spool_size(spool), emptied.len } } };
	ok = ok && spool_append(spool, buf_str(&emptied), component->failure);
	begin_replacement(&component->replacements, copy->copy_of, field_path);
	add_target(&component->replacements, copy, field_path);
	yaml_free(&doc);
	change_free(&change);
	buf_free(&whole);
	buf_free(&emptied);
	return ok;
}

static bool add_new_resources(struct component *component, output_files *files)
{
	struct plan *plan = &component->release->plan;
	struct table taken = { 0 };
	bool ok = true;

	VEC_EACH(document, &component->release->documents) {
		if (!document->step_count || document->first_step < plan->input_count ||
		    document->is_dropped)
			continue;

		const struct step *step = plan->steps.items[document->first_step];
		struct output_file file = { file_name_for(step, &taken, &plan->arena),
					    rewrite_pieces(document) };

		if (step->copy_of)
			component->is_copied[step->copy_of->index] = true;
		if (step->copy_of && step->resource->is_task &&
		    can_be_source(component, step->copy_of))
			ok = ok && leave_pod_out(component, step, document, &file.content);
		add_reason(&component->resources, component, step);
		buf_printf(&component->resources, "  - %s\n", file.name);
		VEC_PUSH(files, file);
	}
	table_free(&taken);
	return ok;
}

/* A Job if there is one, since a gate has to find its own. NULL if nothing was added. */
static const struct step *leader_of_added(const struct component *component)
{
	const struct plan *plan = &component->release->plan;
	const struct step *leader = NULL;

	for (size_t i = 0; plan->steps.len > plan->input_count && i < plan->input_count; i++) {
		const struct step *step = plan->steps.items[i];

		if (step_is_dropped(step) || !can_be_source(component, step))
			continue;
		if (step->place.is_held || component->is_copied[i])
			return step;
		leader = leader ? leader : step;
	}
	return leader;
}

/*
 * From Kustomize 5.8, `namespace:` passes over what has come from Helm, which it knows by an
 * annotation. What is added takes that from the chart, so that the two end in one namespace.
 */
static void keep_added_with_chart(struct component *component)
{
	static const char field_path[] = "metadata.annotations.[" FROM_HELM "]";
	const struct plan *plan = &component->release->plan;
	const struct step *leader = leader_of_added(component);

	if (!leader)
		return;
	buf_puts(&component->patches, "  # What this folder adds gets a namespace as this does.\n");
	begin_patch(&component->patches, leader, ", annotationSelector: \"!" FROM_HELM "\"");
	buf_puts(&component->patches, PATCH_INDENT
		 "- {op: add, path: /metadata/annotations/internal.config.kubernetes.io~1"
		 "helm-generated, value: \"false\"}\n");
	begin_replacement(&component->replacements, leader, field_path);
	for (size_t i = plan->input_count; i < plan->steps.len; i++)
		if (!step_is_dropped(plan->steps.items[i]))
			add_target(&component->replacements, plan->steps.items[i], field_path);
}

static bool add_kustomization(struct component *component, const char *replaced,
			      output_files *files)
{
	struct spool *spool = &component->release->spool;
	struct buf text = { 0 };

	buf_puts(&text, HEAD);
	if (component->resources.len)
		buf_printf(&text, "resources:\n%s", buf_text(&component->resources));
	buf_printf(&text, "patches:\n%s", buf_text(&component->patches));
	if (component->replacements.len)
		buf_printf(&text,
			   "# Unlike a patch, each of these fails the build if its resource is "
			   "gone.\nreplacements:\n%s",
			   buf_text(&component->replacements));
	VEC_PUSH(files, (struct output_file){ KUSTOMIZATION_NAME,
					      { { { spool_size(spool), text.len } } } });

	bool ok = (!replaced || component_check_replacement(replaced, buf_str(&text),
							    &component->release->plan.arena,
							    component->failure)) &&
		  spool_append(spool, buf_str(&text), component->failure);

	buf_free(&text);
	return ok;
}

bool component_list_files(struct release *release, const char *const *reasons, const char *replaced,
			  output_files *files, struct failure *failure)
{
	const struct plan *plan = &release->plan;
	struct component component = { release,
				       reasons,
				       failure,
				       { .release = release },
				       .is_copied = mem_alloc(plan->steps.len, sizeof(bool)) };

	EACH_IN(step, &plan->steps)
		if (*step->resource->kind.group)
			table_add(&component.other_groups,
				  object_key((struct kind){ "", step->resource->kind.name },
					     step->resource->name));

	bool ok =
		component_check_loadable(release, failure) && add_new_resources(&component, files);

	for (size_t i = 0; ok && i < plan->input_count; i++) {
		ok = add_step(&component, plan->steps.items[i]);
		mark_if_known_hook(&component, plan->steps.items[i]);
	}
	keep_added_with_chart(&component);
	add_guard(&component);
	ok = ok && add_kustomization(&component, replaced, files);
	table_free(&component.other_groups);
	step_reader_free(&component.reader);
	free(component.is_copied);
	buf_free(&component.resources);
	buf_free(&component.patches);
	buf_free(&component.replacements);
	return ok;
}
