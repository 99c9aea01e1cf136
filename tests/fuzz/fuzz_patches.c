/* `patches`: whatever the names and values, the kustomization and each of its patches are YAML. */
#include "output/component.h"
#include "output/component_checks.h"
#include "pipeline.h"
#include "wording/timeline.h"
#include "yaml/scalar.h"

static void check_kustomization(struct str text)
{
	struct failure failure = { 0 };
	struct yaml_doc doc;

	REQUIRE(yaml_parse(NULL, &doc, text, NOWHERE, &failure));
	YAML_EACH_KEY(key, yaml_root(&doc))
		REQUIRE(str_is_among(yaml_text(key),
				     "apiVersion kind resources patches replacements"));
	YAML_EACH_ITEM(patch, yaml_get(yaml_root(&doc), "patches")) {
		struct yaml_doc inner;

		REQUIRE(yaml_parse(NULL, &inner, yaml_text(yaml_get(patch, "patch")), NOWHERE,
				   &failure));
		YAML_EACH_ITEM(operation, yaml_root(&inner))
			REQUIRE(str_is_among(yaml_text(yaml_get(operation, "op")),
					     "test add remove"));
		yaml_free(&inner);
	}
	yaml_free(&doc);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config config;
	struct failure failure = { 0 };
	output_files files = { 0 };
	struct buf text = { 0 };
	struct rewriting run;

	if (!config.rules.len)
		load_config(&config, "operation: detect");
	if (rewriting_run(&run, &config, &engine_argocd,
			  (struct str){ (const char *)data, size })) {
		plan_sort_findings(&run.release.plan);
		if (component_check_loadable(&run.release, &failure) &&
		    component_list_files(&run.release, timeline_reasons(&run.release.plan), NULL,
					 &files, &failure)) {
			struct piece last = files.items[files.len - 1].content.items[0];

			REQUIRE(spool_read(&run.release.spool, last.offset, last.len, &text,
					   &failure));
			check_kustomization(buf_str(&text));
		} else {
			REQUIRE(failure.message.len);
		}
	}
	rewriting_free(&run);
	free(files.items);
	buf_free(&text);
	buf_free(&failure.message);
	return 0;
}
