#include "render/directory.h"

#include "base/file.h"
#include "base/glob.h"
#include "release/inputs.h"

#include <sys/stat.h>

struct picker {
	const struct repository *repository;
	const struct value *settings;
	text_list files;
	struct failure *failure;
};

static bool is_picked(const struct picker *picker, const char *name)
{
	const char *include = value_text(picker->settings, "include"),
		   *exclude = value_text(picker->settings, "exclude");

	return !(*exclude && glob_fits(exclude, name)) && (!*include || glob_fits(include, name));
}

static bool has_extension(const struct picker *picker, const char *name)
{
	return value_is_true(picker->settings, "disableExtensionFilter") ||
	       glob_fits("*.{yaml,yml,json,jsonnet}", name);
}

static bool starts_with_resource(const char *path)
{
	struct failure unused = { 0 };
	struct arena arena = { 0 };
	const struct value *first;

	inputs_read_value(path, path, &arena, &first, &unused);

	bool does = *value_text(first, "kind");

	buf_free(&unused.message);
	arena_free(&arena);
	return does;
}

/*
 * Argo CD passes over YAML that is no manifest, such as a chart's values, unless it has the words
 * of one. A file that cannot be read is reported when it is read as a manifest.
 */
static bool is_passed_over(const char *path)
{
	struct buf buffer = { 0 };

	if (!file_read_path(path, &buffer)) {
		buf_free(&buffer);
		return false;
	}

	struct str text = buf_str(&buffer);
	bool has_words = str_contains(text, "apiVersion:") && str_contains(text, "kind:") &&
			 str_contains(text, "metadata:");
	bool opts_out = str_contains(text, "+argocd:skip-file-rendering");

	buf_free(&buffer);
	return opts_out ||
	       (!has_words && !glob_fits("*.json{,net}", path) && !starts_with_resource(path));
}

static bool refuse_second(void *unused, const struct chunk *chunk, struct failure *failure)
{
	(void)unused;
	return chunk->is_first ||
	       FAIL(failure, chunk->at, "Argo CD takes only one object from a JSON file");
}

static bool add_file(struct picker *picker, const char *path)
{
	const struct repository *repository = picker->repository;
	const char *name = path + strlen(repository->folder) + 1;
	struct stat status;

	if (!has_extension(picker, name) || stat(path, &status))
		return true;
	if (!file_leads_within(repository->arena, path, repository->root))
		return FAIL(picker->failure, NOWHERE,
			    "its link \"%s\" leads outside the repository", name);
	if (!S_ISREG(status.st_mode) || !is_picked(picker, name) || is_passed_over(path))
		return true;
	VEC_PUSH(&picker->files, path);
	if (str_ends(str_of(name), ".json"))
		return inputs_read(path, refuse_second, NULL, picker->failure);
	return !str_ends(str_of(name), ".jsonnet") ||
	       SKIP(picker->failure, "it has Jsonnet; pass what \"argocd app manifests\" prints to "
				     "\"hook2wave check --as-is\"");
}

static bool add_folder(struct picker *picker, const char *folder)
{
	bool recurses = value_is_true(picker->settings, "recurse");
	folder_entries entries;

	if (!file_list(folder, picker->repository->arena, &entries))
		return FAIL_ERRNO(picker->failure, folder, "list");
	VEC_EACH(entry, &entries) {
		if (same_text(entry->name, ".git") || (entry->is_folder && !recurses))
			continue;
		if (!(entry->is_folder ? add_folder : add_file)(picker, entry->path))
			return false;
	}
	return true;
}

bool directory_list(struct request *request, const struct value *settings, struct failure *failure)
{
	struct picker picker = { &request->repository, settings, .failure = failure };
	bool ok = add_folder(&picker, request->repository.folder);

	ARENA_TAKE_VEC(request->repository.arena, &request->files, &picker.files);
	request->second_files = request->files;
	request->has_second_files = true;
	return ok;
}
