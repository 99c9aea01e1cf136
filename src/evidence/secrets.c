#include "evidence/secrets.h"

#include "yaml/decode.h"
#include "yaml/scalar.h"

#include <ctype.h>

enum { SHORTEST_PASSWORD = 8, SHORTEST_RANDOM = 10, SHORTEST_HEX = 24, MOST_JUDGED = 8192 };

enum { LOWER = 1, UPPER = 2, DIGIT = 4 };

static unsigned class_of(char byte)
{
	if (isdigit((unsigned char)byte))
		return DIGIT;
	return isupper((unsigned char)byte) ? UPPER : LOWER;
}

/* Random letters and digits change class at six places in ten, and names in camel case at three. */
static bool is_random(struct str word)
{
	size_t changes = 0, hex = 0;
	unsigned classes = 0;

	for (size_t at = 0; at < word.len; at++) {
		changes += at && class_of(word.ptr[at]) != class_of(word.ptr[at - 1]);
		classes |= class_of(word.ptr[at]);
		hex += isxdigit((unsigned char)word.ptr[at]) != 0;
	}
	if (hex == word.len || classes == (LOWER | DIGIT))
		return word.len >= SHORTEST_HEX && changes * 5 >= word.len;
	return word.len >= SHORTEST_RANDOM && changes * 5 >= word.len * 2;
}

static bool is_uuid(struct str value)
{
	return value.len == strlen("00000000-0000-4000-8000-000000000000") &&
	       str_count(value, '-') == 4 && value.ptr[strlen("00000000-0000-")] == '4';
}

/* Whether it holds a key, a certificate, or a word that nobody would have typed. */
static bool looks_generated(struct str value)
{
	size_t symbols = 0;

	if (str_contains_nocase(value, "-----BEGIN ") || is_uuid(value))
		return true;
	for (size_t at = 0; at < value.len; at++) {
		size_t start = at;

		while (at < value.len && isalnum((unsigned char)value.ptr[at]))
			at++;
		if (is_random(str_slice(value, start, at)))
			return true;
		symbols += at < value.len && is_any_of(value.ptr[at], "!#%&()*;<>?[\\]^`|~");
	}
	/* As randAscii gives. */
	return value.len >= SHORTEST_RANDOM && symbols * 8 >= value.len &&
	       str_find(value, 0, '\n') == value.len && str_find(value, 0, '{') > 0;
}

static void judge_values(struct yaml values, bool is_encoded, struct evidence *evidence)
{
	struct buf decoded = { 0 };

	YAML_EACH_KEY(key, values) {
		struct str value = yaml_text(yaml_value_of(key));

		if (value.len > MOST_JUDGED)
			value.len = MOST_JUDGED;
		decoded.len = 0;
		if (is_encoded) {
			buf_add(&decoded, value);
			decode_base64(&decoded, 0);
			value = buf_str(&decoded);
		}
		evidence->has_long_value |= value.len >= SHORTEST_PASSWORD;
		/* A registry's credentials look random, but come from outside. */
		if (!evidence->looks_generated && !str_starts(yaml_text(key), ".docker"))
			evidence->looks_generated = looks_generated(value);
	}
	buf_free(&decoded);
}

void secret_read(struct yaml node, struct evidence *evidence)
{
	judge_values(yaml_get(node, "data"), true, evidence);
	judge_values(yaml_get(node, "stringData"), false, evidence);
}
