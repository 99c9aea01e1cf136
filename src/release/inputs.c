#include "release/inputs.h"

#include "base/file.h"
#include "base/table.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct lister {
	enum listing how;
	struct arena *arena;
	text_list *files;
	struct failure *failure;
	struct table *listed; /* folders, since links may lead to one twice, or in a circle */
};

static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_manifest(struct str name, enum listing how)
{
	if (how == AS_ARGO_CD_DOES && str_ends(name, ".jsonnet"))
		return true;
	if (str_starts(name, "kustomization."))
		return false;
	return str_ends(name, ".yaml") || str_ends(name, ".yml") || str_ends(name, ".json");
}

static bool list_folder(const struct lister *lister, const char *folder);

static bool add_entry(const struct lister *lister, const char *folder, struct str name)
{
	const char *path = arena_printf(lister->arena, "%s%s%.*s", folder,
					str_ends(str_of(folder), "/") ? "" : "/", STR_ARG(name));
	struct stat status;

	if (str_starts(name, ".") &&
	    (lister->how != AS_ARGO_CD_DOES || str_is_among(name, ". .. .git")))
		return true;
	if (str_is(name, "Chart.yaml") && lister->how == REFUSE_CHARTS)
		return FAIL(lister->failure, (struct position){ path, 0, 0 },
			    "this is a chart; render it first, with \"helm template\"");
	/* Argo CD follows no link to a folder. */
	if (!(lister->how == AS_ARGO_CD_DOES ? lstat : stat)(path, &status) &&
	    S_ISDIR(status.st_mode))
		return list_folder(lister, path);
	if (is_manifest(name, lister->how))
		VEC_PUSH(lister->files, path);
	return true;
}

static bool list_folder(const struct lister *lister, const char *folder)
{
	const char *real = file_real_path(lister->arena, folder);

	if (real && !table_add(lister->listed, text_key(str_of(real))))
		return true;
	if (lister->how == PASS_OVER_CHARTS &&
	    file_exists(arena_printf(lister->arena, "%s/Chart.yaml", folder)))
		return true;

	struct dirent **entries;
	int count = scandir(folder, &entries, NULL, by_name);
	bool ok = true;

	if (count < 0)
		return FAIL_ERRNO(lister->failure, folder, "list");
	for (int i = 0; i < count; i++) {
		ok = ok && add_entry(lister, folder, str_of(entries[i]->d_name));
		free(entries[i]);
	}
	free((void *)entries);
	return ok;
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

bool inputs_read(const char *path, chunk_handler handle, void *context, struct failure *failure)
{
	if (same_text(path, "-"))
		return inputs_read_open(STDIN_FILENO, "<stdin>", handle, context, failure);

	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return FAIL_ERRNO(failure, path, "open");

	bool ok = inputs_read_open(fd, path, handle, context, failure);

	close(fd);
	return ok;
}

struct parsed {
	struct arena *arena;
	struct yaml *root;
};

static bool parse_chunk(void *context, const struct chunk *chunk, struct failure *failure)
{
	const struct parsed *parsed = context;
	struct yaml_doc *doc = arena_alloc(parsed->arena, sizeof(*doc));

	if (!yaml_parse(NULL, doc, str_of(arena_text(parsed->arena, chunk->body)), chunk->at,
			failure))
		return false;
	if (yaml_root(doc).doc)
		*parsed->root = yaml_root(doc);
	return true;
}

bool inputs_parse_file(const char *path, struct arena *arena, struct yaml *root,
		       struct failure *failure)
{
	*root = (struct yaml){ 0 };
	return inputs_read(path, parse_chunk, &(struct parsed){ arena, root }, failure);
}
