#include "yaml/repair.h"

void repairs_replace(struct repairs *repairs, size_t start, size_t end, const char *text)
{
	buf_add(&repairs->copy, str_slice(repairs->original, repairs->copied, start));

	size_t copy_start = repairs->copy.len;

	buf_puts(&repairs->copy, text);
	repairs->copied = end;
	if (repairs->copy.len - copy_start != end - start)
		VEC_PUSH(&repairs->shifts,
			 (struct shift){ (uint32_t)copy_start, (uint32_t)repairs->copy.len,
					 (uint32_t)end });
}

struct str repairs_finish(struct repairs *repairs)
{
	if (!repairs->copy.len)
		return repairs->original;
	repairs_replace(repairs, repairs->original.len, repairs->original.len, "");
	return buf_str(&repairs->copy);
}

size_t repairs_locate(struct repairs *repairs, size_t offset)
{
	const struct shift *shifts = repairs->shifts.items;
	size_t passed = repairs->passed;

	while (passed < repairs->shifts.len && shifts[passed].copy_start < offset)
		passed++;
	while (passed && shifts[passed - 1].copy_start >= offset)
		passed--;
	repairs->passed = passed;
	if (!passed)
		return offset;

	const struct shift *last = &shifts[passed - 1];

	return last->original_end + (offset > last->copy_end ? offset - last->copy_end : 0);
}

void repairs_free(struct repairs *repairs)
{
	buf_free(&repairs->copy);
	free(repairs->shifts.items);
}
