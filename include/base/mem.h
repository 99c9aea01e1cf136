/*
 * Allocation and growable arrays.
 *
 * Allocation never returns NULL: without memory the process says so and exits
 * with status 2. That is safe because no temporary file has a name.
 */
#ifndef HOOK2WAVE_BASE_MEM_H
#define HOOK2WAVE_BASE_MEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* The address sanitizer sees a read past an end only where there is no spare room behind it. */
#ifdef __SANITIZE_ADDRESS__
enum { MEM_IS_EXACT = true };
#else
enum { MEM_IS_EXACT = false };
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ARRAY_EACH(item, array)                                                                    \
	for (__typeof__((array)[0]) *item = (array); item < (array) + COUNT_OF(array); item++)

/* A zeroed vector is empty. It owns `items`, which the caller releases with free(). */
#define VEC(type)                                                                                  \
	struct {                                                                                   \
		type *items;                                                                       \
		size_t len, cap;                                                                   \
	}

/* Borrowed items, usually in an arena. */
#define SLICE(type)                                                                                \
	struct {                                                                                   \
		const type *items;                                                                 \
		size_t len;                                                                        \
	}

/* May move the items, so pointers into the vector do not survive it. */
#define VEC_PUSH(vec, ...)                                                                         \
	do {                                                                                       \
		if ((vec)->len == (vec)->cap)                                                      \
			(vec)->items = mem_grow((vec)->items, &(vec)->cap, (vec)->len + 1,         \
						sizeof(*(vec)->items));                            \
		(vec)->items[(vec)->len] = (__VA_ARGS__);                                          \
		(vec)->len++;                                                                      \
	} while (0)

/* Gives the copy of a vector items of its own. */
#define VEC_UNSHARE(vec)                                                                           \
	((vec)->items = mem_copy((vec)->items, (vec)->len * sizeof(*(vec)->items)),                \
	 (vec)->cap = (vec)->len)

/* These two take any struct with `items` and `len`. */
#define VEC_EACH(item, vec)                                                                        \
	for (__typeof__(*(vec)->items) *item = (vec)->items;                                       \
	     item && item < (vec)->items + (vec)->len; item++)
#define VEC_SORT(vec, compare) mem_sort((vec)->items, (vec)->len, sizeof(*(vec)->items), compare)

/* Negative, zero or positive, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

_Noreturn void mem_exhausted(void);

/* Zeroed memory that the caller frees. */
void *mem_alloc(size_t count, size_t size);

void *mem_copy(const void *memory, size_t size);

/* Returns `items` with room for at least `wanted`, and updates `cap`. */
void *mem_grow(void *items, size_t *cap, size_t wanted, size_t size);

/* qsort() that also takes an empty NULL array. */
void mem_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Of borrowed texts. */
typedef VEC(const char *) text_list;

void texts_sort(text_list *texts);

#endif
