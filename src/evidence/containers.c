#include "evidence/containers.h"

#include "base/table.h"
#include "evidence/hosts.h"
#include "k8s/pod.h"
#include "yaml/scalar.h"

/* The text of containers, gathered for evidence/commands.h. */
struct gathered {
	struct buf commands, variables;
	unsigned signs;
};

static void gathered_free(struct gathered *gathered)
{
	buf_free(&gathered->commands);
	buf_free(&gathered->variables);
}

static bool is_shell_s_c_option(struct str argument)
{
	return str_starts(argument, "-") && str_ends(argument, "c") &&
	       argument.len <= strlen("-euxc");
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

		bool starts_script =
			is_shell_s_c_option(str_slice(buf_str(text), start, text->len));

		*is_script |= starts_script;
		buf_putc(text, starts_script ? '\n' : ' ');
	}
}

static bool has_kubectl_as_entrypoint(struct yaml container)
{
	struct yaml first = yaml_first(yaml_get(container, "args"));

	if (yaml_first(yaml_get(container, "command")).doc || !first.doc)
		return false;
	if (words_in_name(yaml_text(yaml_get(container, "image")), NAME_OF_KUBECTL))
		return true;

	/* Other tools have the verb "patch" too, and follow it with options of their own. */
	struct str second = yaml_text(yaml_next(first));
	bool has_own_option = str_is(yaml_text(first), "patch") && str_starts(second, "--") &&
			      !str_is_among(str_slice(second, 0, str_find(second, 0, '=')),
					    "--namespace --type --patch --patch-file --filename");

	return !has_own_option && words_in_command(yaml_text(first), SIGN_IS_KUBECTL_VERB);
}

static void append_command(struct buf *text, struct yaml container)
{
	bool is_script = false;

	if (has_kubectl_as_entrypoint(container))
		buf_puts(text, "kubectl ");
	append_arguments(text, yaml_get(container, "command"), &is_script);
	append_arguments(text, yaml_get(container, "args"), &is_script);
	yaml_append_text(text, yaml_get(container, "source"));
	buf_putc(text, '\n');
}

static void note_previous_value(struct gathered *all, struct yaml named)
{
	if (words_in_name(yaml_text(yaml_get(named, "name")), NAME_OF_PREVIOUS_CREDENTIAL))
		all->signs |= SIGN_READS_PREVIOUS;
}

static void gather(void *context, struct yaml container)
{
	struct gathered *all = context;

	append_command(&all->commands, container);
	YAML_EACH_ITEM(variable, yaml_get(container, "env")) {
		yaml_append_text(&all->variables, yaml_get(variable, "value"));
		buf_putc(&all->variables, '\n');
		if (yaml_dig(variable, "valueFrom.secretKeyRef").doc)
			note_previous_value(all, variable);
	}
}

static void read_init_container(struct evidence *evidence, token_list *tokens,
				struct yaml container)
{
	static const char *const prefixes[] = { "wait-for-", "wait-", "await-" };
	struct str name = yaml_text(yaml_get(container, "name"));
	struct gathered own = { 0 };

	gather(&own, container);
	tokens_add_text(tokens, buf_str(&own.commands));
	tokens_add_text(tokens, buf_str(&own.variables));
	ARRAY_EACH(prefix, prefixes)
		if (str_starts(name, *prefix))
			tokens_add_word(tokens, str_slice(name, strlen(*prefix), name.len));
	buf_add(&own.commands, name);

	unsigned signs =
		commands_signs(buf_str(&own.commands),
			       SIGN_MIGRATES | SIGN_WAITS | SIGN_NAMES_JOBS | SIGN_COUNTS_PODS) |
		words_in_command(buf_str(&own.variables), SIGN_NAMES_JOBS) |
		words_in_command(yaml_text(yaml_get(container, "image")), SIGN_COUNTS_PODS);

