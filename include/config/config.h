/*
 * A run's configuration: the built-in rules, then the user's, then the command line's.
 *
 * A zeroed config is empty. It owns its rules, and its arena holds all their texts.
 */
#ifndef HOOK2WAVE_CONFIG_CONFIG_H
#define HOOK2WAVE_CONFIG_CONFIG_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"
#include "base/spelling.h"
#include "findings/types.h"
#include "yaml/doc.h"

#define CONFIG_FILE_NAME ".hook2wave.yaml"
#define MISNAMED_CONFIG ".hook2wave.yml"

struct texts {
	const char *const *items;
	size_t len;
};

struct pair {
	const char *key, *value;
};

struct pairs {
	const struct pair *items;
	size_t len;
};

/* Globs. A field that is empty was not given, and matches anything. */
struct match {
	struct texts group, kind, name, namespace, event, chart, template;
	struct pairs labels, annotations;
	const char *spelling; /* of a `before` or `after`; those that are alike become one */
};

/* In each of these, zero means that no rule says. */
enum hooks_mode { HOOKS_UNSET, HOOKS_AUTO, HOOKS_CONVERT, HOOKS_STRIP, HOOKS_KEEP, HOOKS_DROP };
enum run_mode { RUN_UNSET, RUN_EVERY_SYNC, RUN_ON_CHANGE };
enum watch { WATCH_UNSET, WATCH_SPEC, WATCH_NEEDS };
enum scope { SCOPE_UNSET, SCOPE_CLUSTER, SCOPE_NAMESPACED };
enum answer { ANSWER_UNSET, ANSWER_NO, ANSWER_YES };

enum operation {
	OPERATION_AUTO,
	OPERATION_ANY,
	OPERATION_INSTALL,
	OPERATION_UPGRADE,
	OPERATION_DETECT
};
#define OPERATION_NAMES CHOICES("auto", "any", "install", "upgrade", "detect")
#define ENGINE_NAMES CHOICES("argocd", "helm", "pulumi")

#define KEY(constant, ...) RULE_##constant,
enum rule_key {
#include "config/rule_keys.def"
	RULE_KEY_COUNT
};
#undef KEY

struct rule_value {
	bool is_given;
	union {
		int choice; /* or an answer */
		int64_t wave;
		struct pairs pairs; /* a NULL value removes the key */
		struct texts texts;
		const struct match *match;
	};
};

/* An `ignore` entry is a rule too, one that only sets `silenced` and `disabled`. */
struct rule {
	struct position at; /* for an option, `file` is the option itself and `line` is 0 */
	struct match match;
	const struct match *except; /* or NULL */
	struct rule_value says[RULE_KEY_COUNT];
	finding_set silenced; /* not reported */
	finding_set disabled; /* not corrected either */
	uint64_t digest;      /* to recognise a copy of a built-in rule */
	bool is_built_in;
};

static inline bool rule_sets_order(const struct rule *rule)
{
	return rule->says[RULE_BEFORE].is_given || rule->says[RULE_AFTER].is_given;
}

enum prune_last { PRUNE_LAST_WORKLOADS, PRUNE_LAST_RESOURCES, PRUNE_LAST_APPLICATION };
enum tracking { TRACKING_UNKNOWN, TRACKING_BY_LABEL, TRACKING_BY_ANNOTATION };

#define ARGOCD_VERSION(major, minor) ((major)*1000 + (minor))

struct config_file {
	const char *real_path;
	bool is_loading;
};

struct config {
	struct arena arena;
	VEC(struct rule) rules;
	text_list tracking_labels;
	const char *engine; /* NULL if no file says */
	const char *gate_image;
	enum operation operation;
	const char *folder; /* where relative paths start, or NULL for the current one */
	const char *root;   /* that `extends` must stay inside, or NULL */
	VEC(struct config_file) files;
	bool sets_gate_image, locks_gate_image;
	bool is_strict;
	enum answer is_openshift;
	struct texts gate_pull_secrets;
	enum prune_last prune_last;
	unsigned argocd_version; /* 0 if it is not known */
	enum tracking tracking;	 /* see config_tracking() */
	enum answer diffs_on_server;
	const char *kustomize_options; /* NULL if no file says */
	struct pairs plugins;	       /* a glob of names, and "helm" or "kustomize" */
	finding_set silenced_everywhere;
};

/* The text of config/default.yaml. */
extern const char config_default_text[];

/* A copy that can take more layers. It borrows the texts of `base`. */
struct config config_derive(const struct config *base);

bool config_load_defaults(struct config *config, struct failure *failure);

/* What it extends comes first. `path` and `name` are borrowed for as long as the config is used. */
bool config_load_file(struct config *config, const char *path, struct failure *failure);
bool config_load_node(struct config *config, struct yaml root, struct failure *failure);
bool config_load_text(struct config *config, struct str text, const char *name,
		      struct failure *failure);

/* The rules that --strip KIND and --annotate KIND:KEY=VALUE stand for. */
bool config_add_strip(struct config *config, const char *argument, struct failure *failure);
bool config_add_annotate(struct config *config, const char *argument, struct failure *failure);

/* As the config says, or else as that version of Argo CD does by default. */
enum tracking config_tracking(const struct config *config);

void config_free(struct config *config);

#endif
