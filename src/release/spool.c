#include "release/spool.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/mem.h"

#include <sys/mman.h>
#include <unistd.h>

/* Nearly every real release fits, and so needs no writable folder. */
#define MEMORY_LIMIT MIB(6)
#define WRITE_SIZE ((size_t)1 << 18)
#define HUGE_PAGE MIB(2)

uint64_t spool_size(const struct spool *spool)
{
	return spool->file_len + spool->tail.len;
}

/* Growing in steps copies, and faulting in small pages costs more than reading them. */
static void take_all_memory(struct buf *tail)
{
	struct buf whole = { .data = aligned_alloc(HUGE_PAGE, MEMORY_LIMIT), .cap = MEMORY_LIMIT };

	if (!whole.data)
		mem_exhausted();
#ifdef MADV_HUGEPAGE
	madvise(whole.data, whole.cap, MADV_HUGEPAGE);
#endif
	buf_add(&whole, buf_str(tail));
	buf_free(tail);
	*tail = whole;
}

bool spool_spill(struct spool *spool, struct failure *failure)
{
	spool->has_file = spool->has_file || file_open_temp(&spool->fd, failure);
	return spool->has_file;
}

bool spool_append(struct spool *spool, struct str text, struct failure *failure)
{
	size_t len = spool->tail.len + text.len;

	if (len < (spool->has_file ? WRITE_SIZE : MEMORY_LIMIT)) {
		if (len > WRITE_SIZE && spool->tail.cap < MEMORY_LIMIT)
			take_all_memory(&spool->tail);
		buf_add(&spool->tail, text);
		return true;
	}
	if (!spool_spill(spool, failure))
		return false;
	if (!file_write(spool->fd, buf_str(&spool->tail)) || !file_write(spool->fd, text))
		return FAIL_ERRNO(failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)");
	spool->file_len += spool->tail.len + text.len;
	buf_free(&spool->tail);
	return true;
}

bool spool_read(const struct spool *spool, uint64_t offset, size_t len, struct buf *out,
		struct failure *failure)
{
	if (offset < spool->file_len) {
		size_t part =
			spool->file_len - offset < len ? (size_t)(spool->file_len - offset) : len;

		if (!file_read_at(spool->fd, offset, part, out))
			return FAIL_ERRNO(failure, file_temp_folder(), "read a temporary file");
		offset += part;
		len -= part;
	}
	if (len)
		buf_add(out, (struct str){ spool->tail.data + (offset - spool->file_len), len });
	return true;
}

const char *spool_peek(const struct spool *spool, uint64_t offset)
{
	return offset < spool->file_len ? NULL : spool->tail.data + (offset - spool->file_len);
}

bool spool_view(const struct spool *spool, uint64_t offset, size_t len, struct buf *copy,
		struct str *view, struct failure *failure)
{
	*view = (struct str){ spool_peek(spool, offset), len };
	if (view->ptr)
		return true;
	copy->len = 0;

	bool ok = spool_read(spool, offset, len, copy, failure);

	*view = buf_str(copy);
	return ok;
}

void spool_free(struct spool *spool)
{
	if (spool->has_file)
		close(spool->fd);
	buf_free(&spool->tail);
}
