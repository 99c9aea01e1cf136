#include "k8s/pod.h"

#include "yaml/emit.h"
#include "yaml/scalar.h"

static const char *const waiting_prefixes[] = { "wait-for-", "wait-", "await-" };

/* The text of containers, gathered for k8s/commands.h. */
struct gathered {
	struct pod *pod;
	struct buf commands, variables;
};

struct yaml pod_find_template(struct yaml node, struct kind kind)
{
	static const char *const paths[] = { "spec.template", "spec.jobTemplate.spec.template" };

	if (kind_is_task(kind) && !same_text(kind.name, "Job"))
		return yaml_kind(yaml_get(node, "spec")) == YAML_MAPPING ? node
									 : (struct yaml){ 0 };
	ARRAY_EACH(path, paths) {
		struct yaml template = yaml_dig(node, *path), spec = yaml_get(template, "spec");

		if (yaml_get(spec, "containers").doc || (spec.doc && kind_is_built_in(kind)))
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
		VEC_PUSH(&tokens, token_of_pair(yaml_text(key), yaml_string(yaml_next(key))));
	return tokens_keep(&tokens, SIZE_MAX, arena);
}

/* A script after `sh -c` keeps its lines. Any other argument is part of one command. */
static void append_arguments(struct buf *text, struct yaml arguments, bool *is_script)
{
	YAML_EACH_ITEM(argument, arguments) {
		size_t start = text->len;

		yaml_append_text(text, argument);
		for (size_t at = start; !*is_script && at < text->len; at++)
			if (text->data[at] == '\n')
				text->data[at] = ' ';

		struct str added = str_slice(buf_str(text), start, text->len);
		bool starts_script = str_starts(added, "-") && str_ends(added, "c") &&
				     added.len <= strlen("-euxc");

		*is_script |= starts_script;
		buf_putc(text, starts_script ? '\n' : ' ');
	}
}

static void append_command(struct buf *text, struct yaml container)
{
	struct yaml command = yaml_get(container, "command"), args = yaml_get(container, "args");
	bool is_script = false;

	if (!yaml_first(command).doc && yaml_first(args).doc &&
	    (words_in_name(yaml_text(yaml_get(container, "image")), NAME_OF_KUBECTL) ||
	     words_in_command(yaml_text(yaml_first(args)), SIGN_IS_KUBECTL_VERB)))
		buf_puts(text, "kubectl ");
	append_arguments(text, command, &is_script);
	append_arguments(text, args, &is_script);
	yaml_append_text(text, yaml_get(container, "source"));
	buf_putc(text, '\n');
}

static void note_name(struct pod *pod, struct yaml named)
{
	struct str name = yaml_text(yaml_get(named, "name"));

	if (words_in_name(name, NAME_OF_PREVIOUS_CREDENTIAL))
		pod->commands.signs |= SIGN_READS_PREVIOUS;
}

static void gather(void *context, struct yaml container)
{
	struct gathered *all = context;

	append_command(&all->commands, container);
	YAML_EACH_ITEM(variable, yaml_get(container, "env")) {
		yaml_append_text(&all->variables, yaml_get(variable, "value"));
		buf_putc(&all->variables, '\n');
		if (yaml_dig(variable, "valueFrom.secretKeyRef").doc) {
			all->pod->takes_credentials = true;
			note_name(all->pod, variable);
		}
	}
	YAML_EACH_ITEM(source, yaml_get(container, "envFrom"))
		all->pod->takes_credentials |= yaml_get(source, "secretRef").doc != NULL;
}

static void read_init_container(struct pod *pod, token_list *tokens, struct yaml container)
{
	struct str name = yaml_text(yaml_get(container, "name"));
	struct gathered own = { .pod = &(struct pod){ .is_probed = false } };

	gather(&own, container);
	tokens_add_text(tokens, buf_str(&own.commands));
	tokens_add_text(tokens, buf_str(&own.variables));
	ARRAY_EACH(prefix, waiting_prefixes)
		if (str_starts(name, *prefix))
			tokens_add_word(tokens, str_slice(name, strlen(*prefix), name.len));
	buf_add(&own.commands, name);
	/* One that runs the migrations itself waits for nothing. */
	pod->waits_for_migrations |= words_in_command(buf_str(&own.commands), SIGN_MIGRATES) &&
				     words_in_command(buf_str(&own.commands), SIGN_WAITS);
	buf_free(&own.commands);
	buf_free(&own.variables);
}

static void read_commands(struct pod *pod, struct yaml spec, const char *name, struct arena *arena)
{
	struct gathered all = { .pod = pod };

	pod_visit_containers(spec, gather, &all);
	YAML_EACH_ITEM(volume, yaml_get(spec, "volumes"))
		note_name(pod, volume);

	unsigned signs = pod->commands.signs | words_suggested_by_name(str_of(name));

	pod->commands = commands_read(buf_str(&all.commands), buf_str(&all.variables), arena);
	/* An init container that speaks of migrations only waits for them. */
	pod->commands.signs &= ~(unsigned)SIGN_MIGRATES;
	YAML_EACH_ITEM(container, yaml_get(spec, "containers")) {
		all.commands.len = 0;
		yaml_append_text(&all.commands, yaml_get(container, "name"));
		signs |= words_suggested_by_name(buf_str(&all.commands));
		append_command(&all.commands, container);
		signs |= words_in_command(buf_str(&all.commands), SIGN_MIGRATES);
	}
	pod->commands.signs |= signs;
	buf_free(&all.commands);
	buf_free(&all.variables);
}

static void add_field(struct buf *lines, const char *start, struct yaml value, const char *end)
{
	if (!yaml_first(value).doc && !yaml_string(value).len)
		return;
	buf_puts(lines, start);
	emit_flow(lines, value);
	buf_printf(lines, "%s\n", end);
}

/* Affinity to other pods is left out, since a first sync may not have them yet. */
static void read_scheduling(struct pod *pod, struct yaml spec, struct arena *arena)
{
	struct buf lines = { 0 };

	add_field(&lines, "nodeSelector: ", yaml_get(spec, "nodeSelector"), "");
	add_field(&lines, "affinity: {nodeAffinity: ", yaml_dig(spec, "affinity.nodeAffinity"),
		  "}");
	add_field(&lines, "tolerations: ", yaml_get(spec, "tolerations"), "");
	add_field(&lines, "priorityClassName: ", yaml_get(spec, "priorityClassName"), "");
	add_field(&lines, "schedulerName: ", yaml_get(spec, "schedulerName"), "");
	pod->scheduling = arena_take(arena, &lines);
	add_field(&lines, "imagePullSecrets: ", yaml_get(spec, "imagePullSecrets"), "");
	pod->pull_secrets = arena_take(arena, &lines);
}

/* Without its tag or digest. */
static struct str repository_of(struct str image)
{
	const char *slash = memrchr(image.ptr, '/', image.len);

