#include "config/decode.h"

#include "base/spelling.h"
#include "base/table.h"
#include "config/values.h"
#include "k8s/hooks.h"
#include "yaml/emit.h"
#include "yaml/measure.h"
#include "yaml/scalar.h"

#include <ctype.h>

#define KEY(constant, name, type, choices, meaning) { name, type, choices },
const struct rule_key_type rule_keys[] = {
#include "config/rule_keys.def"
};
#undef KEY

enum { LONGEST_KEY_NAME = 63, LONGEST_KEY_PREFIX = 253, MOST_EVENTS = 32 };

static bool is_qualified_part(struct str part, size_t longest, const char *punctuation)
{
	if (!part.len || part.len > longest || !isalnum((unsigned char)part.ptr[0]) ||
	    !isalnum((unsigned char)part.ptr[part.len - 1]))
		return false;
	for (size_t at = 0; at < part.len; at++)
		if (!isalnum((unsigned char)part.ptr[at]) && !strchr(punctuation, part.ptr[at]))
			return false;
	return true;
}

static bool is_annotation_key(struct str key)
{
	size_t slash = str_find(key, 0, '/');

	if (slash == key.len)
		return is_qualified_part(key, LONGEST_KEY_NAME, "-_.");
	return is_qualified_part(str_slice(key, 0, slash), LONGEST_KEY_PREFIX, "-.") &&
	       is_qualified_part(str_slice(key, slash + 1, key.len), LONGEST_KEY_NAME, "-_.");
}

bool config_check_annotation(struct pair annotation, struct position at, struct failure *failure)
{
	int64_t wave;

	if (!is_annotation_key(str_of(annotation.key)))
		return FAIL(
			failure, at,
			"\"%s\" is not an annotation key that Kubernetes accepts: [PREFIX/]NAME, "
			"with up to 63 letters, digits, \"-\", \"_\" and \".\"",
			annotation.key);
	if (same_text(annotation.key, HELM_FILENAME))
		return FAIL(failure, at, "Helm needs \"%s\" back unchanged", annotation.key);
	if (same_text(annotation.key, ARGO_WAVE) && annotation.value &&
	    !wave_from_text(str_of(annotation.value), &wave))
		return FAIL(failure, at, "\"%s\" must be a whole number", annotation.key);
	return true;
}

/* A misspelled event would match nothing, or in `except` exclude nothing. */
static bool check_events(struct decoder decoder, struct yaml node, struct texts events)
{
	const char *names[MOST_EVENTS] = { "crd-install" };
	size_t count = 1;
	int index;

	for (const struct hook_keyword *event = helm_events; event->name; event++)
		names[count++] = event->name;
	for (const struct hook_keyword *event = argo_events; event->name; event++)
		names[count++] = event->name;
	VEC_EACH(event, &events)
		if (!strpbrk(*event, "*?[") &&
		    keywords_read(helm_events, *event, true) == UNKNOWN_EVENT &&
		    keywords_read(argo_events, *event, true) == UNKNOWN_EVENT &&
		    !spelling_choose(str_of(*event), names, "event", yaml_position(node), &index,
				     decoder.failure))
			return false;
	return true;
}

static bool decode_match(struct decoder decoder, struct yaml node, const char *what,
			 struct match *match)
{
	enum {
		GROUP,
		KIND,
		NAME,
		NAMESPACE,
		EVENT,
		CHART,
		TEMPLATE,
		LABELS,
		ANNOTATIONS,
		KEY_COUNT
	};
	static const char *const keys[] = { "group", "kind",	 "name",   "namespace",	  "event",
					    "chart", "template", "labels", "annotations", NULL };
	struct texts *globs[] = { &match->group, &match->kind,	&match->name,	 &match->namespace,
				  &match->event, &match->chart, &match->template };
	struct yaml values[KEY_COUNT] = { 0 };

	if (!decode_fields(decoder, node, what, keys, values))
		return false;
	for (size_t i = 0; i < COUNT_OF(globs); i++) {
		if (!decode_texts(decoder, values[i], keys[i], globs[i]))
			return false;
		if (values[i].doc && !globs[i]->len)
			return FAIL(decoder.failure, yaml_position(values[i]),
				    "an empty list for \"%s\" matches nothing", keys[i]);
	}
	return check_events(decoder, values[EVENT], match->event) &&
	       decode_pairs(decoder, values[LABELS], keys[LABELS], false, &match->labels) &&
	       decode_pairs(decoder, values[ANNOTATIONS], keys[ANNOTATIONS], false,
			    &match->annotations);
}

