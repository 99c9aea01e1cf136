#include "output/to_folder.h"

#include "base/file.h"
#include "base/utf8.h"
#include "output/atomic.h"
#include "output/file_names.h"
#include "output/folder_contents.h"
#include "output/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct folder {
	const char *path;
	int fd;
	struct release *release;
	struct failure *failure;
	output_files files;
	struct table names_taken;
	struct ledger before, after;
	bool guards_removal;
	text_list removed;
	struct buf content, existing;
};

/* In the plan's arena, since a failure outlives the folder. */
static const char *path_of(struct folder *folder, const char *name)
{
	int cause = errno;
	const char *path = arena_printf(&folder->release->plan.arena, "%s/%s", folder->path, name);

	errno = cause;
	return path;
}

static bool read_pieces(struct folder *folder, struct pieces pieces)
{
	folder->content.len = 0;
	ARRAY_EACH(piece, pieces.items)
		if (!spool_read(&folder->release->spool, piece->offset, piece->len,
				&folder->content, folder->failure))
			return false;
	if (!str_ends(buf_str(&folder->content), "\n"))
		buf_putc(&folder->content, '\n');
	return true;
}

static void add_file(struct folder *folder, const struct step *step, struct pieces content)
{
	const char *name = file_name_for(step, &folder->names_taken, &folder->release->plan.arena);

	VEC_PUSH(&folder->files, (struct output_file){ name, content });
}

static bool add_list_items(struct folder *folder, const struct document *document)
{
	struct release *release = folder->release;
	const struct step *const *step = &release->plan.steps.items[document->first_step];
	struct yaml_doc doc = { 0 };
	struct buf text = { 0 };
	bool ok = read_pieces(folder, rewrite_pieces(document)) &&
		  yaml_parse(NULL, &doc, buf_str(&folder->content), document->at, folder->failure);

	YAML_EACH_ITEM(item, ok ? yaml_get(yaml_root(&doc), "items") : (struct yaml){ 0 }) {
		while (step_is_dropped(*step))
			step++;
		text.len = 0;
		ok = ok && excerpt_item(item, &text, folder->failure);
		add_file(folder, *step++,
			 (struct pieces){ { { spool_size(&release->spool), text.len } } });
		ok = ok && spool_append(&release->spool, buf_str(&text), folder->failure);
	}
	yaml_free(&doc);
	buf_free(&text);
	return ok;
}

static bool list_files(struct folder *folder)
{
	VEC_EACH(document, &folder->release->documents) {
		if (document->type == MANIFEST_OTHER)
			return FAIL(folder->failure, document->at,
				    "this document is not a Kubernetes resource, so it can have no "
				    "file");
		if (document->is_dropped || !document->step_count)
			continue;
		if (document->type == MANIFEST_RESOURCE)
			add_file(folder, folder->release->plan.steps.items[document->first_step],
				 rewrite_pieces(document));
		else if (!add_list_items(folder, document))
			return false;
	}
	return true;
}

static bool open_folder(struct folder *folder)
{
	if (file_make_folders(folder->path, 0777))
		folder->fd = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder->fd < 0)
		return FAIL_ERRNO(folder->failure, folder->path, "create or open the folder");
	/* Where locks are not supported, it goes on without one. */
	return !flock(folder->fd, LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK ||
	       FAIL(folder->failure, (struct position){ folder->path, 0, 0 },
		    "another hook2wave is writing to this folder");
}

