#include "unit.h"

#include "base/file.h"
#include "yaml/edit.h"
#include "yaml/emit.h"
#include "yaml/excerpt.h"
#include "yaml/scalar.h"
#include "yaml/split.h"
#include "yaml/verify.h"

#include <sys/socket.h>
#include <unistd.h>

static const struct position origin = { "test", 1, 1 };

/* Each as Helm reads it. Most are forms that one version of libfyaml rejects or misreads. */
static const char *const readings[][2] = {
	{ "a: |\nb: c\n", "{\"a\": \"\", \"b\": \"c\"}" },
	{ "a: |\n    \nb: c\n", "{\"a\": \"\", \"b\": \"c\"}" },
	{ "a: |# c\n  x\n # c\nb: c", "{\"a\": \"x\\n\", \"b\": \"c\"}" },
	{ "a:\n  |\n  x\n", "{\"a\": \"x\\n\"}" },
	{ "a: |2-\n    x\n  y\n\n", "{\"a\": \"  x\\ny\"}" },
	{ "a: |+\r\n  x\r\n\r\n", "{\"a\": \"x\\n\\n\"}" },
	{ "a: >\n  x\n  y\n\n  z\n   w\n", "{\"a\": \"x y\\nz\\n w\\n\"}" },
	{ "a: \"x\"#c\nb: [c]#d\n", "{\"a\": \"x\", \"b\": [\"c\"]}" },
	{ "a: \"x\ny\\\n  z\\'\\xe9\"\n", "{\"a\": \"x yz'\xc3\xa9\"}" },
	{ "a: 'x''\n\n  y\xc2\x85z'\n", "{\"a\": \"x'\\ny z\"}" },
	{ "a: [sh, -c, -]\n", "{\"a\": [\"sh\", \"-c\", \"-\"]}" },
	{ "a: {b:, c: }\n", "{\"a\": {\"b:\": null, \"c\": null}}" },
	{ "a:\n-\n- b\n-\n", "{\"a\": [null, \"b\", null]}" },
	{ "a:\tb\t# c\nd: e\n \tf\n", "{\"a\": \"b\", \"d\": \"e f\"}" },
	{ "a: &x b\n*x: !!str 1\n", "{\"a\": \"b\", \"b\": \"1\"}" },
	{ "a: !!binary aGk=\n...\n# c\n", "{\"a\": \"hi\"}" },
	{ "\xef\xbb\xbf{\"a\":\"\\ud83d\\ude00\\/\"}", "{\"a\": \"\xf0\x9f\x98\x80/\"}" },
};

static const struct {
	const char *text;
	uint32_t line, column;
} refusals[] = {
	{ "a: b\n# \xe9\nc: d\n", 2, 3 },
	{ "a: b\x1b\n", 1, 5 },
	{ "a: b\rc: d\n", 1, 5 },
	{ "a:\n\tb: c\n", 2, 1 },
	{ "a:\nb\n", 2, 1 },
	{ "a: \"\\.\"\n", 1, 5 },
	{ "a: %!s(<nil>)\n", 1, 4 },
	{ "a: |\n     \n  b\n", 3, 3 },
	{ "a: b\n...\nc: d\n", 3, 1 },
	{ "a: b # \xe2\x80\xa8"
	  "c: d\n",
	  1, 8 },
	{ "a: &x [*x]\n", 1, 8 },
	{ "a: [\n- b]\n", 2, 1 },
};

static struct yaml parse(struct yaml_doc *doc, const char *text)
{
	struct failure failure = { 0 };

	if (!yaml_parse(NULL, doc, str_of(text), origin, &failure))
		fail_msg("%s: %s", text, buf_text(&failure.message));
	return yaml_root(doc);
}

TEST(reads_as_helm_does)
{
	for (size_t i = 0; i < COUNT_OF(readings); i++) {
		struct yaml_doc doc;
		struct buf flow = { 0 };

		emit_flow(&flow, parse(&doc, readings[i][0]));
		assert_string_equal(buf_text(&flow), readings[i][1]);
		buf_free(&flow);
		yaml_free(&doc);
	}
}

TEST(refuses_at_the_right_place)
{
	ARRAY_EACH(refusal, refusals) {
		struct failure failure = { 0 };
		struct yaml_doc doc;

		assert_false(yaml_parse(NULL, &doc, str_of(refusal->text), origin, &failure));
		assert_int_equal(failure.at.line, refusal->line);
		assert_int_equal(failure.at.column, refusal->column);
		buf_free(&failure.message);
		yaml_free(&doc);
	}
}

