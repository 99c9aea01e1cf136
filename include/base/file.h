/*
 * File descriptors, without short reads and writes. The caller closes what it gets.
 */
#ifndef HOOK2WAVE_BASE_FILE_H
#define HOOK2WAVE_BASE_FILE_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"

#include <sys/types.h>

/* These leave the cause of a failure in errno. */
bool file_write(int fd, struct str data);
bool file_read_at(int fd, uint64_t offset, size_t len, struct buf *out);

/* Appends what one read() gives. Returns its size, 0 at the end and -1 on failure. */
ssize_t file_read_some(int fd, struct buf *out);

/* Appends the rest of the file, stopping soon after `limit` bytes. */
bool file_read_all(int fd, size_t limit, struct buf *out);

/* Appends a whole file, by its path. It does not wait for a pipe. */
bool file_read_path(const char *path, struct buf *out);

/* Fails if another process holds a regular file of that name. `fd` holds it, or is -1. */
bool file_lock(const char *path, int *fd, struct failure *failure);

/* For a temporary folder. A link of that name is replaced, and not followed. */
bool file_create(const char *path, struct str text, struct failure *failure);

/* Like `mkdir -p`. */
bool file_make_folders(const char *path, mode_t mode);

/* Without links or dots, in `arena`; NULL if it does not exist. */
const char *file_real_path(struct arena *arena, const char *path);

/* `path` as seen from `folder`, where NULL is the current one. */
const char *file_path_from(struct arena *arena, const char *folder, const char *path);

/* The second is true of a broken link too. */
bool file_exists(const char *path);
bool file_is_listed(const char *path);
bool file_is_folder(const char *path);

struct folder_entry {
	const char *name, *path;
	bool is_file, is_folder; /* neither for a link */
};

typedef SLICE(struct folder_entry) folder_entries;

/* Sorted, without "." and "..", and in `arena`. A failure leaves none, and its cause in errno. */
bool file_list(const char *path, struct arena *arena, folder_entries *entries);

/* To a new, private file. */
bool file_copy(const char *from, const char *to);

/* For real paths. NULL is within nothing. */
bool file_is_within(const char *path, const char *folder);

/* Whether `path` exists, and is within that real folder once its links are followed. */
bool file_leads_within(struct arena *arena, const char *path, const char *folder);

/* As `rm -rf`. */
void file_remove_tree(const char *path);

/* $TMPDIR, or else /tmp. */
const char *file_temp_folder(void);

/* A private file without a name, so that nothing is left of it however the process ends. */
bool file_open_temp(int *fd, struct failure *failure);

#endif
