#include "audit/handover.h"

#include "base/file.h"

#include <unistd.h>

/* A packed result follows it, or else the texts of `found`, each with its NUL. */
struct header {
	size_t len;
	bool is_result;
	struct found found;
};

static bool write_record(int fd, struct header header, struct buf *body)
{
	header.len = body->len;

	bool ok = file_write(fd, (struct str){ (const char *)&header, sizeof(header) }) &&
		  file_write(fd, buf_str(body));

	buf_free(body);
	return ok;
}

bool handover_found(void *fd, const struct found *found, struct failure *failure)
{
	const char *texts[] = { found->name, found->error, found->at.file, found->json.ptr };
	struct buf body = { 0 };

	ARRAY_EACH(text, texts)
		if (*text)
			buf_add(&body, (struct str){ *text, strlen(*text) + 1 });
	return write_record(*(const int *)fd, (struct header){ .found = *found }, &body) ||
	       FAIL_ERRNO(failure, file_temp_folder(), "write a temporary file (see TMPDIR)");
}

bool handover_result(int fd, struct result result)
{
	struct buf body = { 0 };

	result_pack(result, &body);
	return write_record(fd, (struct header){ .is_result = true }, &body);
}

bool handover_revoke(int fd)
{
	return !ftruncate(fd, 0) && !lseek(fd, 0, SEEK_SET);
}

static bool take_found(struct found found, const char *body, struct finder finder,
		       struct failure *failure)
{
	const char **texts[] = { &found.name, &found.error, &found.at.file, &found.json.ptr };

	/* The worker's pointers tell only which are NULL. */
	ARRAY_EACH(text, texts) {
		if (**text) {
			**text = body;
			body += strlen(body) + 1;
		}
	}
	return finder.take(finder.context, &found, failure);
}

bool handover_read(int fd, struct finder finder, struct results *results, struct failure *failure)
{
	off_t size = lseek(fd, 0, SEEK_END);
	struct buf bytes = { 0 };
	struct header header;
	bool ok = true;

	for (uint64_t at = 0; ok && (off_t)at < size; at += sizeof(header) + header.len) {
		bytes.len = 0;
		if (!file_read_at(fd, at, sizeof(header), &bytes)) {
			ok = FAIL_ERRNO(failure, file_temp_folder(), "read a temporary file");
			break;
		}
		memcpy(&header, bytes.data, sizeof(header));
		bytes.len = 0;
		if (!file_read_at(fd, at + sizeof(header), header.len, &bytes))
			ok = FAIL_ERRNO(failure, file_temp_folder(), "read a temporary file");
		else if (header.is_result)
			ok = results_add(results, buf_str(&bytes), failure);
		else
			ok = take_found(header.found, bytes.data, finder, failure);
	}
	buf_free(&bytes);
	return ok;
}
