#include "base/arena.h"

#include "base/mem.h"

enum { BLOCK_SIZE = 8192, ALIGNMENT = 8 };

struct arena_block {
	struct arena_block *next;
	_Alignas(ALIGNMENT) char data[];
};

static char *add_block(struct arena *arena, size_t size)
{
	struct arena_block *block = mem_alloc(1, sizeof(*block) + size);

	block->next = arena->blocks;
	arena->blocks = block;
	return block->data;
}

void *arena_alloc(struct arena *arena, size_t size)
{
	if (size > BLOCK_SIZE / 4 || MEM_IS_EXACT)
		return add_block(arena, size);
	size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
	if (size > arena->left || !arena->next) {
		arena->next = add_block(arena, BLOCK_SIZE);
		arena->left = BLOCK_SIZE;
	}
	arena->next += size;
	arena->left -= size;
	return arena->next - size;
}

void *arena_copy(struct arena *arena, const void *memory, size_t size)
{
	return size ? memcpy(arena_alloc(arena, size), memory, size) : NULL;
}

const char *arena_text(struct arena *arena, struct str text)
{
	return text.len ? memcpy(arena_alloc(arena, text.len + 1), text.ptr, text.len) : "";
}

const char *arena_take(struct arena *arena, struct buf *buf)
{
	const char *kept = arena_text(arena, buf_str(buf));

	buf_free(buf);
	return kept;
}

const char *arena_printf(struct arena *arena, const char *format, ...)
{
	struct buf text = { 0 };
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	return arena_take(arena, &text);
}

void arena_free(struct arena *arena)
{
	while (arena->blocks) {
		struct arena_block *next = arena->blocks->next;

		free(arena->blocks);
		arena->blocks = next;
	}
	*arena = (struct arena){ 0 };
}