static bool decode_selection(struct decoder decoder, struct yaml match, struct yaml except,
			     struct rule *rule)
{
	struct match *exception =
		except.doc ? arena_alloc(decoder.arena, sizeof(*exception)) : NULL;

	rule->except = exception;
	return (!match.doc || decode_match(decoder, match, "\"match\"", &rule->match)) &&
	       (!exception || decode_match(decoder, except, "\"except\"", exception));
}

static bool check_label(struct pair label, struct position at, struct failure *failure)
{
	return (is_annotation_key(str_of(label.key)) &&
		(!label.value || !*label.value ||
		 is_qualified_part(str_of(label.value), LONGEST_KEY_NAME, "-_."))) ||
	       FAIL(failure, at,
		    "Kubernetes does not accept the label \"%s\": its name and its value each have "
		    "up to 63 letters, digits, \"-\", \"_\" and \".\"",
		    label.key);
}

static bool decode_metadata(struct decoder decoder, struct yaml node,
			    const struct rule_key_type *key, struct pairs *pairs)
{
	bool ok = decode_pairs(decoder, node, key->name, true, pairs);
	yaml_entries entries = yaml_list_entries(node);

	for (size_t i = 0; ok && i < entries.len; i++)
		ok = (key->type == VALUE_LABELS ? check_label : config_check_annotation)(
			pairs->items[i], yaml_position(entries.items[i].key), decoder.failure);
	free(entries.items);
	return ok;
}

static bool decode_anchor(struct decoder decoder, struct yaml node, const char *key,
			  struct rule_value *value)
{
	struct match *match = arena_alloc(decoder.arena, sizeof(*match));
	struct buf spelling = { 0 };

	emit_flow(&spelling, node);
	match->spelling = arena_take(decoder.arena, &spelling);
	value->match = match;
	return (yaml_type(node) != TYPE_NULL ||
		FAIL(decoder.failure, yaml_position(node),
		     "\"%s\" needs a match, such as {kind: Job}", key)) &&
	       decode_match(decoder, node, arena_printf(decoder.arena, "\"%s\"", key), match);
}

static bool decode_value(struct decoder decoder, struct yaml node, const struct rule_key_type *key,
			 struct rule_value *value)
{
	value->is_given = true;
	switch (key->type) {
	case VALUE_CHOICE:
		return decode_choice(decoder, node, key->name, key->choices, &value->choice);
	case VALUE_ANSWER:
		return decode_answer(decoder, node, key->name, &value->choice);
	case VALUE_ANNOTATIONS:
	case VALUE_LABELS:
		return decode_metadata(decoder, node, key, &value->pairs);
	case VALUE_MATCH:
		return decode_anchor(decoder, node, key->name, value);
	case VALUE_TEXTS:
		return decode_texts(decoder, node, key->name, &value->texts);
	default:
		return wave_from_text(yaml_text(node), &value->wave) ||
		       FAIL(decoder.failure, yaml_position(node),
			    "\"%s\" must be a whole number, such as -1", key->name);
	}
}

static bool decode_rule(struct decoder decoder, struct yaml node, struct rule *rule)
{
	enum { MATCH, EXCEPT, FIRST_KEY, KEY_COUNT = FIRST_KEY + RULE_KEY_COUNT };
	const char *keys[KEY_COUNT + 1] = { "match", "except" };
	struct yaml values[KEY_COUNT] = { 0 };

	for (size_t key = 0; key < RULE_KEY_COUNT; key++)
		keys[FIRST_KEY + key] = rule_keys[key].name;
	if (!decode_fields(decoder, node, "a rule", keys, values))
		return false;
	if (!values[MATCH].doc)
		return FAIL(decoder.failure, rule->at,
			    "this rule has no \"match\"; write \"match: {}\" for every resource");

	bool ok = decode_selection(decoder, values[MATCH], values[EXCEPT], rule);

	for (size_t key = 0; ok && key < RULE_KEY_COUNT; key++)
		ok = !values[FIRST_KEY + key].doc ||
		     decode_value(decoder, values[FIRST_KEY + key], &rule_keys[key],
				  &rule->says[key]);
	rule->digest = yaml_digest(node, NULL);
	return ok;
}

