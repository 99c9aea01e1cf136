#include "release/inputs.h"

#include "base/file.h"
#include "base/table.h"

#include <fcntl.h>
#include <unistd.h>

struct lister {
	enum listing how;
	struct arena *arena;
	text_list *files;
	struct failure *failure;
	struct table *listed; /* folders, since links may lead to one twice, or in a circle */
};

static bool is_manifest(struct str name)
{
	if (str_starts(name, "kustomization."))
		return false;
	return str_ends(name, ".yaml") || str_ends(name, ".yml") || str_ends(name, ".json");
}

static bool list_folder(const struct lister *lister, const char *folder);

static bool add_entry(const struct lister *lister, struct folder_entry entry)
{
	struct str name = str_of(entry.name);
	const char *path = entry.path;

	if (str_starts(name, "."))
		return true;
	if (str_is(name, "Chart.yaml") && lister->how == REFUSE_CHARTS)
		return FAIL(lister->failure, (struct position){ path, 0, 0 },
			    "this is a chart; render it first, with \"helm template\"");
	if (file_is_folder(path))
		return list_folder(lister, path);
	if (is_manifest(name))
		VEC_PUSH(lister->files, path);
	return true;
}

static bool list_folder(const struct lister *lister, const char *folder)
{
	const char *real = file_real_path(lister->arena, folder);
	folder_entries entries;

	if (real && !table_add(lister->listed, text_key(str_of(real))))
		return true;
	if (lister->how == PASS_OVER_CHARTS &&
	    file_exists(arena_printf(lister->arena, "%s/Chart.yaml", folder)))
		return true;
	if (!file_list(folder, lister->arena, &entries))
		return FAIL_ERRNO(lister->failure, folder, "list");
	VEC_EACH(entry, &entries)
		if (!add_entry(lister, *entry))
			return false;
	return true;
}

bool inputs_list(const char *path, enum listing how, struct arena *arena, text_list *files,
		 struct failure *failure)
{
	struct table listed = { 0 };
	bool ok = true;

	if (!same_text(path, "-") && file_is_folder(path))
		ok = list_folder(&(struct lister){ how, arena, files, failure, &listed }, path);
	else
		VEC_PUSH(files, path);
	table_free(&listed);
	return ok;
}

bool inputs_read_open(int fd, const char *name, chunk_handler handle, void *context,
		      struct failure *failure)
{
	struct splitter splitter = { .source = { .name = name, .fd = fd } };
	bool ok = splitter_read_all(&splitter, handle, context, failure);

	splitter_free(&splitter);
	return ok;
}

static bool read_named(const char *path, const char *name, chunk_handler handle, void *context,
		       struct failure *failure)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return FAIL_ERRNO(failure, name, "open");

	bool ok = inputs_read_open(fd, name, handle, context, failure);

	close(fd);
	return ok;
}

bool inputs_read(const char *path, chunk_handler handle, void *context, struct failure *failure)
{
	if (same_text(path, "-"))
		return inputs_read_open(STDIN_FILENO, "<stdin>", handle, context, failure);
	return read_named(path, path, handle, context, failure);
}

bool inputs_visit(const char *path, const char *name, struct visitor visitor,
		  struct failure *failure)
{
	return read_named(path, name, visit_chunk, &visitor, failure);
}

struct first_value {
	struct arena *arena;
	const struct value **value;
};

static bool keep_first(void *context, const struct chunk *chunk, struct failure *failure)
{
	const struct first_value *first = context;

	return *first->value ||
	       value_parse(chunk->body, chunk->at, first->arena, first->value, failure);
}

bool inputs_read_value(const char *path, const char *name, struct arena *arena,
		       const struct value **value, struct failure *failure)
{
	*value = NULL;
	return read_named(path, name, keep_first, &(struct first_value){ arena, value }, failure);
}
