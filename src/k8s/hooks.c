#include "k8s/hooks.h"

#include "base/mem.h"
#include "base/table.h"

const struct hook_keyword helm_events[] = {
	{ "pre-install", PRE_INSTALL },
	{ "post-install", POST_INSTALL },
	{ "pre-upgrade", PRE_UPGRADE },
	{ "post-upgrade", POST_UPGRADE },
	{ "pre-delete", PRE_DELETE },
	{ "post-delete", POST_DELETE },
	/* Argo CD never applies these: removing the hook would deploy them. */
	{ "pre-rollback", ROLLBACK },
	{ "post-rollback", ROLLBACK },
	{ "test", TEST },
	{ "test-success", TEST },
	{ "test-failure", TEST },
	{ NULL, 0 },
};

const struct hook_keyword argo_events[] = {
	{ "PreSync", ARGO_PRE_SYNC },	    { "Sync", ARGO_SYNC },
	{ "PostSync", ARGO_POST_SYNC },	    { "PreDelete", ARGO_PRE_DELETE },
	{ "PostDelete", ARGO_POST_DELETE }, { "SyncFail", ARGO_NO_SYNC },
	{ "Skip", ARGO_NO_SYNC },	    { NULL, 0 },
};

const struct hook_keyword helm_policies[] = {
	{ "before-hook-creation", BEFORE_CREATION },
	{ "hook-succeeded", ON_SUCCESS },
	{ "hook-failed", ON_FAILURE },
	{ NULL, 0 },
};

const struct hook_keyword argo_policies[] = {
	{ "BeforeHookCreation", BEFORE_CREATION },
	{ "HookSucceeded", ON_SUCCESS },
	{ "HookFailed", ON_FAILURE },
	{ NULL, 0 },
};

unsigned keywords_read(const struct hook_keyword *keywords, const char *list, bool ignore_case)
{
	struct str rest = str_of(list), field;
	unsigned bits = 0;

	while (list && str_split(&rest, ',', &field)) {
		const struct hook_keyword *keyword = keywords;

		field = str_trim(field);
		while (keyword->name && !(ignore_case ? str_is_nocase(field, keyword->name)
						      : str_is(field, keyword->name)))
			keyword++;
		bits |= keyword->name ? keyword->bit : UNKNOWN_EVENT;
	}
	return bits;
}

void keywords_write(struct buf *out, const struct hook_keyword *keywords, unsigned bits)
{
	for (const char *separator = ""; keywords->name; keywords++) {
		if (bits & keywords->bit) {
			buf_printf(out, "%s%s", separator, keywords->name);
			separator = ",";
		}
	}
}

bool argo_is_hook(const char *helm_hook, const char *argo_hook)
{
	return argo_hook || (helm_hook && !same_text(helm_hook, "crd-install"));
}

enum phase argo_phase(const char *helm_hook, const char *argo_hook)
{
	unsigned events = keywords_read(argo_events, argo_hook, false) & ~(unsigned)UNKNOWN_EVENT;

	if (!argo_is_hook(helm_hook, argo_hook))
		return PHASE_SYNC;
	if (!events)
		events = keywords_read(helm_events, helm_hook, false);
	if (events & (ARGO_PRE_SYNC | PRE_EVENTS))
		return PHASE_PRE;
	if (events & ARGO_SYNC)
		return PHASE_SYNC;
	return events & (ARGO_POST_SYNC | POST_EVENTS) ? PHASE_POST : PHASE_NEVER;
}

bool hook_is_idle(const char *helm_hook, const char *argo_hook)
{
	if (argo_hook && *argo_hook)
		return argo_phase(helm_hook, argo_hook) == PHASE_NEVER;
	return argo_is_hook(helm_hook, argo_hook) &&
	       !(keywords_read(helm_events, helm_hook, true) & HELM_SYNC_EVENTS);
}

bool options_have(const char *list, const char *option)
{
	struct str rest = str_of(list), field;

	while (str_split(&rest, ',', &field))
		if (str_is(str_trim(field), option))
			return true;
	return false;
}

struct option_set {
	VEC(struct str) options;
	struct table indices; /* by name */
};

/* Returns whether anything changed. */
static bool add_options(struct option_set *set, struct str list)
{
	bool changed = false;

	for (struct str option; str_split(&list, ',', &option);) {
		option = str_trim(option);
		if (!option.len)
			continue;

		struct str name = str_slice(option, 0, str_find(option, 0, '='));
		uint32_t *index = table_slot(&set->indices, text_key(name));

		if (*index >= set->options.len) {
			*index = (uint32_t)set->options.len;
			VEC_PUSH(&set->options, str_of(""));
		}
		changed |= !str_equal(set->options.items[*index], option);
		set->options.items[*index] = option;
	}
	return changed;
}

void options_merge(struct buf *list, const char *added)
{
	struct option_set set = { 0 };

	add_options(&set, buf_str(list));
	if (add_options(&set, str_of(added))) {
		struct buf merged = { 0 };

		VEC_EACH(option, &set.options)
			buf_join(&merged, ",", *option);
		buf_free(list);
		*list = merged;
	}
	free(set.options.items);
	table_free(&set.indices);
}
