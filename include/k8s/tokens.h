/*
 * What containers say they do: the words of their commands, arguments and variables.
 * That is the only sign that a workload waits for a Job, or that a Job makes a Secret.
 *
 * Only hashes are kept, and only of words that could be an object's name.
 */
#ifndef HOOK2WAVE_K8S_TOKENS_H
#define HOOK2WAVE_K8S_TOKENS_H

#include "k8s/resource.h"

uint64_t token_hash(struct str word);
bool tokens_have(struct token_set set, const char *word);

/* Both allocate in the arena that they are given. */
const struct pod *tokens_read_pod(struct yaml spec, const struct resource *resource,
				  struct summary_options options);
struct token_set tokens_read_mentions(struct yaml node, struct kind kind, struct arena *arena);

#endif
