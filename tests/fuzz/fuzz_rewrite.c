/* The splitter, repairs and splicer, with the planner between them. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "pipeline.h"

#define PROBE ARGO_PREFIX "probe"

static const char rules[] = "rules: [{match: {}, annotations: {" PROBE ": \"yes\", k: null}}]";

static void holds_the_plan(const struct release *release)
{
	VEC_EACH(step, &release->plan.steps) {
		REQUIRE(same_text(resource_value((*step)->resource, PROBE), "yes"));
		/* The only Helm hooks left for a sync are those that a PreSync task pins. */
		REQUIRE(!step_was_helm_hook(*step) || (*step)->place.mode == OUTPUT_AS_IS);
		VEC_EACH(annotation, &(*step)->resource->annotations)
			REQUIRE(!annotation->is_unquoted_number);
	}
}

/* Each part between two "---" is read alike by a new parser and by one that read those before. */
static void parser_remembers_nothing(struct str rest)
{
	struct yaml_parser parser = { 0 };

	while (rest.len) {
		const char *marker = memmem(rest.ptr, rest.len, "---", 3);
		struct str part = { rest.ptr, marker ? (size_t)(marker - rest.ptr) : rest.len };
		struct failure used_says = { 0 }, new_says = { 0 };
		struct yaml_doc by_used, by_new;

		REQUIRE(yaml_parse(&parser, &by_used, part, NOWHERE, &used_says) ==
			yaml_parse(NULL, &by_new, part, NOWHERE, &new_says));
		REQUIRE(str_equal(buf_str(&used_says.message), buf_str(&new_says.message)));
		REQUIRE(by_used.nodes.len == by_new.nodes.len);
		VEC_EACH(node, &by_used.nodes) {
			const struct yaml_node *twin =
				&by_new.nodes.items[node - by_used.nodes.items];

			REQUIRE(node->start == twin->start && node->end == twin->end &&
				node->after == twin->after && node->kind == twin->kind &&
				node->flags == twin->flags);
		}
		yaml_free(&by_used);
		yaml_free(&by_new);
		buf_free(&used_says.message);
		buf_free(&new_says.message);
		rest = str_slice(rest, marker ? part.len + 3 : part.len, rest.len);
	}
	yaml_parser_free(&parser);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config config;
	struct str input = { (const char *)data, size };
	struct buf first = { 0 }, second = { 0 };

	if (!config.rules.len)
		load_config(&config, rules);
	parser_remembers_nothing(input);
	if (rewrite_text(&config, &engine_argocd, input, &first, NULL)) {
		REQUIRE(rewrite_text(&config, &engine_argocd, buf_str(&first), &second,
				     holds_the_plan));
		REQUIRE(str_equal(buf_str(&first), buf_str(&second)));
	}
	buf_free(&first);
	buf_free(&second);
	return 0;
}