/* Reads a regular file into `existing`, never through a link. */
static bool read_existing(struct folder *folder, const char *name, size_t limit)
{
	int fd = openat(folder->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

	folder->existing.len = 0;
	if (fd < 0)
		return false;

	bool ok = file_read_all(fd, limit, &folder->existing);

	close(fd);
	return ok;
}

static bool holds(struct folder *folder, const char *name, struct str content)
{
	return read_existing(folder, name, content.len) &&
	       str_equal(buf_str(&folder->existing), content);
}

static bool read_ledger(struct folder *folder)
{
	const char *path = path_of(folder, LEDGER_NAME);

	if (!read_existing(folder, LEDGER_NAME, SIZE_MAX))
		return errno == ENOENT || FAIL_ERRNO(folder->failure, path, "read");
	if (!ledger_parse(&folder->before, buf_str(&folder->existing), path,
			  &folder->release->plan.arena, folder->failure))
		return false;
	return !folder->before.is_of_component || ledger_has(&folder->before, KUSTOMIZATION_NAME) ||
	       FAIL(folder->failure, (struct position){ folder->path, 0, 0 },
		    "this folder holds a rendered app, which a Component would replace; name "
		    "another");
}

static bool check_names_are_free(struct folder *folder)
{
	struct stat status;

	VEC_EACH(file, &folder->files) {
		if (ledger_has(&folder->before, file->name) ||
		    fstatat(folder->fd, file->name, &status, AT_SYMLINK_NOFOLLOW))
			continue;
		if (!read_pieces(folder, file->content))
			return false;
		if (!holds(folder, file->name, utf8_skip_bom(buf_str(&folder->content))))
			return FAIL(folder->failure,
				    (struct position){ path_of(folder, file->name), 0, 0 },
				    "hook2wave did not write this file and will not replace it; "
				    "move it away");
	}
	return true;
}

static bool check_removal(struct folder *folder)
{
	text_list kept = { 0 };

	VEC_EACH(name, &folder->before.names) {
		text_list *list = ledger_has(&folder->after, *name) ? &kept : &folder->removed;

		if (!faccessat(folder->fd, *name, F_OK, 0))
			VEC_PUSH(list, *name);
	}

	bool ok = !folder->guards_removal ||
		  folder_check_removal(folder->path, &folder->removed, &kept,
				       &folder->release->plan, folder->failure);

	free(kept.items);
	return ok;
}

static bool put_file(struct folder *folder, const char *name, struct str content)
{
	struct atomic_file file;

	return holds(folder, name, content) ||
	       (atomic_open(&file, folder->fd, name) &&
		atomic_finish(&file, file_write(file.fd, content))) ||
	       FAIL_ERRNO(folder->failure, path_of(folder, name), "write");
}

static bool put_ledger(struct folder *folder, struct ledger *ledger)
{
	folder->content.len = 0;
	ledger_format(ledger, &folder->content);
	return put_file(folder, LEDGER_NAME, buf_str(&folder->content));
}

static void remove_leftovers(struct folder *folder)
{
	folder_entries entries;

	file_list(folder->path, &folder->release->plan.arena, &entries);
	VEC_EACH(entry, &entries)
		if (str_starts(str_of(entry->name), ATOMIC_TEMP_PREFIX))
			unlinkat(folder->fd, entry->name, 0);
}

static bool update(struct folder *folder)
{
	remove_leftovers(folder);
	VEC_EACH(file, &folder->files)
		ledger_add(&folder->before, file->name);
	if (!put_ledger(folder, &folder->before))
		return false;
	VEC_EACH(file, &folder->files)
		if (!read_pieces(folder, file->content) ||
		    !put_file(folder, file->name, utf8_skip_bom(buf_str(&folder->content))))
			return false;
	VEC_EACH(name, &folder->before.names)
		if (!ledger_has(&folder->after, *name) && unlinkat(folder->fd, *name, 0) &&
		    errno != ENOENT)
			return FAIL_ERRNO(folder->failure, path_of(folder, *name), "delete");
	return put_ledger(folder, &folder->after);
}

static bool write_all(struct folder *folder)
{
	VEC_EACH(file, &folder->files)
		ledger_add(&folder->after, file->name);
	return open_folder(folder) && read_ledger(folder) && check_names_are_free(folder) &&
	       check_removal(folder) && update(folder);
}

/* Returns `ok`. */
static bool finish(struct folder *folder, bool ok)
{
	if (folder->fd >= 0)
		close(folder->fd);
	free(folder->removed.items);
	table_free(&folder->names_taken);
	ledger_free(&folder->before);
	ledger_free(&folder->after);
	buf_free(&folder->content);
	buf_free(&folder->existing);
	return ok;
}

bool output_write_files(const char *path, struct release *release, const output_files *files,
			struct failure *failure)
{
	struct folder folder = {
		path, -1, release, failure, .files = *files, .before.is_of_component = true
	};

	return finish(&folder, write_all(&folder));
}

/* Git may check a file out with CRLF. */
static void remove_returns(struct buf *text)
{
	size_t kept = 0;

	for (size_t at = 0; at < text->len; at++)
		if (text->data[at] != '\r')
			text->data[kept++] = text->data[at];
	text->len = kept;
}

static bool find_stale(struct folder *folder, const char **stale)
{
	VEC_EACH(file, &folder->files) {
		if (!read_pieces(folder, file->content))
			return false;

		bool exists = read_existing(folder, file->name, 2 * folder->content.len);

		remove_returns(&folder->content);
		remove_returns(&folder->existing);
		ledger_add(&folder->after, file->name);
		if (!exists || !str_equal(utf8_skip_bom(buf_str(&folder->existing)),
					  utf8_skip_bom(buf_str(&folder->content))))
			*stale = path_of(folder, file->name);
	}
	VEC_EACH(name, &folder->before.names)
		if (!*stale && !ledger_has(&folder->after, *name))
			*stale = path_of(folder, *name);
	return true;
}

bool output_compare_files(const char *path, struct release *release, const output_files *files,
			  const char **stale, struct failure *failure)
{
	struct folder folder = { path,
				 open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
				 release,
				 failure,
				 .files = *files,
				 .before.is_of_component = true };

	*stale = folder.fd < 0 ? path : NULL;
	if (folder.fd < 0)
		return errno == ENOENT || FAIL_ERRNO(failure, path, "open the folder");
	return finish(&folder, read_ledger(&folder) && find_stale(&folder, stale));
}

bool output_to_folder(const char *path, struct release *release, bool allows_prune,
		      text_list *removed, struct failure *failure)
{
	struct folder folder = { path, -1, release, failure, .guards_removal = !allows_prune };
	bool ok = list_files(&folder) && write_all(&folder);

	VEC_EACH(name, &folder.removed)
		if (ok)
			VEC_PUSH(removed, *name);
	free(folder.files.items);
	return finish(&folder, ok);
}
