#include "config/matcher.h"

#include "base/system.h"

#include "k8s/hooks.h"
#include "yaml/scalar.h"

#include <ctype.h>
#include <fnmatch.h>

enum index { BY_NOTHING = 1, BY_NAME, BY_NAME_START, BY_NAME_END, BY_NAMESPACE, BY_KIND, BY_LABEL };

enum { LONGEST_END = 253 };

/* What a rule is matched against. */
struct subject {
	const struct resource *resource;
	const char *namespace;
	struct yaml metadata;
};

typedef VEC(uint32_t) indices;

static const struct matched_rules no_rules = { 0 };

static bool any_matches(struct texts globs, const char *text, int flags)
{
	VEC_EACH(glob, &globs)
		if (!fnmatch(*glob, text, flags))
			return true;
	return !globs.len;
}

static bool pairs_match(struct pairs globs, struct yaml metadata, const char *key)
{
	VEC_EACH(glob, &globs) {
		struct yaml value = yaml_get(yaml_get(metadata, key), glob->key);

		if (!value.doc ||
		    fnmatch(glob->value, arena_text(&value.doc->decoded, yaml_string(value)), 0))
			return false;
	}
	return true;
}

static bool list_has_event(const char *glob, const char *list)
{
	struct str rest = str_of(list), event;
	struct buf name = { 0 };
	bool found = false;

	while (list && !found && str_split(&rest, ',', &event)) {
		name.len = 0;
		buf_add(&name, str_trim(event));
		/* Helm treats the older spelling as the same event. */
		found = !fnmatch(glob, buf_text(&name), system_fnm_casefold) ||
			(str_is_nocase(str_of(glob), "test") &&
			 keywords_read(helm_events, buf_text(&name), true) == TEST);
	}
	buf_free(&name);
	return found;
}

static bool has_event(const char *glob, const struct resource *resource)
{
	return list_has_event(glob, resource_value(resource, HELM_HOOK)) ||
	       list_has_event(glob, resource_value(resource, ARGO_HOOK));
}

static bool events_match(struct texts globs, const struct resource *resource)
{
	VEC_EACH(glob, &globs)
		if (has_event(*glob, resource))
			return true;
	return !globs.len;
}

/* The folder of its template. Without one, its chart label less the version. */
static bool chart_matches(struct texts globs, const struct subject *subject)
{
	if (!globs.len)
		return true;

	struct str rest = str_of(subject->resource->template), part, before = { "", 0 },
		   chart = before;
	struct buf name = { 0 };

	while (!chart.len && str_split(&rest, '/', &part)) {
		chart = str_is(part, "templates") || str_is(part, "crds") ? before : chart;
		before = part;
	}
	if (!chart.len) {
		chart = yaml_text(yaml_get(yaml_get(subject->metadata, "labels"), "helm.sh/chart"));
		for (size_t at = str_find(chart, 0, '.'); at--;)
			if (chart.ptr[at] == '-') {
				chart.len = at;
				break;
			}
	}
	buf_add(&name, chart);

	bool found = any_matches(globs, buf_text(&name), 0);

	buf_free(&name);
	return found;
}

static bool matches(const struct match *match, const struct subject *subject)
{
	const struct resource *resource = subject->resource;
	const char *group = resource->kind.group;
	bool is_core = false;

	VEC_EACH(glob, &match->group)
		is_core |= !*group && same_text(*glob, "core");
	return any_matches(match->kind, resource->kind.name, system_fnm_casefold) &&
	       any_matches(match->name, resource->name, 0) &&
	       (is_core || any_matches(match->group, group, system_fnm_casefold)) &&
	       any_matches(match->namespace, subject->namespace, 0) &&
	       events_match(match->event, resource) && chart_matches(match->chart, subject) &&
	       any_matches(match->template, str_of(resource->template).ptr, 0) &&
	       pairs_match(match->labels, subject->metadata, "labels") &&
	       pairs_match(match->annotations, subject->metadata, "annotations");
}

/* `pre-*` fits pre-delete, but whoever wrote it did not ask to deploy an uninstall Job. */
static bool names_idle_event(const struct rule *rule, const struct resource *resource)
{
	VEC_EACH(glob, &rule->match.event)
		if (has_event(*glob, resource) &&
		    !list_has_event(*glob, "pre-install,post-install,pre-upgrade,post-upgrade,"
					   "PreSync,Sync,PostSync"))
			return true;
	return false;
}

