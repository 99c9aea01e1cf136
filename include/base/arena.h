/*
 * Many small allocations with one lifetime. A zeroed arena is ready for use.
 * Nothing in it moves, and everything in it is released by arena_free().
 */
#ifndef HOOK2WAVE_BASE_ARENA_H
#define HOOK2WAVE_BASE_ARENA_H

#include "base/buf.h"

struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
};

/* Zeroed memory, aligned for pointers and 64-bit numbers. */
void *arena_alloc(struct arena *arena, size_t size);

/* NULL if `size` is 0. */
void *arena_copy(struct arena *arena, const void *memory, size_t size);
#define ARENA_COPY_VEC(arena, vec)                                                                 \
	arena_copy(arena, (vec)->items, (vec)->len * sizeof(*(vec)->items))

/* Makes a SLICE of a VEC, which is freed. */
#define ARENA_TAKE_VEC(arena, slice, vec)                                                          \
	((slice)->items = ARENA_COPY_VEC(arena, vec), (slice)->len = (vec)->len, free((vec)->items))

/* Both give a NUL-terminated text. */
const char *arena_text(struct arena *arena, struct str text);
const char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for the text of `buf`, which is freed. */
const char *arena_take(struct arena *arena, struct buf *buf);

void arena_free(struct arena *arena);

#endif
