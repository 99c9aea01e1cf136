#include "evidence/secrets.h"

#include "base/mem.h"
#include "base/table.h"
#include "evidence/words.h"

#include <ctype.h>

enum { SHORTEST_RANDOM = 10, SHORTEST_HEX = 24, MOST_JUDGED = 8192 };
/* Two random texts share shorter words by chance. */
enum { FEWEST_TYPED_LETTERS = 3 };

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

bool secret_looks_generated(struct str value)
{
	size_t symbols = 0;

	value.len = smaller(value.len, MOST_JUDGED);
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

bool secret_is_encrypted(struct str value)
{
	static const struct {
		const char *start, *end;
	} forms[] = {
		{ "ENC[", "]" },   /* SOPS */
		{ "<path:", ">" }, /* argocd-vault-plugin */
		{ "vault:", "" },  /* Bank-Vaults, and Vault's own cipher texts */
		{ "ref+", "" },	   /* vals */
		{ "$ANSIBLE_VAULT;", "" },
		{ "-----BEGIN AGE ENCRYPTED FILE-----", "-----END AGE ENCRYPTED FILE-----" },
		{ "-----BEGIN PGP MESSAGE-----", "-----END PGP MESSAGE-----" },
	};

	value = str_trim(value);
	/* A space or a second line after one of these would be plain text beside it. */
	ARRAY_EACH(form, forms)
		if (str_starts(value, form->start) && str_ends(value, form->end))
			return is_any_of(*form->start, "$-") ||
			       !(str_count(value, ' ') || str_count(value, '\n'));
	return false;
}

static bool is_typed(struct str word)
{
	size_t letters = 0;

	for (size_t at = 0; at < word.len; at++)
		letters += isalpha((unsigned char)word.ptr[at]) != 0;
	return letters >= FEWEST_TYPED_LETTERS && !is_random(word) &&
	       !words_in_name(word, NAME_OF_ENCODING);
}

/* The words of base64 and of a name stay whole. A PEM block, which has spaces, is passed over. */
static bool next_word(struct str *rest, struct str *word)
{
	size_t end = 0;

	if (str_starts(*rest, "-----BEGIN ")) {
		while (end < rest->len &&
		       !str_starts(str_slice(*rest, end, rest->len), "-----END "))
			end++;
		*rest = str_slice(*rest, str_find(*rest, end, '\n'), rest->len);
		end = 0;
	}
	while (isalnum((unsigned char)str_at(*rest, end)) || is_any_of(str_at(*rest, end), "-_+/="))
		end++;
	*word = str_slice(*rest, 0, end);
	*rest = str_slice(*rest, smaller(end + 1, rest->len), rest->len);
	return word->len || rest->len;
}

bool secret_mixes_settings(struct str first, struct str second)
{
	struct table words = { 0 };
	struct str word;
	bool mixes = false;

	while (next_word(&first, &word))
		table_add(&words, text_key(word));
	while (!mixes && next_word(&second, &word))
		mixes = table_has(&words, text_key(word)) && is_typed(word);
	table_free(&words);
	return mixes;
}
