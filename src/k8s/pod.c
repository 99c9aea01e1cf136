#include "k8s/pod.h"

#include "base/escape.h"
#include "base/table.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

struct yaml pod_find_template(struct yaml node, const struct kind_row *row)
{
	static const char *const paths[] = { "spec.template", "spec.jobTemplate.spec.template" };

	if (row->runs == RUNS_ITSELF && yaml_kind(yaml_get(node, "spec")) == YAML_MAPPING)
		return node;
	ARRAY_EACH(path, paths) {
		struct yaml template = yaml_dig(node, *path), spec = yaml_get(template, "spec");

		if (yaml_get(spec, "containers").doc || (spec.doc && row->is_built_in))
			return template;
	}
	return (struct yaml){ 0 };
}

void pod_visit_containers(struct yaml spec, void (*visit)(void *context, struct yaml container),
			  void *context)
{
	YAML_EACH_ITEM(container, yaml_get(spec, "initContainers"))
		visit(context, container);
	YAML_EACH_ITEM(container, yaml_get(spec, "containers"))
		visit(context, container);
	YAML_EACH_ITEM(workflow_step, yaml_get(spec, "templates")) {
		visit(context, yaml_get(workflow_step, "container"));
		visit(context, yaml_get(workflow_step, "script"));
	}
}

struct token_set pod_label_tokens(struct yaml labels, struct arena *arena)
{
	token_list tokens = { 0 };

	YAML_EACH_KEY(key, labels)
		VEC_PUSH(&tokens, token_of_pair(yaml_text(key), yaml_string(yaml_value_of(key))));
	return tokens_keep(&tokens, SIZE_MAX, arena);
}

static void add_field(struct buf *lines, const char *start, struct yaml value, const char *end)
{
	if (!yaml_first(value).doc && !yaml_string(value).len)
		return;
	buf_puts(lines, start);
	emit_flow(lines, value);
	buf_printf(lines, "%s\n", end);
}

static bool is_for_windows(struct yaml spec)
{
	struct buf nodes = { 0 };

	emit_flow(&nodes, yaml_get(spec, "nodeSelector"));
	emit_flow(&nodes, yaml_dig(spec, "affinity.nodeAffinity"));
	emit_flow(&nodes, yaml_get(spec, "os"));

	bool is_windows = str_contains(buf_str(&nodes), "windows");

	buf_free(&nodes);
	return is_windows;
}

/* Affinity to other pods is left out, since a first sync may not have them yet. */
static void read_scheduling(struct pod *pod, struct yaml spec, struct arena *arena)
{
	struct yaml selector = yaml_get(spec, "nodeSelector");
	bool is_windows = is_for_windows(spec);
	struct buf lines = { 0 };
	text_list secrets = { 0 };

	buf_puts(&lines, "nodeSelector: {");
	YAML_EACH_KEY(key, selector) {
		if (is_windows || str_is(yaml_text(key), "kubernetes.io/os"))
			continue;
		escape_quoted(&lines, yaml_text(key));
		buf_puts(&lines, ": ");
		escape_quoted(&lines, yaml_string(yaml_value_of(key)));
		buf_puts(&lines, ", ");
	}
	buf_puts(&lines, "kubernetes.io/os: linux}\n");
	if (!is_windows)
		add_field(&lines,
			  "affinity: {nodeAffinity: ", yaml_dig(spec, "affinity.nodeAffinity"),
			  "}");
	add_field(&lines, "tolerations: ", yaml_get(spec, "tolerations"), "");
	add_field(&lines, "priorityClassName: ", yaml_get(spec, "priorityClassName"), "");
	add_field(&lines, "schedulerName: ", yaml_get(spec, "schedulerName"), "");
	pod->scheduling = arena_take(arena, &lines);
	YAML_EACH_ITEM(secret, yaml_get(spec, "imagePullSecrets"))
		if (yaml_string(yaml_get(secret, "name")).len)
			VEC_PUSH(&secrets, yaml_keep(yaml_get(secret, "name"), arena));
	ARENA_TAKE_VEC(arena, &pod->pull_secrets, &secrets);
}

static const char *annotations_path(struct yaml node, struct yaml template)
{
	if (template.index != node.index && yaml_dig(node, "spec.template.spec").doc)
		return "spec.template.metadata.annotations";
	if (template.index != node.index)
		return "spec.jobTemplate.spec.template.metadata.annotations";
	if (yaml_dig(node, "spec.containers").doc)
		return "metadata.annotations";
	return "spec.podMetadata.annotations"; /* of a Workflow */
}

static void digest_image(void *context, struct yaml container)
{
	struct pod *pod = context;

	pod->image_digest = str_hash(yaml_text(yaml_get(container, "image")), pod->image_digest);
}

static void read_labels(struct pod *pod, struct yaml labels, struct arena *arena)
{
	pod->chart = yaml_keep(yaml_get(labels, "app.kubernetes.io/name"), arena);
	pod->release = yaml_keep(yaml_get(labels, "app.kubernetes.io/instance"), arena);
	if (!pod->release)
		pod->release = yaml_keep(yaml_get(labels, "release"), arena);
}

static const char *find_repeated_variable(struct yaml containers, struct arena *arena)
{
	const char *repeated = NULL;

	YAML_EACH_ITEM(container, containers) {
		struct table seen = { 0 };

		YAML_EACH_ITEM(variable, yaml_get(container, "env")) {
			struct str name = yaml_text(yaml_get(variable, "name"));

			if (!repeated && name.len && !table_add(&seen, text_key(name)))
				repeated = arena_text(arena, name);
		}
		table_free(&seen);
	}
	return repeated;
}

const struct pod *pod_read(struct yaml node, struct yaml template, const struct resource *resource,
			   struct summary_options options)
{
	struct yaml spec = yaml_get(template, "spec");
	struct pod pod = { .annotations_path = annotations_path(node, template) };

	YAML_EACH_ITEM(container, yaml_get(spec, "containers"))
		pod.is_probed |= yaml_get(container, "readinessProbe").doc ||
				 yaml_get(container, "startupProbe").doc;
	pod.repeated_variable = find_repeated_variable(yaml_get(spec, "containers"), options.arena);
	if (!pod.repeated_variable)
		pod.repeated_variable =
			find_repeated_variable(yaml_get(spec, "initContainers"), options.arena);
	if (!resource->is_task)
		pod.labels = pod_label_tokens(yaml_dig(template, "metadata.labels"), options.arena);
	if (options.is_for_gates) {
		read_labels(&pod, yaml_dig(node, "metadata.labels"), options.arena);
		pod_visit_containers(spec, digest_image, &pod);
	}
	if (options.is_for_gates && resource->is_task)
		read_scheduling(&pod, spec, options.arena);
	return arena_copy(options.arena, &pod, sizeof(pod));
}
