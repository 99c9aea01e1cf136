#include "unit.h"

#include "base/mem.h"
#include "evidence/words.h"

#define IN_COMMAND(signs, words, like, unlike) { words_in_command, signs, like, unlike },
#define IN_NAME(signs, words, like, unlike) { words_in_name, signs, like, unlike },

static const struct example {
	unsigned (*find)(struct str text, unsigned wanted);
	unsigned signs;
	const char *like, *unlike;
} examples[] = {
#include "evidence/words.def"
};

TEST(each_sign_shows_in_its_example_and_not_in_its_counter_example)
{
	ARRAY_EACH(row, examples) {
		if (row->find(str_of(row->like), row->signs) != row->signs)
			fail_msg("\"%s\" does not show its sign", row->like);
		if (row->find(str_of(row->unlike), row->signs) == row->signs)
			fail_msg("\"%s\" shows the sign of \"%s\"", row->unlike, row->like);
	}
}

TEST(a_line_of_a_script_shows_what_it_shows_alone)
{
	ARRAY_EACH(row, examples) {
		struct buf script = { 0 };

		buf_printf(&script, "set -e\n%s\ndone\n", row->like);

		struct script_rows rows = words_rows_of_script(buf_str(&script));

		assert_int_equal(words_in_script_line(&rows, str_of(row->like)),
				 words_in_command(str_of(row->like), ~0U));
		buf_free(&script);
	}
}

TEST(a_compound_parts_at_punctuation_digits_and_capitals)
{
	static const char *const like[] = { "installCRDs", "CRDInstaller", "crd2", "--crds=x" };
	static const char *const unlike[] = { "crdb", "SCRDS", "acrd" };

	ARRAY_EACH(text, like)
		assert_true(words_in_command(str_of(*text), SIGN_HANDLES_CRDS));
	ARRAY_EACH(text, unlike)
		assert_false(words_in_command(str_of(*text), SIGN_HANDLES_CRDS));
}

TEST(a_name_has_words_in_a_row)
{
	assert_true(words_are_in_name(str_of("rel-cert-manager-webhook"), "cert-manager"));
	assert_false(words_are_in_name(str_of("concert-manager"), "cert-manager"));
	assert_true(words_suggested_by_name(str_of("rel-db-init")) & SIGN_SETS_UP_SCHEMA);
}
