/* The config decoder, and what the configs that it accepts do to a release. */
#include "pipeline.h"

static const char release[] =
	"apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: shop\n  labels: {tier: web}\n"
	"---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: shop}\n"
	"spec: {template: {spec: {serviceAccountName: shop, containers: [{name: c}]}}}\n"
	"---\napiVersion: batch/v1\nkind: Job\n"
	"metadata: {name: shop-migrate, annotations: {helm.sh/hook: pre-install}}\n"
	"spec: {template: {spec: {serviceAccountName: shop, containers: [{name: c}]}}}\n"
	"---\napiVersion: v1\nkind: Secret\n"
	"metadata: {name: shop, annotations: {helm.sh/hook: post-install}}\n"
	"---\napiVersion: v1\nkind: Pod\n"
	"metadata: {name: probe, annotations: {helm.sh/hook: test}}\n"
	"---\napiVersion: velero.io/v1\nkind: Schedule\nmetadata: {name: daily}\nspec: {}\n";

/* A rule that selects by what a rewrite changes may rightly select otherwise the second time. */
static bool selects_stably(const struct config *config)
{
	bool renames = false, selects_names = false;

	VEC_EACH(rule, &config->rules) {
		const struct match *matches[] = { &rule->match,
						  rule->except ? rule->except : &rule->match };

		ARRAY_EACH(match, matches) {
			if ((*match)->event.len || (*match)->annotations.len)
				return false;
			selects_names |= (*match)->name.len && !rule->is_built_in;
		}
		renames |= rule->says[RULE_RUN].choice == RUN_ON_CHANGE;
		if (rule->says[RULE_LABELS].is_given)
			return false;
	}
	return !(renames && selects_names);
}

static void rewrite_twice(const struct config *config)
{
	const struct engine *engine = engine_named(config->engine ? config->engine : "argocd");
	struct buf first = { 0 }, second = { 0 }, unconfigured = { 0 };
	struct config empty = { 0 };

	if (rewrite_text(config, engine, str_of(release), &first, NULL)) {
		REQUIRE(rewrite_text(&empty, &engine_as_is, buf_str(&first), &unconfigured, NULL));
		if (selects_stably(config)) {
			REQUIRE(rewrite_text(config, engine, buf_str(&first), &second, NULL));
			REQUIRE(str_equal(buf_str(&first), buf_str(&second)));
		}
	}
	buf_free(&first);
	buf_free(&second);
	buf_free(&unconfigured);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct failure failure = { 0 };
	struct config config = { 0 };

	load_config(&config, "");
	/* So that `extends` reads none of this machine's files. */
	config.root = "/nonexistent";
	if (config_load_text(&config, (struct str){ (const char *)data, size }, "config", &failure))
		rewrite_twice(&config);
	else
		REQUIRE(failure.message.len && failure.at.line &&
			same_text(failure.at.file, "config"));
	config_free(&config);
	buf_free(&failure.message);
	return 0;
}
