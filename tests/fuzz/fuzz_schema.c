/* Skimming a CRD's schema accepts what the full parse does, and bounds its size rightly. */
#include "pipeline.h"

#include "yaml/measure.h"

static const char head[] = "kind: CustomResourceDefinition\nspec:\n  openAPIV3Schema:\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct position origin = { "input", 1, 1 };
	struct yaml_parser skimming = { .skims = true };
	struct failure failure = { 0 };
	struct yaml_doc full, skimmed;
	struct buf text = { 0 };

	buf_puts(&text, head);
	buf_add(&text, (struct str){ (const char *)data, size });

	bool is_valid = yaml_parse(NULL, &full, buf_str(&text), origin, &failure);

	if (yaml_parse(&skimming, &skimmed, buf_str(&text), origin, &failure)) {
		REQUIRE(is_valid);

		size_t json = yaml_json_size(yaml_root(&full), SIZE_MAX);

		REQUIRE(yaml_digest(yaml_root(&full), "spec") ==
				yaml_digest(yaml_root(&skimmed), "spec") ||
			skimmed.has_anchors ||
			str_contains((struct str){ (const char *)data, size }, "openAPIV3Schema"));
		REQUIRE(!yaml_json_reaches(yaml_root(&skimmed), json + 1) ||
			yaml_json_reaches(yaml_root(&full), json + 1));
		REQUIRE(yaml_json_reaches(yaml_root(&skimmed), json) ||
			!yaml_json_reaches(yaml_root(&full), json));
	}
	yaml_free(&full);
	yaml_free(&skimmed);
	yaml_parser_free(&skimming);
	buf_free(&text);
	buf_free(&failure.message);
	return 0;
}
