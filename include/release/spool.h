/*
 * Holds text until the whole release is known to be good: in memory at first, and
 * then in a private temporary file that has no name. A zeroed spool is empty.
 */
#ifndef HOOK2WAVE_RELEASE_SPOOL_H
#define HOOK2WAVE_RELEASE_SPOOL_H

#include "base/failure.h"

struct spool {
	struct buf tail; /* owned; what follows the file's part */
	uint64_t file_len;
	int fd;
	bool has_file;
};

/* The offset at which the next text will be. */
uint64_t spool_size(const struct spool *spool);

/* Has it use a file from now on, so that its memory stays flat. */
bool spool_spill(struct spool *spool, struct failure *failure);

bool spool_append(struct spool *spool, struct str text, struct failure *failure);

/* Appends `len` bytes from `offset` to `out`. */
bool spool_read(const struct spool *spool, uint64_t offset, size_t len, struct buf *out,
		struct failure *failure);

/* The same bytes without a copy, until the next append; or NULL if they are in the file. */
const char *spool_peek(const struct spool *spool, uint64_t offset);

/* Those bytes where they lie, or else in `copy`, whose text they replace. */
bool spool_view(const struct spool *spool, uint64_t offset, size_t len, struct buf *copy,
		struct str *view, struct failure *failure);

void spool_free(struct spool *spool);

#endif
