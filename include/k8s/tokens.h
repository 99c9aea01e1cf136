/*
 * Tokens are the hashes of those words of a text that could be an object's name.
 * The words themselves are never kept, so a summary cannot give away a password.
 */
#ifndef HOOK2WAVE_K8S_TOKENS_H
#define HOOK2WAVE_K8S_TOKENS_H

#include "base/arena.h"
#include "base/key.h"
#include "base/mem.h"

/* Sorted, and in an arena. */
struct token_set {
	const uint64_t *items;
	size_t len;
};

/* A set in the making. Zeroed, it is empty. */
typedef VEC(uint64_t) token_list;

uint64_t token_hash(struct str word);
uint64_t token_of_name(const char *name);
uint64_t token_of_pair(struct str first, struct str second);
/* The key under which a table of tokens has that name. */
struct key name_token_key(const char *name);

bool tokens_contain(struct token_set set, uint64_t token);
bool tokens_have(struct token_set set, const char *word);

/* Whether it has the ending of a script's file. */
bool is_named_as_script(struct str word);

/* Adds one word if it could be a name, or every such word of a text. */
void tokens_add_word(token_list *list, struct str word);
void tokens_add_text(token_list *list, struct str text);
void tokens_add_set(token_list *list, struct token_set set);

/* Keeps at most `most` distinct tokens, and frees the list. */
struct token_set tokens_keep(token_list *list, size_t most, struct arena *arena);

#endif
