/* Go templates as Helm has to get them, and the values that fill them in. */
#include "unit.h"

#include "app/expansion.h"

static const struct value *parsed(const char *text, struct arena *arena)
{
	struct failure failure = { 0 };
	const struct value *value;

	assert_true(value_parse(str_of(text), NOWHERE, arena, &value, &failure));
	return value;
}

#define STRICT(holder, key)                                                                        \
	"(pick " holder " \"" key "\" | values | chunk 1 | first | required \"no such key: " key   \
	"\" | first)"

TEST(a_go_template_is_reworded_for_helm)
{
	static const struct {
		enum missing_key missing_key;
		const char *template, *reworded; /* NULL if it cannot be */
	} cases[] = {
		{ MISSING_IS_NO_VALUE, ".a {{.a.b}} .c", ".a {{((.a).b)}} .c" },
		{ MISSING_IS_NO_VALUE, "{{- $x.a $ . -}}", "{{- ($x.a) $ . -}}" },
		{ MISSING_IS_NO_VALUE, "{{ (f .a).b 1.5 }}", "{{ ((f (.a)).b) 1.5 }}" },
		{ MISSING_IS_NO_VALUE, "{{ \"\\\"}} .a\" `\\` .b }}",
		  "{{ \"\\\"}} .a\" `\\` (.b) }}" },
		{ MISSING_IS_NO_VALUE, "{{- /* }} tpl */ -}}", "{{- /* }} tpl */ -}}" },
		{ MISSING_IS_NO_VALUE, "{{ ((.a", "{{ (((.a)" },
		{ MISSING_IS_ZERO, "{{ .a.b | normalize }}", "{{ .a.b | include \"normalize\" }}" },
		{ MISSING_IS_ZERO, "{{ fromYaml .a -}}", "{{ include \"map\" .a | fromYaml  -}}" },
		{ MISSING_IS_ERROR, "{{ .a }}", "{{ " STRICT(".", "a") " }}" },
		{ MISSING_IS_ERROR, "{{ $.a.b }}", "{{ " STRICT(STRICT("$", "a"), "b") " }}" },
		{ MISSING_IS_ZERO, "{{ .tpl }}", "{{ .tpl }}" },
		{ MISSING_IS_ZERO, "{{ tpl .a . }}", NULL },
		{ MISSING_IS_ZERO, "{{ lookup }}", NULL },
	};
	struct failure failure = { 0 };
	struct buf out = { 0 };

	ARRAY_EACH(each, cases) {
		out.len = 0;
		assert_int_equal(go_template_reword(str_of(each->template), NULL, each->missing_key,
						    &out, &failure),
				 each->reworded != NULL);
		if (each->reworded)
			assert_string_equal(buf_text(&out), each->reworded);
	}
	buf_free(&out);
	buf_free(&failure.message);
}

TEST(whether_a_go_template_is_certain_to_miss_a_key)
{
	static const struct {
		const char *template;
		bool misses;
	} cases[] = {
		{ "{{ .a.b }}", false },
		{ "{{ .a.c }}", true },
		{ "{{ .a.b }}{{ $.c }}", true },
		{ "{{ if .c }}{{ end }}", true },
		{ "{{ if .a }}{{ .c }}{{ end }}", false },
		{ "{{ or .a .c }}", false },
		{ "{{ $x.c }}", false },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases)
		assert_int_equal(
			go_template_misses_key(str_of(each->template), parsed("a: {b: 1}", &arena)),
			each->misses);
	arena_free(&arena);
}

TEST(parameters_are_flattened_as_go_prints_them)
{
	struct arena arena = { 0 };
	const struct value *row =
		parsed("{a: {b: [yes, null], c: {}}, 010: 1000000, f: 0.10, g: 1e3}", &arena);

	assert_string_equal(value_json(row_flatten(row, &arena), &arena),
			    "{\"a.b.0\": \"true\", \"a.b.1\": \"<nil>\", \"8\": \"1e+06\", "
			    "\"f\": \"0.1\", \"g\": \"1000\"}");
	assert_string_equal(row_normalize("_Grün.A b-.", &arena), "gr-n.a-b");
	arena_free(&arena);
}

TEST(values_are_merged_and_compared_whatever_the_order_of_their_keys)
{
	struct arena arena = { 0 };
	const struct value *base = parsed("{a: {b: 1, c: 2}, d: [1, 2]}", &arena),
			   *over = parsed("{d: [3], a: {c: null}, e: {f: null}}", &arena);

	assert_string_equal(value_json(value_merge(base, over, MERGE_AS_PATCH, &arena), &arena),
			    "{\"a\": {\"b\": 1}, \"d\": [3], \"e\": {}}");
	assert_string_equal(value_json(value_merge(base, over, MERGE_KEEPS_NULLS, &arena), &arena),
			    "{\"a\": {\"b\": 1, \"c\": null}, \"d\": [3], \"e\": {\"f\": null}}");
	assert_true(value_digest(base) ==
		    value_digest(parsed("{d: [1, 2], a: {c: 2, b: 1}}", &arena)));
	assert_false(value_digest(base) ==
		     value_digest(parsed("{a: {b: 2, c: 1}, d: [1, 2]}", &arena)));
	assert_false(value_digest(base) ==
		     value_digest(parsed("{a: {b: 1, c: 2}, d: [2, 1]}", &arena)));
	assert_string_equal(value_text(parsed("# c\n---\na: b\n---\na: c", &arena), "a"), "b");
	assert_string_equal(value_text(parsed("a: |\n  b", &arena), "a"), "b");
	arena_free(&arena);
}