static bool decode_ignore(struct decoder decoder, struct yaml node, struct rule *rule)
{
	enum { FINDING, MATCH, EXCEPT, KEEP, KEY_COUNT };
	static const char *const keys[] = { "finding", "match", "except", "keepCorrection", NULL };
	struct yaml values[KEY_COUNT] = { 0 };
	struct texts findings = { 0 };
	int keep = ANSWER_UNSET;

	if (!decode_fields(decoder, node, "an entry of \"ignore\"", keys, values) ||
	    !decode_texts(decoder, values[FINDING], keys[FINDING], &findings) ||
	    !decode_answer(decoder, values[KEEP], keys[KEEP], &keep))
		return false;
	if (!findings.len)
		return FAIL(decoder.failure, rule->at,
			    "this entry of \"ignore\" names no \"finding\"");
	VEC_EACH(finding, &findings) {
		int id;

		if (!spelling_choose(str_of(*finding), finding_ids, "finding",
				     yaml_position(values[FINDING]), &id, decoder.failure))
			return false;
		finding_set_add(&rule->silenced, (enum finding_id)id);
	}
	if (keep != ANSWER_YES)
		rule->disabled = rule->silenced;
	return decode_selection(decoder, values[MATCH], values[EXCEPT], rule);
}

static bool selects_everything(const struct rule *rule)
{
	const struct match *m = &rule->match;

	return !rule->except &&
	       !(m->group.len || m->kind.len || m->name.len || m->namespace.len || m->event.len ||
		 m->chart.len || m->template.len || m->labels.len || m->annotations.len);
}

static bool decode_list(struct config *config, struct decoder decoder, struct yaml list,
			const char *key, bool (*decode)(struct decoder, struct yaml, struct rule *))
{
	if (yaml_kind(list) != YAML_SEQUENCE && yaml_type(list) != TYPE_NULL)
		return FAIL(decoder.failure, yaml_position(list),
			    "\"%s\" must be a list, with a dash before each entry", key);
	YAML_EACH_ITEM(node, list) {
		struct rule rule = { .at = yaml_position(node) };

		if (!decode(decoder, node, &rule))
			return false;
		if (selects_everything(&rule))
			finding_set_merge(&config->silenced_everywhere, &rule.silenced);
		VEC_PUSH(&config->rules, rule);
	}
	return true;
}

enum top_key {
	VERSION,
	EXTENDS,
	ENGINE,
	OPERATION,
	GATE_IMAGE,
	PRUNE_LAST,
	TRACKING,
	RULES,
	IGNORE,
	STRICT,
	ARGOCD,
	OPENSHIFT,
	GATE_PULL_SECRETS,
	TOP_KEY_COUNT
};
static const char *const top_keys[] = { "version",	   "extends",	"engine",
					"operation",	   "gateImage", "pruneLast",
					"trackingLabels",  "rules",	"ignore",
					"strict",	   "argocd",	"openShift",
					"gatePullSecrets", NULL };

static bool decode_image(struct decoder decoder, struct yaml node, struct config *config)
{
	const char *image;

	if (!node.doc)
		return true;
	if (!decode_text(decoder, node, top_keys[GATE_IMAGE], &image))
		return false;
	if (yaml_type(node) != TYPE_STRING || !*image || strpbrk(image, " \t\n,"))
		return FAIL(decoder.failure, yaml_position(node),
			    "\"gateImage\" must name one image");
	if (config->locks_gate_image && !same_text(image, config->gate_image))
		return FAIL(decoder.failure, yaml_position(node),
			    "the admin has set \"gateImage\", so an app cannot");
	config->gate_image = image;
	config->sets_gate_image = true;
	return true;
}

/* Such as 3.1, "3.1.5" or v3.1.5+abc. */
static bool decode_version(struct decoder decoder, struct yaml node, unsigned *version)
{
	struct str rest = yaml_text(node), parts[2] = { 0 };
	int64_t numbers[2];

	if (str_starts(rest, "v"))
		rest = str_slice(rest, 1, rest.len);
	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (!str_split(&rest, '.', &parts[i]) || !str_to_int(parts[i], &numbers[i]) ||
		    numbers[i] < !i || numbers[i] >= ARGOCD_VERSION(1, 0))
			return FAIL(decoder.failure, yaml_position(node),
				    "\"version\" must be a version of Argo CD, such as \"3.1\"");
	*version = (unsigned)ARGOCD_VERSION(numbers[0], numbers[1]);
	return true;
}

static bool decode_plugins(struct decoder decoder, struct yaml node, struct pairs *plugins)
{
	int unused = 0;

	YAML_EACH_KEY(key, node)
		if (!decode_choice(decoder, yaml_value_of(key), "plugins",
				   CHOICES("helm", "kustomize"), &unused))
			return false;
	return decode_pairs(decoder, node, "plugins", false, plugins);
}

