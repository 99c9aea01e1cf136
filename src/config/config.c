#include "config/config.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "config/decode.h"
#include "config/values.h"
#include "yaml/split.h"

#include <fcntl.h>
#include <unistd.h>

struct loading {
	struct config *config;
	bool has_document;
};

enum { DEEPEST_EXTENDS = 32 };

static size_t count_loading(const struct config *config)
{
	size_t count = 0;

	VEC_EACH(file, &config->files)
		count += file->is_loading;
	return count;
}

/* A file that two others extend is read once, at its first place. */
static bool extend(struct config *config, const char *target, struct position at,
		   struct failure *failure)
{
	const char *slash = *target == '/' ? NULL : strrchr(at.file, '/');
	const char *path = arena_printf(&config->arena, "%.*s%s",
					slash ? (int)(slash - at.file + 1) : 0, at.file, target);
	const char *real = file_real_path(&config->arena,
					  file_path_from(&config->arena, config->folder, path));

	/* One message for both, so that it does not tell which files the server has. */
	if (config->root && !file_is_within(real, config->root))
		return FAIL(failure, at, "\"%s\" does not exist, or is outside the repository",
			    target);
	if (!real)
		return FAIL(failure, at, "this extends \"%s\", which does not exist", path);
	VEC_EACH(file, &config->files)
		if (same_text(file->real_path, real))
			return !file->is_loading ||
			       FAIL(failure, at,
				    "this extends \"%s\", which leads back here: a cycle", path);
	if (count_loading(config) == DEEPEST_EXTENDS)
		return FAIL(failure, at, "\"extends\" exceeds the limit of %d levels",
			    DEEPEST_EXTENDS);
	return config_load_file(config, path, failure);
}

static bool load_extended(struct config *config, struct yaml node, struct failure *failure)
{
	struct texts targets = { 0 };
	bool ok = decode_texts((struct decoder){ &config->arena, failure }, node, "extends",
			       &targets);

	VEC_EACH(target, &targets)
		ok = ok && extend(config, *target, yaml_position(node), failure);
	return ok;
}

bool config_load_node(struct config *config, struct yaml root, struct failure *failure)
{
	return load_extended(config, yaml_get(root, "extends"), failure) &&
	       config_decode(config, root, failure);
}

static bool load_document(void *context, struct yaml root, struct failure *failure)
{
	struct loading *loading = context;

	if (loading->has_document)
		return FAIL(failure, yaml_position(root),
			    "a config is one YAML document, and this is a second");
	loading->has_document = true;
	return config_load_node(loading->config, root, failure);
}

/* Frees the splitter. */
static bool load(struct config *config, struct splitter *splitter, struct failure *failure)
{
	struct visitor visitor = { load_document, &(struct loading){ config, false } };
	bool ok = splitter_read_all(splitter, visit_chunk, &visitor, failure);

	splitter_free(splitter);
	return ok;
}

bool config_load_text(struct config *config, struct str text, const char *name,
		      struct failure *failure)
{
	struct splitter splitter = { .source = { .name = name, .fd = -1, .ended = true } };

	buf_add(&splitter.text, text);
	return load(config, &splitter, failure);
}

bool config_load_file(struct config *config, const char *path, struct failure *failure)
{
	const char *whole_path = file_path_from(&config->arena, config->folder, path);
	struct splitter splitter = { .source = { .name = path,
						 .fd = open(whole_path, O_RDONLY | O_CLOEXEC) } };
	bool ok = splitter.source.fd >= 0 || FAIL_ERRNO(failure, path, "open the config");

	while (ok && !splitter.source.ended) {
		ok = source_read(&splitter.source, &splitter.text, failure);
		if (ok && splitter.text.len > MIB(LIMIT_CONFIG_MIB))
			ok = FAIL(failure, (struct position){ path, 0, 0 },
				  "the config exceeds the size limit of %d MiB", LIMIT_CONFIG_MIB);
	}
	if (splitter.source.fd >= 0)
		close(splitter.source.fd);
	if (!ok) {
		splitter_free(&splitter);
		return false;
	}

	size_t index = config->files.len;

	VEC_PUSH(&config->files,
		 (struct config_file){ file_real_path(&config->arena, whole_path), true });
	ok = load(config, &splitter, failure);
	config->files.items[index].is_loading = false;
	return ok;
}

struct config config_derive(const struct config *base)
{
	struct config config = *base;

	config.arena = (struct arena){ 0 };
	VEC_UNSHARE(&config.rules);
	VEC_UNSHARE(&config.files);
	VEC_UNSHARE(&config.tracking_labels);
	return config;
}

bool config_load_defaults(struct config *config, struct failure *failure)
{
	if (!config_load_text(config, str_of(config_default_text), "<built-in>", failure))
		return false;
	VEC_EACH(rule, &config->rules)
		rule->is_built_in = true;
	config->engine = NULL;
	config->sets_gate_image = false;
	return true;
}

static bool rule_for_kinds(struct config *config, const char *option, const char *argument,
			   struct str kinds, struct rule *rule)
{
	text_list globs = { 0 };
	bool ok = true;

	for (struct str kind; str_split(&kinds, ',', &kind);) {
		ok = ok && str_trim(kind).len;
		VEC_PUSH(&globs, arena_text(&config->arena, str_trim(kind)));
	}
	*rule = (struct rule){ .at.file = arena_printf(&config->arena, "%s %s", option, argument) };
	ARENA_TAKE_VEC(&config->arena, &rule->match.kind, &globs);
	return ok;
}

bool config_add_strip(struct config *config, const char *argument, struct failure *failure)
{
	struct rule rule;

	if (!rule_for_kinds(config, "--strip", argument, str_of(argument), &rule))
		return FAIL(failure, NOWHERE, "--strip needs a kind, such as --strip Schedule");
	rule.says[RULE_HOOKS] = (struct rule_value){ true, .choice = HOOKS_STRIP };
	VEC_PUSH(&config->rules, rule);
	return true;
}

bool config_add_annotate(struct config *config, const char *argument, struct failure *failure)
{
	struct str text = str_of(argument);
	size_t colon = str_find(text, 0, ':'), equals = str_find(text, colon, '=');
	struct rule rule;

	if (equals == text.len || !utf8_is_valid(text) ||
	    !rule_for_kinds(config, "--annotate",
			    arena_text(&config->arena, str_slice(text, 0, equals)),
			    str_slice(text, 0, colon), &rule))
		return FAIL(failure, NOWHERE,
			    "--annotate needs KIND:KEY=VALUE in UTF-8, such as --annotate "
			    "Cluster:argocd.argoproj.io/sync-options=Prune=false");

	struct pair pair = { arena_text(&config->arena,
					str_trim(str_slice(text, colon + 1, equals))),
			     arena_text(&config->arena, str_slice(text, equals + 1, text.len)) };

	if (!config_check_annotation(pair, NOWHERE, failure))
		return false;
	rule.says[RULE_ANNOTATIONS] = (struct rule_value){
		true, .pairs = { arena_copy(&config->arena, &pair, sizeof(pair)), 1 }
	};
	VEC_PUSH(&config->rules, rule);
	return true;
}

enum tracking config_tracking(const struct config *config)
{
	if (config->tracking || !config->argocd_version)
		return config->tracking;
	return config->argocd_version < ARGOCD_VERSION(3, 0) ? TRACKING_BY_LABEL
							     : TRACKING_BY_ANNOTATION;
}

void config_free(struct config *config)
{
	free(config->rules.items);
	free(config->files.items);
	free(config->tracking_labels.items);
	arena_free(&config->arena);
}