	image.len = str_find(image, 0, '@');
	image.len = str_find(image, slash ? (size_t)(slash - image.ptr) : 0, ':');
	return image;
}

static const char *annotations_path(struct yaml node, struct yaml template)
{
	/* A Workflow names its pods' metadata apart from its own. */
	if (template.index == node.index)
		return yaml_dig(node, "spec.containers").doc ? "metadata.annotations"
							     : "spec.podMetadata.annotations";
	return yaml_dig(node, "spec.template.spec").doc
		       ? "spec.template.metadata.annotations"
		       : "spec.jobTemplate.spec.template.metadata.annotations";
}

const struct pod *pod_read(struct yaml node, struct yaml template, const struct resource *resource,
			   struct summary_options options)
{
	struct yaml spec = yaml_get(template, "spec");
	token_list init_tokens = { 0 }, images = { 0 };
	struct pod pod = { .annotations_path = annotations_path(node, template) };

	YAML_EACH_ITEM(container, yaml_get(spec, "initContainers"))
		read_init_container(&pod, &init_tokens, container);
	YAML_EACH_ITEM(container, yaml_get(spec, "containers")) {
		struct str image = yaml_text(yaml_get(container, "image"));

		if (image.len)
			VEC_PUSH(&images, token_hash(repository_of(image)));
		pod.is_probed |= yaml_get(container, "readinessProbe").doc ||
				 yaml_get(container, "startupProbe").doc;
	}
	if (resource->is_task || options.wants_mentions)
		read_commands(&pod, spec, resource->name, options.arena);
	if (resource->is_task && options.wants_scheduling)
		read_scheduling(&pod, spec, options.arena);
	if (!resource->is_task)
		pod.labels = pod_label_tokens(yaml_dig(template, "metadata.labels"), options.arena);
	pod.init_tokens = tokens_keep(&init_tokens, SIZE_MAX, options.arena);
	pod.images = tokens_keep(&images, SIZE_MAX, options.arena);
	return arena_copy(options.arena, &pod, sizeof(pod));
}
