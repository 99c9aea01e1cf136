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

struct matched_rules {
	const struct rule *last[RULE_KEY_COUNT]; /* that sets each key, or NULL */
	struct {
		const struct rule *const *items; /* in the order of the config */
		size_t len;
	} all;
	struct {
		const struct match *const *items;
		size_t len;
	} anchors; /* those of `before` and `after` that it fits */
	finding_set silenced, disabled;
};

struct rule_chain {
	uint32_t rule, next;
};

struct rule_use {
	bool has_matched;
	unsigned applied_keys; /* one bit for each that could apply to a match */
};

/* Owns its index. The config is borrowed, and must not change meanwhile. */
struct matcher {
	const struct config *config;
	const char *namespace; /* of resources that name none; may be NULL */
	struct table first_by_key;
	VEC(struct rule_chain) chains;
	bool indexes_labels, indexes_ends;
	bool renames_jobs;		   /* whether any rule says `run: on-change` */
	bool watches_needs;		   /* or `watch: needs` */
	VEC(const struct match *) anchors; /* of every `before` and `after`, each once */
	/* The few rules that passes ask for, so that no release of a fleet reads them all. */
	VEC(const struct rule *) must_match, annotating, ordering;
	struct arena arena;
	struct table known; /* many resources match the same rules, and so share one result */
	VEC(const struct matched_rules *) results;
	struct rule_use *uses; /* by rule */
};

void matcher_init(struct matcher *matcher, const struct config *config, const char *namespace);

/* `node` is the resource in its document. The result lasts as long as the matcher. */
const struct matched_rules *matcher_match(struct matcher *matcher, const struct resource *resource,
					  struct yaml node);

/* So that it can serve another release. */
void matcher_forget_uses(struct matcher *matcher);

/* Whether the rule has matched nothing so far. */
bool matcher_is_unused(const struct matcher *matcher, const struct rule *rule);

/* Whether the rule has matched and gives that key, but no match could take it. */
bool matcher_is_key_unused(const struct matcher *matcher, const struct rule *rule,
			   enum rule_key key);

bool rules_name_tracking_label(const struct config *config, const struct matched_rules *rules,
			       const char *key);

/* The last rule that writes or removes the annotation `key`, or NULL. `value` gets what it says. */
const struct rule *rules_annotation(const struct matched_rules *rules, const char *key,
				    const char **value);

/* What the last rule that sets a choice or an answer says, or 0. */
int rules_choice(const struct matched_rules *rules, enum rule_key key);

/* HOOKS_AUTO if no rule says. */
enum hooks_mode rules_hooks(const struct matched_rules *rules);

void matcher_free(struct matcher *matcher);

#endif