	/* One that runs the migrations itself waits for nothing. */
	evidence->waits_for_migrations |= signs & SIGN_MIGRATES && signs & SIGN_WAITS;
	evidence->init_names_jobs |= (signs & SIGN_NAMES_JOBS) != 0;
	evidence->init_counts_pods |= (signs & SIGN_COUNTS_PODS) != 0;
	gathered_free(&own);
}

static bool mounts_previous_secret(struct yaml spec)
{
	struct table secrets = { 0 };
	bool does = false;

	YAML_EACH_ITEM(volume, yaml_get(spec, "volumes")) {
		struct str name = yaml_text(yaml_get(volume, "name"));

		if (!yaml_get(volume, "secret").doc && !yaml_get(volume, "projected").doc)
			continue;
		table_add(&secrets, text_key(name));
		does |= words_in_name(name, NAME_OF_PREVIOUS) != 0;
	}
	YAML_EACH_ITEM(container, yaml_get(spec, "containers"))
		YAML_EACH_ITEM(mount, yaml_get(container, "volumeMounts"))
			does |= table_has(&secrets, text_key(yaml_text(yaml_get(mount, "name")))) &&
				words_in_name(yaml_text(yaml_get(mount, "mountPath")),
					      NAME_OF_PREVIOUS);
	table_free(&secrets);
	return does;
}

static struct commands read_commands(struct yaml spec, const char *name, struct arena *arena)
{
	struct gathered all = { .signs = words_suggested_by_name(str_of(name)) };

	pod_visit_containers(spec, gather, &all);
	if (mounts_previous_secret(spec))
		all.signs |= SIGN_READS_PREVIOUS;

	struct commands commands =
		commands_read(buf_str(&all.commands), buf_str(&all.variables), arena);

	/* An init container that speaks of migrations only waits for them. */
	commands.signs &= ~(unsigned)SIGN_MIGRATES;
	commands.signs |= all.signs;
	YAML_EACH_ITEM(container, yaml_get(spec, "containers")) {
		all.commands.len = 0;
		append_command(&all.commands, container);
		commands.signs |= commands_signs(buf_str(&all.commands), SIGN_MIGRATES) |
				  words_suggested_by_name(yaml_text(yaml_get(container, "name")));
	}
	gathered_free(&all);
	return commands;
}

/* Without its tag or digest. */
static struct str repository_of(struct str image)
{
	size_t name = 0;

	image.len = str_find(image, 0, '@');
	for (size_t at = 0; at < image.len; at++)
		if (image.ptr[at] == '/')
			name = at;
	image.len = str_find(image, name, ':');
	return image;
}

static void collect_hosts(void *collector, struct yaml container)
{
	hosts_read(collector, container);
}

void containers_read(struct yaml spec, const struct resource *resource,
		     struct summary_options options, struct evidence *evidence)
{
	token_list init_tokens = { 0 }, images = { 0 };
	struct link_collector hosts = { .arena = options.arena };

	YAML_EACH_ITEM(container, yaml_get(spec, "initContainers"))
		read_init_container(evidence, &init_tokens, container);
	YAML_EACH_ITEM(container, yaml_get(spec, "containers")) {
		struct str image = yaml_text(yaml_get(container, "image"));

		if (image.len)
			VEC_PUSH(&images, token_hash(repository_of(image)));
	}
	if (resource->is_task || options.wants_mentions)
		evidence->commands = read_commands(spec, resource->name, options.arena);
	if (resource->is_task)
		pod_visit_containers(spec, collect_hosts, &hosts);
	else
		YAML_EACH_ITEM(container, yaml_get(spec, "initContainers"))
			hosts_read(&hosts, container);
	evidence->init_tokens = tokens_keep(&init_tokens, SIZE_MAX, options.arena);
	evidence->images = tokens_keep(&images, SIZE_MAX, options.arena);
	ARENA_TAKE_VEC(options.arena, &evidence->hosts, &hosts.links);
}
