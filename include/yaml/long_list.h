/*
 * Cuts a List that is too large to parse at once, as kubectl prints one, into its items.
 */
#ifndef HOOK2WAVE_YAML_LONG_LIST_H
#define HOOK2WAVE_YAML_LONG_LIST_H

#include "yaml/split.h"

/*
 * Hands on each item: a sequence of one in YAML, and an object in JSON. Any other chunk is handed
 * on whole. A cut at a wrong place leaves a piece that does not parse.
 */
bool long_list_split(const struct chunk *chunk, chunk_handler handle, void *context,
		     struct failure *failure);

#endif