static bool can_take(const struct resource *resource, const struct rule *rule, enum rule_key key)
{
	switch (key) {
	case RULE_PROTECT_BACKUPS:
		return resource->row->backups != BACKUPS_NONE;
	case RULE_RUN:
	case RULE_WATCH:
		return resource->row->runs == RUNS_TEMPLATE;
	case RULE_AWAITED:
		return resource->is_task || rule->says[key].choice == ANSWER_NO;
	case RULE_POD_ANNOTATIONS:
		return resource->pod;
	default:
		return true;
	}
}

static bool takes_effect(const struct rule *rule, enum rule_key key,
			 const struct resource *resource)
{
	int choice = rule->says[key].choice;

	/* A rule for all Jobs must not move or remove what hook2wave itself has added. */
	if (resource_value(resource, OWN_ROLE) &&
	    (key == RULE_HOOKS || key == RULE_WAVE || key == RULE_RUN || key == RULE_BEFORE ||
	     key == RULE_AFTER))
		return false;

	if (key == RULE_HOOKS && (choice == HOOKS_CONVERT || choice == HOOKS_STRIP))
		return !hook_is_idle(resource_value(resource, HELM_HOOK),
				     resource_value(resource, ARGO_HOOK)) ||
		       names_idle_event(rule, resource);
	return can_take(resource, rule, key);
}

static void apply(struct matched_rules *rules, const struct rule *rule,
		  const struct resource *resource, struct rule_use *use)
{
	use->has_matched = true;
	for (enum rule_key key = 0; key < RULE_KEY_COUNT; key++) {
		if (!rule->says[key].is_given)
			continue;
		use->applied_keys |= (unsigned)can_take(resource, rule, key) << key;
		if (takes_effect(rule, key, resource))
			rules->last[key] = rule;
	}
	finding_set_merge(&rules->silenced, &rule->silenced);
	finding_set_merge(&rules->disabled, &rule->disabled);
}

/* Kinds match in any case. Two that this takes for one only cost a needless try. */
static struct key index_key(enum index index, struct str text)
{
	uint64_t folded = index;

	if (index != BY_KIND)
		return key_and(number_key(index), text);
	for (size_t at = 0; at < text.len; at++)
		folded = hash_mix(folded, (uint64_t)tolower((unsigned char)text.ptr[at]));
	return number_key(folded);
}

static struct key label_key(struct str key, struct str value)
{
	return key_and(index_key(BY_LABEL, key), value);
}

static bool is_literal(const char *glob)
{
	return !strpbrk(glob, "*?[\\");
}

static void index_rule(struct matcher *matcher, struct key key, uint32_t rule)
{
	uint32_t *first = table_slot(&matcher->first_by_key, key);

	VEC_PUSH(&matcher->chains, (struct rule_chain){ rule, *first });
	*first = (uint32_t)matcher->chains.len - 1;
}

static bool index_by_texts(struct matcher *matcher, enum index index, struct texts globs,
			   uint32_t rule)
{
	VEC_EACH(glob, &globs)
		if (!is_literal(*glob))
			return false;
	VEC_EACH(glob, &globs)
		index_rule(matcher, index_key(index, str_of(*glob)), rule);
	return globs.len;
}

/* For one glob such as "shop-*" or "*-migrate", by the longer of its two literal ends. */
static bool index_by_end(struct matcher *matcher, struct texts globs, uint32_t rule)
{
	struct str glob = str_of(globs.len == 1 ? globs.items[0] : NULL);
	size_t start = strcspn(glob.ptr, "*?[\\"), end = glob.len;

	while (end && !is_any_of(glob.ptr[end - 1], "*?]\\"))
		end--;
	if (glob.len > LONGEST_END)
		return false;
	if (start >= glob.len - end && start)
		index_rule(matcher, index_key(BY_NAME_START, str_slice(glob, 0, start)), rule);
	else if (end < glob.len)
		index_rule(matcher, index_key(BY_NAME_END, str_slice(glob, end, glob.len)), rule);
	else
		return false;
	matcher->indexes_ends = true;
	return true;
}

static bool index_by_label(struct matcher *matcher, struct pairs labels, uint32_t rule)
{
	VEC_EACH(label, &labels) {
		if (is_literal(label->value)) {
			index_rule(matcher, label_key(str_of(label->key), str_of(label->value)),
				   rule);
			matcher->indexes_labels = true;
			return true;
		}
	}
	return false;
}

