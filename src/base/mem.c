#include "base/mem.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void mem_exhausted(void)
{
	(void)fputs("hook2wave: error: out of memory\n", stderr);
	_exit(2);
}

void *mem_alloc(size_t count, size_t size)
{
	void *memory = calloc(count ? count : 1, size);

	if (!memory)
		mem_exhausted();
	return memory;
}

void *mem_grow(void *items, size_t *cap, size_t wanted, size_t size)
{
	/* Arrays of large items are often tiny, and many. */
	size_t slack = size < 32 ? 16 : 4, grown = *cap + *cap / 2 + (size > 48 ? 1 : slack);

	if (wanted <= *cap)
		return items;
	if (grown < wanted || (MEM_IS_EXACT && wanted < 64))
		grown = wanted;
	if (grown > SIZE_MAX / size)
		mem_exhausted();
	items = realloc(items, grown * size);
	if (!items)
		mem_exhausted();
	*cap = grown;
	return items;
}

void mem_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}

void *mem_copy(const void *memory, size_t size)
{
	return size ? memcpy(mem_alloc(1, size), memory, size) : NULL;
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(text_list *texts)
{
	VEC_SORT(texts, by_text);
}
