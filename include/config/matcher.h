/*
 * Finds the rules that match a resource, and what they come to together.
 *
 * Rules are indexed by a literal name, label, namespace or kind, so that a long
 * config does not cost each resource its length.
 */
#ifndef HOOK2WAVE_CONFIG_MATCHER_H
#define HOOK2WAVE_CONFIG_MATCHER_H

#include "base/table.h"
#include "config/config.h"
#include "k8s/resource.h"

/* For each key, the last matching rule that sets it, or NULL. */
struct matched_rules {
	const struct rule *hooks, *wave, *run, *scope, *protect_backups, *awaited;
	struct {
		const struct rule *const *items; /* those with annotations or tracking labels */
		size_t len;
	} additions;
	finding_set silenced, disabled;
};

struct rule_chain {
	uint32_t rule, next;
};

/* Owns its index. The config is borrowed, and must not change meanwhile. */
struct matcher {
	const struct config *config;
	const char *namespace; /* of resources that name none; may be NULL */
	struct table first_by_key;
	VEC(struct rule_chain) chains;
	bool indexes_labels;
	bool renames_jobs; /* whether any rule says `run: on-change` */
	bool *used;	   /* by rule */
};

void matcher_init(struct matcher *matcher, const struct config *config, const char *namespace);

/* `node` is the resource in its document. The result is static or in `arena`. */
const struct matched_rules *matcher_match(struct matcher *matcher, const struct resource *resource,
					  struct yaml node, struct arena *arena);

/* Whether it is a rule of the user's own that has matched nothing so far. */
bool matcher_is_unused(const struct matcher *matcher, const struct rule *rule);

/* The last rule that writes or removes the annotation `key`, or NULL. `value` gets what it says. */
const struct rule *rules_annotation(const struct matched_rules *rules, const char *key,
				    const char **value);

enum hooks_mode rules_hooks(const struct matched_rules *rules);

void matcher_free(struct matcher *matcher);

#endif