static bool must_match(const struct config *config, const struct rule *rule)
{
	if (!finding_set_is_empty(&rule->silenced) ||
	    rule->says[RULE_OPTIONAL].choice == ANSWER_YES)
		return false;
	/* A config may start as the output of --print-default-config. */
	for (size_t i = 0; i < config->rules.len && config->rules.items[i].is_built_in; i++)
		if (config->rules.items[i].digest == rule->digest)
			return false;
	return true;
}

static void list_rule(struct matcher *matcher, const struct rule *rule)
{
	if (must_match(matcher->config, rule))
		VEC_PUSH(&matcher->must_match, rule);
	if (rule->says[RULE_ANNOTATIONS].is_given)
		VEC_PUSH(&matcher->annotating, rule);
	if (rule_sets_order(rule))
		VEC_PUSH(&matcher->ordering, rule);
}

void matcher_init(struct matcher *matcher, const struct config *config, const char *namespace)
{
	*matcher = (struct matcher){ .config = config, .namespace = namespace };
	matcher->uses = mem_alloc(config->rules.len, sizeof(*matcher->uses));
	for (uint32_t rule = 0; rule < config->rules.len; rule++) {
		const struct match *match = &config->rules.items[rule].match;
		const struct rule_value *says = config->rules.items[rule].says;

		list_rule(matcher, &config->rules.items[rule]);
		matcher->renames_jobs |= says[RULE_RUN].choice == RUN_ON_CHANGE;
		matcher->watches_needs |= says[RULE_WATCH].choice == WATCH_NEEDS;
		for (enum rule_key key = RULE_BEFORE; key <= RULE_AFTER; key++)
			if (says[key].is_given &&
			    table_add(&matcher->known, number_key((uintptr_t)says[key].match)))
				VEC_PUSH(&matcher->anchors, says[key].match);
		if (!index_by_texts(matcher, BY_NAME, match->name, rule) &&
		    !index_by_label(matcher, match->labels, rule) &&
		    (config->rules.items[rule].is_built_in ||
		     !index_by_end(matcher, match->name, rule)) &&
		    !index_by_texts(matcher, BY_NAMESPACE, match->namespace, rule) &&
		    !index_by_texts(matcher, BY_KIND, match->kind, rule))
			index_rule(matcher, index_key(BY_NOTHING, str_of("")), rule);
	}
}

static void add_matching(const struct matcher *matcher, struct key key,
			 const struct subject *subject, indices *found)
{
	for (uint32_t at = table_get(&matcher->first_by_key, key); at != TABLE_NONE;
	     at = matcher->chains.items[at].next) {
		uint32_t index = matcher->chains.items[at].rule;
		const struct rule *rule = &matcher->config->rules.items[index];

		if (matches(&rule->match, subject) &&
		    !(rule->except && matches(rule->except, subject)))
			VEC_PUSH(found, index);
	}
}

