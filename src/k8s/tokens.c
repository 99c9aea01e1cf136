#include "k8s/tokens.h"

#include "base/table.h"

#include <ctype.h>

uint64_t token_hash(struct str word)
{
	return key_hash(&(struct key){ .len = 1, .parts = { word } });
}

uint64_t token_of_name(const char *name)
{
	return token_hash(str_of(name));
}

uint64_t token_of_pair(struct str first, struct str second)
{
	return key_hash(&(struct key){ .len = 2, .parts = { first, second } });
}

struct key name_token_key(const char *name)
{
	return number_key(token_of_name(name));
}

static int by_value(const void *a, const void *b)
{
	return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool tokens_contain(struct token_set set, uint64_t token)
{
	return set.len && bsearch(&token, set.items, set.len, sizeof(token), by_value);
}

bool tokens_have(struct token_set set, const char *word)
{
	return tokens_contain(set, token_hash(str_of(word)));
}

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '-' || byte == '.' || byte == '_';
}

bool is_named_as_script(struct str word)
{
	return str_ends(word, ".sh") || str_ends(word, ".bash") || str_ends(word, ".py");
}

void tokens_add_word(token_list *list, struct str word)
{
	bool is_script = is_named_as_script(word);

	while (word.len && word.ptr[word.len - 1] == '.')
		word.len--;
	if (!word.len || word.ptr[0] == '-')
		return;
	for (size_t at = 0; !is_script && at < word.len; at++)
		if (isupper((unsigned char)word.ptr[at]) || word.ptr[at] == '_')
			return;
	VEC_PUSH(list, token_hash(word));
}

void tokens_add_text(token_list *list, struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		size_t start = at;

		/* The default in ${NAME:-default}. */
		if (text.ptr[at] == '-' && at && text.ptr[at - 1] == ':')
			continue;
		while (at < text.len && is_word_byte(text.ptr[at]))
			at++;
		tokens_add_word(list, str_slice(text, start, at));
	}
}

void tokens_add_set(token_list *list, struct token_set set)
{
	VEC_EACH(token, &set)
		VEC_PUSH(list, *token);
}

struct token_set tokens_keep(token_list *list, size_t most, struct arena *arena)
{
	struct table seen = { 0 };
	size_t distinct = 0;

	/* The first are kept, since the order of hashes differs from run to run. */
	for (size_t i = 0; list->len > most && i < list->len; i++) {
		table_add(&seen, number_key(list->items[i]));
		if (seen.len > most)
			list->len = i;
	}
	table_free(&seen);
	VEC_SORT(list, by_value);
	VEC_EACH(token, list)
		if (!distinct || list->items[distinct - 1] != *token)
			list->items[distinct++] = *token;
	list->len = distinct;

	struct token_set set = { ARENA_COPY_VEC(arena, list), distinct };

	free(list->items);
	*list = (token_list){ 0 };
	return set;
}