static bool decode_argocd(struct decoder decoder, struct yaml node, struct config *config)
{
	enum { VERSION, METHOD, DIFF, OPTIONS, PLUGINS, COUNT };
	const char *const *keys = CHOICES("version", "tracking", "serverSideDiff",
					  "kustomizeBuildOptions", "plugins");
	struct yaml values[COUNT] = { 0 };
	int tracking = 0, diff = 0;

	if (!node.doc)
		return true;
	if (!decode_fields(decoder, node, "\"argocd\"", keys, values) ||
	    !decode_choice(decoder, values[METHOD], keys[METHOD],
			   CHOICES("label", "annotation", "annotation+label"), &tracking) ||
	    !decode_answer(decoder, values[DIFF], keys[DIFF], &diff) ||
	    !decode_plugins(decoder, values[PLUGINS], &config->plugins) ||
	    (values[OPTIONS].doc &&
	     !decode_text(decoder, values[OPTIONS], keys[OPTIONS], &config->kustomize_options)))
		return false;
	if (tracking)
		config->tracking = tracking == 1 ? TRACKING_BY_LABEL : TRACKING_BY_ANNOTATION;
	if (diff)
		config->diffs_on_server = (enum answer)diff;
	return !values[VERSION].doc ||
	       decode_version(decoder, values[VERSION], &config->argocd_version);
}

/* What a file leaves out stays as an earlier one set it. */
static bool decode_settings(struct config *config, struct decoder decoder,
			    const struct yaml *values)
{
	int engine = 0, operation = 0, prune_last = 0, strict = 0, openshift = 0;
	struct texts tracking = { 0 };

	if (!decode_choice(decoder, values[ENGINE], top_keys[ENGINE], ENGINE_NAMES, &engine) ||
	    !decode_choice(decoder, values[OPERATION], top_keys[OPERATION], OPERATION_NAMES,
			   &operation) ||
	    !decode_choice(decoder, values[PRUNE_LAST], top_keys[PRUNE_LAST],
			   CHOICES("workloads", "resources", "application"), &prune_last) ||
	    !decode_answer(decoder, values[STRICT], top_keys[STRICT], &strict) ||
	    !decode_answer(decoder, values[OPENSHIFT], top_keys[OPENSHIFT], &openshift) ||
	    !decode_texts(decoder, values[GATE_PULL_SECRETS], top_keys[GATE_PULL_SECRETS],
			  &config->gate_pull_secrets) ||
	    !decode_argocd(decoder, values[ARGOCD], config) ||
	    !decode_image(decoder, values[GATE_IMAGE], config) ||
	    !decode_texts(decoder, values[TRACKING], top_keys[TRACKING], &tracking))
		return false;
	if (engine)
		config->engine = ENGINE_NAMES[engine - 1];
	if (operation)
		config->operation = (enum operation)(operation - 1);
	if (prune_last)
		config->prune_last = (enum prune_last)(prune_last - 1);
	if (strict)
		config->is_strict = strict == ANSWER_YES;
	if (openshift)
		config->is_openshift = (enum answer)openshift;
	VEC_EACH(label, &tracking)
		VEC_PUSH(&config->tracking_labels, *label);
	return true;
}

static void share_anchors(struct config *config)
{
	VEC(const struct match *) anchors = { 0 };
	struct table known = { 0 };

	VEC_EACH(rule, &config->rules) {
		for (struct rule_value *value = &rule->says[RULE_BEFORE];
		     value <= &rule->says[RULE_AFTER]; value++) {
			if (!value->is_given)
				continue;

			uint32_t *index =
				table_slot(&known, text_key(str_of(value->match->spelling)));

			if (*index < anchors.len) {
				value->match = anchors.items[*index];
			} else {
				*index = (uint32_t)anchors.len;
				VEC_PUSH(&anchors, value->match);
			}
		}
	}
	free(anchors.items);
	table_free(&known);
}

bool config_decode(struct config *config, struct yaml root, struct failure *failure)
{
	struct decoder decoder = { &config->arena, failure };
	struct yaml values[TOP_KEY_COUNT] = { 0 };

	if (yaml_type(root) == TYPE_NULL)
		return true;

	/* First, because a later format may have other keys. */
	struct yaml version = yaml_get(root, top_keys[VERSION]);

	if (version.doc && !str_is(yaml_text(version), "1"))
		return FAIL(failure, yaml_position(version),
			    "only \"version: 1\" is known; a later one needs a newer hook2wave");
	if (!decode_fields(decoder, root, "the config", top_keys, values) ||
	    !decode_settings(config, decoder, values) ||
	    !decode_list(config, decoder, values[RULES], top_keys[RULES], decode_rule))
		return false;
	share_anchors(config);
	return decode_list(config, decoder, values[IGNORE], top_keys[IGNORE], decode_ignore);
}