static int by_index(const void *a, const void *b)
{
	return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static indices find_rules(const struct matcher *matcher, const struct subject *subject)
{
	const struct resource *resource = subject->resource;
	struct str name = str_of(resource->name);
	indices found = { 0 };

	add_matching(matcher, index_key(BY_NOTHING, str_of("")), subject, &found);
	add_matching(matcher, index_key(BY_NAME, name), subject, &found);
	add_matching(matcher, index_key(BY_NAMESPACE, str_of(subject->namespace)), subject, &found);
	add_matching(matcher, index_key(BY_KIND, str_of(resource->kind.name)), subject, &found);
	for (size_t cut = 0; matcher->indexes_ends && cut < name.len && cut < LONGEST_END; cut++) {
		add_matching(matcher, index_key(BY_NAME_START, str_slice(name, 0, cut + 1)),
			     subject, &found);
		add_matching(matcher,
			     index_key(BY_NAME_END, str_slice(name, name.len - cut - 1, name.len)),
			     subject, &found);
	}
	if (matcher->indexes_labels) {
		yaml_entries labels = yaml_list_entries(yaml_get(subject->metadata, "labels"));

		VEC_EACH(label, &labels)
			add_matching(matcher, label_key(label->name, yaml_string(label->value)),
				     subject, &found);
		free(labels.items);
	}
	VEC_SORT(&found, by_index);
	return found;
}

/* All that the result is made of: the rules, which of them take effect, and the anchors. */
static const struct matched_rules *share(struct matcher *matcher, struct matched_rules rules)
{
	struct key key = text_key((struct str){ (const char *)rules.last, sizeof(rules.last) });
	size_t all_size = rules.all.len * sizeof(const void *),
	       anchors_size = rules.anchors.len * sizeof(const void *);

	key = key_and(key, (struct str){ all_size ? (const char *)rules.all.items : "", all_size });
	key = key_and(key, (struct str){ anchors_size ? (const char *)rules.anchors.items : "",
					 anchors_size });

	uint32_t *index = table_slot(&matcher->known, key);

	if (*index == TABLE_NONE) {
		*index = (uint32_t)matcher->results.len;
		rules.all.items =
			arena_copy(&matcher->arena, (const void *)rules.all.items, all_size);
		rules.anchors.items = arena_copy(&matcher->arena, (const void *)rules.anchors.items,
						 anchors_size);
		VEC_PUSH(&matcher->results, arena_copy(&matcher->arena, &rules, sizeof(rules)));
	}
	return matcher->results.items[*index];
}

const struct matched_rules *matcher_match(struct matcher *matcher, const struct resource *resource,
					  struct yaml node)
{
	struct subject subject = { resource, resource->namespace, yaml_get(node, "metadata") };
	struct matched_rules rules = { 0 };
	VEC(const struct rule *) all = { 0 };
	VEC(const struct match *) anchors = { 0 };

	if (!subject.namespace)
		subject.namespace = matcher->namespace && !resource->row->is_cluster_scoped
					    ? matcher->namespace
					    : "";

	indices found = find_rules(matcher, &subject);

	VEC_EACH(index, &found) {
		const struct rule *rule = &matcher->config->rules.items[*index];

		apply(&rules, rule, resource, &matcher->uses[*index]);
		VEC_PUSH(&all, rule);
	}
	VEC_EACH(anchor, &matcher->anchors)
		if (matches(*anchor, &subject))
			VEC_PUSH(&anchors, *anchor);
	rules.all.items = all.items;
	rules.all.len = all.len;
	rules.anchors.items = anchors.items;
	rules.anchors.len = anchors.len;

	const struct matched_rules *result =
		all.len || anchors.len ? share(matcher, rules) : &no_rules;

	free(all.items);
	free(anchors.items);
	free(found.items);
	return result;
}

void matcher_forget_uses(struct matcher *matcher)
{
	memset(matcher->uses, 0, matcher->config->rules.len * sizeof(*matcher->uses));
}

bool matcher_is_unused(const struct matcher *matcher, const struct rule *rule)
{
	return !matcher->uses[rule - matcher->config->rules.items].has_matched;
}

bool matcher_is_key_unused(const struct matcher *matcher, const struct rule *rule,
			   enum rule_key key)
{
	struct rule_use use = matcher->uses[rule - matcher->config->rules.items];

	return use.has_matched && rule->says[key].is_given && !(use.applied_keys >> key & 1);
}

bool rules_name_tracking_label(const struct config *config, const struct matched_rules *rules,
			       const char *key)
{
	VEC_EACH(label, &config->tracking_labels)
		if (same_text(*label, key))
			return true;
	VEC_EACH(rule, &rules->all)
		VEC_EACH(label, &(*rule)->says[RULE_TRACKING_LABELS].texts)
			if (same_text(*label, key))
				return true;
	return false;
}

const struct rule *rules_annotation(const struct matched_rules *rules, const char *key,
				    const char **value)
{
	const struct rule *last = NULL;

	VEC_EACH(rule, &rules->all) {
		VEC_EACH(annotation, &(*rule)->says[RULE_ANNOTATIONS].pairs) {
			if (same_text(annotation->key, key)) {
				*value = annotation->value;
				last = *rule;
			}
		}
	}
	return last;
}

int rules_choice(const struct matched_rules *rules, enum rule_key key)
{
	return rules->last[key] ? rules->last[key]->says[key].choice : 0;
}

enum hooks_mode rules_hooks(const struct matched_rules *rules)
{
	return rules->last[RULE_HOOKS] ? (enum hooks_mode)rules_choice(rules, RULE_HOOKS)
				       : HOOKS_AUTO;
}

void matcher_free(struct matcher *matcher)
{
	table_free(&matcher->first_by_key);
	free(matcher->chains.items);
	free(matcher->anchors.items);
	free(matcher->must_match.items);
	free(matcher->annotating.items);
	free(matcher->ordering.items);
	free(matcher->uses);
	free(matcher->results.items);
	table_free(&matcher->known);
	arena_free(&matcher->arena);
}