TEST(later_keys_and_earlier_merges_win)
{
	struct yaml_doc doc;
	struct yaml root = parse(&doc, "a: 1\nb: 1\n<<: [{b: 2}, {b: 3, c: 3}]\na: 4\n");
	yaml_entries entries = yaml_list_entries(root);
	const char *const expected[][2] = { { "a", "4" }, { "b", "2" }, { "c", "3" } };

	assert_int_equal(entries.len, COUNT_OF(expected));
	for (size_t i = 0; i < COUNT_OF(expected); i++) {
		assert_true(str_is(yaml_text(yaml_get(root, expected[i][0])), expected[i][1]));
		assert_true(str_is(yaml_text(entries.items[i].value), expected[i][1]));
	}
	free(entries.items);
	yaml_free(&doc);
}

TEST(verification_sees_any_other_difference)
{
	static const char *const wrong[] = { "m: {k: old}\nx: 1\n",   "m: {k: new, j: 1}\nx: 1\n",
					     "m: {k: new}\n",	      "m: {k: new}\nx: '1'\n",
					     "m: {k: [new]}\nx: 1\n", "m: {k: new\n" };
	struct change change = { 0 };
	struct yaml_doc doc;
	struct yaml root = parse(&doc, "m: {k: old}\nx: 1\n");

	change_set(change_inside(&change, "m"), "k", "new");
	assert_true(yaml_verify(root, &change, str_of("x: 1\nm:\n  k: \"new\"\n")));
	ARRAY_EACH(text, wrong)
		assert_false(yaml_verify(root, &change, str_of(*text)));
	change_free(&change);
	yaml_free(&doc);
}

TEST(an_edit_that_would_not_hold_is_refused)
{
	struct failure failure = { 0 };
	struct change change = { 0 };
	struct buf out = { 0 };
	struct yaml_doc doc;

	parse(&doc, "m: text\n");
	change_set(change_inside(&change, "m"), "k", "v");
	assert_false(yaml_edit(&doc, &change, &out, &failure));
	assert_non_null(strstr(buf_text(&failure.message), "cannot edit"));
	buf_free(&failure.message);
	buf_free(&out);
	change_free(&change);
	yaml_free(&doc);
}

TEST(an_excerpt_ends_at_the_next_key_unless_anchors_tie_it)
{
	struct yaml_doc doc;

	parse(&doc, "a: 1\nm:\n  k: v\nb: 2\n");
	assert_int_equal(excerpt_of_entry(&doc, "m").start, 5);
	assert_int_equal(excerpt_of_entry(&doc, "m").end, 17);
	yaml_free(&doc);
	parse(&doc, "a: 1\nm: &x\n  k: v\nb: *x\n");
	assert_int_equal(excerpt_of_entry(&doc, "m").start, 0);
	assert_int_equal(excerpt_of_entry(&doc, "m").end, doc.text.len);
	yaml_free(&doc);
}

static bool describe_chunk(void *out, const struct chunk *chunk, struct failure *failure)
{
	(void)failure;
	buf_printf(out, "<%.*s|%u|%.*s>", STR_ARG(chunk->marker), chunk->at.line,
		   STR_ARG(chunk->body));
	return true;
}

/* A packet socket gives one write to each read, so the input can be cut anywhere. */
static void split_in_two_reads(struct str input, size_t cut, struct buf *out)
{
	struct failure failure = { 0 };
	int ends[2];

	assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
	assert_true(file_write(ends[1], str_slice(input, 0, cut)) &&
		    file_write(ends[1], str_slice(input, cut, input.len)));
	close(ends[1]);

	struct splitter splitter = { .source = { .name = "test", .fd = ends[0] } };

	assert_true(splitter_read_all(&splitter, describe_chunk, out, &failure));
	splitter_free(&splitter);
	close(ends[0]);
}

TEST(splitting_does_not_depend_on_how_input_arrives)
{
	static const char utf16[] = "\xff\xfe"
				    "a\0\n\0-\0-\0-\0\n\0\x3d\xd8\x00\xde";
	const struct {
		struct str input;
		const char *chunks;
	} cases[] = {
		{ str_of("a\n--- # c\n---b\n--\n---"),
		  "<|1|a\n><--- # c\n|3|><---|3|b\n--\n><---|5|>" },
		{ str_of("{\"a\":\"}{\"} {}\n{}"), "<|1|{\"a\":\"}{\"} ><|1|{}\n><|2|{}>" },
		{ str_of("a\n\xef\xbb\xbf---\nb"), "<|1|a\n><\xef\xbb\xbf---\n|3|b>" },
		{ { utf16, sizeof(utf16) - 1 }, "<|1|a\n><---\n|3|\xf0\x9f\x98\x80>" },
	};

	ARRAY_EACH(each, cases) {
		for (size_t cut = 0; cut < each->input.len; cut++) {
			struct buf chunks = { 0 };

			split_in_two_reads(each->input, cut, &chunks);
			assert_string_equal(buf_text(&chunks), each->chunks);
			buf_free(&chunks);
		}
	}
}
