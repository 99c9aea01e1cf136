#include "unit.h"

#include "base/escape.h"
#include "base/mem.h"
#include "base/spelling.h"
#include "base/table.h"
#include "base/utf8.h"

TEST(integers_are_read_as_go_reads_them)
{
	static const char *const wrong[] = {
		"", "-", " 1", "1 ", "0x1", "1.0", "9223372036854775808"
	};
	int64_t value;

	assert_true(str_to_int(str_of("+007"), &value) && value == 7);
	assert_true(str_to_int(str_of("-9223372036854775808"), &value) && value == INT64_MIN);
	ARRAY_EACH(text, wrong)
		assert_false(str_to_int(str_of(*text), &value));
}

/* Among this many keys, some thirty pairs share the 32 bits of hash that a table keeps. */
TEST(a_table_tells_apart_keys_that_share_a_hash)
{
	enum { COUNT = 500000 };
	struct table by_number = { 0 }, by_text = { 0 };

	for (uint32_t i = 0; i < COUNT; i++) {
		*table_slot(&by_number, number_key(i)) = i;
		*table_slot(&by_text, text_key((struct str){ (const char *)&i, sizeof(i) })) = i;
	}
	for (uint32_t i = 0; i < COUNT; i++) {
		assert_int_equal(table_get(&by_number, number_key(i)), i);
		assert_int_equal(
			table_get(&by_text, text_key((struct str){ (const char *)&i, sizeof(i) })),
			i);
	}
	table_free(&by_number);
	table_free(&by_text);
}

TEST(a_key_s_texts_do_not_run_together)
{
	struct table table = { 0 };

	assert_true(table_add(&table, key_and(text_key(str_of("ab")), str_of(""))));
	assert_false(table_add(&table, key_and(text_key(str_of("ab")), str_of(""))));
	assert_false(table_has(&table, key_and(text_key(str_of("a")), str_of("b"))));
	assert_false(table_has(&table, text_key(str_of("ab"))));
	table_free(&table);
}

TEST(only_well_formed_utf8_is_valid)
{
	static const char *const wrong[] = { "\x80", "\xc0\xaf", "\xe2\x80", "\xed\xa0\x80",
					     "\xf4\x90\x80\x80" };

	assert_true(utf8_is_valid(str_of("a\xc3\xa9\xe6\x97\xa5\xf0\x9f\x98\x80")));
	ARRAY_EACH(text, wrong)
		assert_false(utf8_is_valid(str_of(*text)));
}

TEST(each_format_escapes_what_it_must)
{
	static const struct {
		void (*escape)(struct buf *, struct str);
		const char *expected;
	} formats[] = {
		{ escape_quoted, "\"\\\"|\\u001b\\n\xef\xbf\xbd\"" },
		{ escape_terminal, "\"|\\u001b\\n\xef\xbf\xbd" },
		{ escape_markdown, "\"\\|\\u001b\\n\xef\xbf\xbd" },
		{ escape_mermaid, "#34;#124;\\u001b\\n\xef\xbf\xbd" },
	};

	ARRAY_EACH(format, formats) {
		struct buf out = { 0 };

		format->escape(&out, str_of("\"|\033\n\xff"));
		assert_string_equal(buf_text(&out), format->expected);
		buf_free(&out);
	}
}

TEST(the_nearest_word_is_suggested)
{
	static const char *const valid[] = { "name", "namespace", "wave", NULL };
	static const char *const typed[][2] = { { "nmae", "mean \"name\"" },
						{ "Namespaces", "mean \"namespace\"" },
						{ "sync-wave", "mean \"wave\"" } };
	struct failure failure = { 0 };
	int index;

	for (size_t i = 0; i < COUNT_OF(typed); i++) {
		assert_false(spelling_choose(str_of(typed[i][0]), valid, "key", NOWHERE, &index,
					     &failure));
		assert_non_null(strstr(buf_text(&failure.message), typed[i][1]));
	}
	buf_free(&failure.message);
}
