/*
 * A copy of a document that libfyaml reads as Go does.
 *
 * libfyaml rejects or silently misreads forms that Helm's templates really write.
 * It is given a copy in which these are replaced, and the offsets that it reports
 * are mapped back. Values and edits always use the original.
 */
#ifndef HOOK2WAVE_YAML_REPAIR_H
#define HOOK2WAVE_YAML_REPAIR_H

#include "base/buf.h"
#include "base/mem.h"

/* From here on, the copy and the original are a different distance apart. */
struct shift {
	uint32_t copy_start, copy_end, original_end;
};

/* Set `original`, which is borrowed, and zero the rest. */
struct repairs {
	struct str original;
	struct buf copy; /* owned; stays empty if nothing needs repair */
	size_t copied;	 /* how much of the original the copy covers */
	VEC(struct shift) shifts;
	size_t passed; /* how many of them lie before the offset that was located last */
};

/* Replaces `start` to `end` in the copy. Calls must go from left to right. */
void repairs_replace(struct repairs *repairs, size_t start, size_t end, const char *text);

/* The repaired text, borrowed from `repairs` or the original. Call it once, last. */
struct str repairs_finish(struct repairs *repairs);

/* Where an offset of the repaired text lies in the original. It is quick near the last one. */
size_t repairs_locate(struct repairs *repairs, size_t offset);

void repairs_free(struct repairs *repairs);

#endif
