/* `diff`, given two releases. */
#include "diff/diff.h"
#include "engines/engines.h"
#include "pipeline.h"
#include "report/diff.h"

static sync_changes changes_between(struct rewriting *old, struct rewriting *new)
{
	struct failure failure = { 0 };
	sync_changes changes = { 0 };

	REQUIRE(diff_releases(&old->release, &new->release, &changes, &failure));
	for (size_t i = 1; i < changes.len; i++)
		REQUIRE(sync_position_compare(changes.items[i - 1].at, changes.items[i].at) <= 0);
	return changes;
}

static void only_hooks_run_again(struct rewriting *version)
{
	sync_changes changes = changes_between(version, version);

	VEC_EACH(change, &changes)
		REQUIRE(change->step->place.is_hook ||
			(change->action == ACTION_RECREATE &&
			 step_has_option(change->step, ARGO_SYNC_OPTIONS, "Replace=true")));
	free(changes.items);
}

static bool has_change(const sync_changes *changes, enum action action, const struct step *step)
{
	VEC_EACH(change, changes)
		if (change->action == action && change->step == step)
			return true;
	return false;
}

static void json_lists_them(const sync_changes *changes)
{
	struct page page = { .fd = -1 };
	struct failure failure = { 0 };
	struct yaml_doc doc = { 0 };
	size_t count = 0;

	report_diff(&page, changes, FORMAT_JSON);
	/* A long report has been flushed in part. */
	if (!page.error) {
		REQUIRE(yaml_parse(NULL, &doc, buf_str(&page.text), NOWHERE, &failure));
		YAML_EACH_ITEM(item, yaml_get(yaml_root(&doc), "changes"))
			count++;
		REQUIRE(count == changes->len);
	}
	report_diff(&page, changes, FORMAT_TEXT);
	report_diff(&page, changes, FORMAT_MARKDOWN);
	REQUIRE(str_find(buf_str(&page.text), 0, '\033') == page.text.len);
	yaml_free(&doc);
	buf_free(&page.text);
}

static void a_revert_creates_what_was_pruned(struct rewriting *old, struct rewriting *new)
{
	sync_changes forth = changes_between(old, new), back = changes_between(new, old);

	VEC_EACH(change, &forth)
		REQUIRE(change->action != ACTION_PRUNE ||
			has_change(&back, ACTION_CREATE, change->step) ||
			resource_value(change->step->resource, OWN_ROLE));
	json_lists_them(&forth);
	free(forth.items);
	free(back.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config configs[2];
	struct str input = { (const char *)data, size };
	struct rewriting old = { 0 }, new = { 0 };
	const struct config *config = &configs[size % 2];

	if (!config->rules.len) {
		load_config(&configs[0], "");
		load_config(&configs[1], "operation: detect");
	}
	if (rewriting_run(&old, config, &engine_argocd, next_file(&input)) &&
	    rewriting_run(&new, config, &engine_argocd, next_file(&input))) {
		only_hooks_run_again(&new);
		a_revert_creates_what_was_pruned(&old, &new);
	}
	rewriting_free(&old);
	rewriting_free(&new);
	return 0;
}
