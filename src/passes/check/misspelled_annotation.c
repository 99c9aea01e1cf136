/* Argo CD disregards an annotation or a value that it does not know. */
#include "passes/passes.h"

static const char *const keys[] = {
	ARGO_HOOK, ARGO_DELETE_POLICY, ARGO_WAVE, ARGO_SYNC_OPTIONS, ARGO_COMPARE_OPTIONS, NULL,
};

static const char *const *values_of(const char *key)
{
	static const char *const hooks[] = { "PreSync", "Sync",	     "PostSync",   "SyncFail",
					     "Skip",	"PreDelete", "PostDelete", NULL };
	static const char *const policies[] = { "BeforeHookCreation", "HookSucceeded", "HookFailed",
						NULL };
	static const char *const sync_options[] = {
		"Prune=false",
		"Prune=true",
		"Prune=confirm",
		"PruneLast=true",
		"PruneLast=false",
		"Delete=false",
		"Delete=true",
		"Delete=confirm",
		"Force=true",
		"Force=false",
		"Replace=true",
		"Replace=false",
		"Validate=false",
		"Validate=true",
		"ServerSideApply=true",
		"ServerSideApply=false",
		"SkipDryRunOnMissingResource=true",
		"SkipDryRunOnMissingResource=false",
		NULL,
	};
	static const char *const compare_options[] = { "IgnoreExtraneous", "ServerSideDiff=true",
						       "ServerSideDiff=false", NULL };
	static const char *const *const values[] = { hooks, policies, NULL, sync_options,
						     compare_options };

	return values[spelling_find(str_of(key), keys)];
}

/* What is near nothing known may be of a later Argo CD. */
static void check_word(struct plan *plan, const struct rule *rule, struct str word,
		       const char *const *known)
{
	const char *nearest = spelling_find(word, known) < 0 ? spelling_nearest(word, known) : NULL;

	if (nearest)
		PLAN_REPORT(plan, FINDING_MISSPELLED_ANNOTATION, .rule = rule, .at = rule->at,
			    .text = plan_say(plan,
					     "Argo CD disregards \"%.*s\"; did you mean \"%s\"?",
					     STR_ARG(word), nearest));
}

static void check_pair(struct plan *plan, const struct rule *rule, const struct pair *pair)
{
	static const char *const endings[] = { "hook",	       "hook-delete-policy", "sync-wave",
					       "sync-options", "compare-options",    NULL };
	struct str key = str_of(pair->key), rest = str_of(pair->value), word;

	if (spelling_find(key, keys) >= 0) {
		while (values_of(pair->key) && str_split(&rest, ',', &word))
			if (str_trim(word).len)
				check_word(plan, rule, str_trim(word), values_of(pair->key));
	} else if (str_starts(key, ARGO_PREFIX)) {
		check_word(plan, rule, str_slice(key, strlen(ARGO_PREFIX), key.len), endings);
	} else if (str_starts(key, "argo")) {
		check_word(plan, rule, key, keys);
	}
}

void misspelled_annotation(struct plan *plan)
{
	VEC_EACH(rule, &plan->options.matcher->annotating)
		VEC_EACH(pair, &(*rule)->says[RULE_ANNOTATIONS].pairs)
			if (pair->value)
				check_pair(plan, *rule, pair);
}
