/* The generator `git`, on a checkout as it is. */
#include "app/expansion.h"
#include "base/file.h"
#include "release/inputs.h"
#include "render/values_files.h"

#include <fnmatch.h>

static bool is_on(const struct expansion *set, const char *setting)
{
	return same_text(installation_setting(set->where.installation, setting), "true");
}

/* Git has no folder without a file. */
static bool list_folder(struct expansion *set, const char *folder, bool is_shown)
{
	bool shows_hidden = is_on(set, "reposerver.include.hidden.directories");
	const struct value *last = set->files->last;
	folder_entries entries;

	if (!file_list(folder, set->arena, &entries))
		return FAIL_ERRNO(set->failure, folder, "list");
	VEC_EACH(entry, &entries) {
		const char *path = entry->path + strlen(set->listed) + 1;

		if (same_text(entry->name, ".git") ||
		    same_text(entry->path, set->where.workspace->temp.path))
			continue;
		if (!entry->is_folder)
			value_add(set->files, NULL, value_of_text(str_of(path), set->arena),
				  set->arena);
		else if (!list_folder(set, entry->path,
				      is_shown && (shows_hidden || *entry->name != '.')))
			return false;
	}
	if (is_shown && folder != set->listed && set->files->last != last)
		value_add(set->folders, NULL,
			  value_of_text(str_of(folder + strlen(set->listed) + 1), set->arena),
			  set->arena);
	return true;
}

static bool list_checkout(struct expansion *set, const char *url)
{
	const char *root = workspace_checkout(set->where.workspace, url, set->arena);

	if (!root)
		return SKIP(set->failure,
			    "the Git repository of a generator has no checkout here; pass --repo "
			    "%s=DIR",
			    url);
	if (root == set->listed)
		return true;
	set->listed = root;
	set->files = value_new(VALUE_LIST, set->arena);
	set->folders = value_new(VALUE_LIST, set->arena);
	return list_folder(set, root, true);
}

static const char *base_name(const char *path)
{
	return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* `file` is NULL for a folder's row. */
static void add_path(const struct expansion *set, const struct value *spec, const char *folder,
		     const char *file, struct value *row)
{
	struct arena *arena = set->arena;
	struct value *path = value_new(VALUE_MAP, arena), *segments = value_new(VALUE_LIST, arena),
		     *prefixed = value_new(VALUE_MAP, arena);
	const char *prefix = value_text(spec, "pathParamPrefix");
	const char *key = *prefix ? arena_printf(arena, "%s.path", prefix) : "path";
	size_t index = 0;

	value_set_text(path, "basename", base_name(folder), arena);
	value_set_text(path, "basenameNormalized", row_normalize(base_name(folder), arena), arena);
	if (file) {
		value_set_text(path, "filename", file, arena);
		value_set_text(path, "filenameNormalized", row_normalize(file, arena), arena);
	}
	for (struct str rest = str_of(folder), segment; str_split(&rest, '/', &segment);)
		value_add(segments, NULL, value_of_text(segment, arena), arena);
	if (!set->uses_go) {
		value_set_text(row, key, folder, arena);
		row_set(set, row, key, path);
		VALUE_EACH(segment, segments)
			value_set(row, arena_printf(arena, "%s[%zu]", key, index++), segment,
				  arena);
		return;
	}
	value_set_text(path, "path", folder, arena);
	value_add(path, "segments", segments, arena);
	value_add(prefixed, "path", path, arena);
	value_set(row, *prefix ? prefix : "path", *prefix ? prefixed : path, arena);
}

static void add_folders(const struct expansion *set, const struct value *spec, struct value *rows)
{
	VALUE_EACH(folder, set->folders) {
		bool is_included = false, is_excluded = false;

		VALUE_EACH(pattern, value_get(spec, "directories"))
			if (!fnmatch(value_text(pattern, "path"), folder->text.ptr, FNM_PATHNAME))
				*(value_is_true(pattern, "exclude") ? &is_excluded : &is_included) =
					true;
		if (!is_included || is_excluded)
			continue;

		struct value *row = value_new(VALUE_MAP, set->arena);

		add_path(set, spec, folder->text.ptr, NULL, row);
		value_add(rows, NULL, row, set->arena);
	}
}

/* Without "." and "..", as Git reads it. NULL if it leaves the checkout. */
static const char *clean_pattern(const char *pattern, struct arena *arena)
{
	struct buf clean = { 0 };

	if (*pattern == '/')
		return NULL;
	for (struct str rest = str_of(pattern), part; str_split(&rest, '/', &part);) {
		if (str_is(part, "..") && !clean.len) {
			buf_free(&clean);
			return NULL;
		}
		if (str_is(part, ".."))
			while (clean.len && clean.data[--clean.len] != '/')
				;
		else if (part.len && !str_is(part, "."))
			buf_join(&clean, "/", part);
	}
	return arena_take(arena, &clean);
}

/* Argo CD asks `git ls-files`, whose "*" takes in slashes, unless it is set to use globs. */
static bool match_files(const struct expansion *set, const char *given, text_list *found)
{
	struct repository checkout = { set->listed, set->listed, .arena = set->arena };
	const char *pattern = clean_pattern(given, set->arena);
	bool uses_globs = is_on(set, "applicationsetcontroller.enable.new.git.file.globbing");

	if (!pattern || !*given)
		return FAIL(set->failure, NOWHERE,
			    "a generator's path \"%s\" is not inside the repository", given);
	if (uses_globs ? strchr(given, '{') != NULL : *given == ':')
		return SKIP(set->failure, "the pattern \"%s\" is of a form that is not read here",
			    given);
	if (uses_globs)
		return values_files_expand(&checkout, &(text_list){ &pattern, 1, 1 }, true, found,
					   set->failure);

	const char *folder = arena_printf(set->arena, "%s/", pattern);

	VALUE_EACH(file, set->files)
		if (!*pattern || str_starts(file->text, folder) || str_is(file->text, pattern) ||
		    !fnmatch(pattern, file->text.ptr, 0))
			VEC_PUSH(found, file->text.ptr);
	return true;
}

/* It holds the parameters of one Application, or a list of those. */
static bool add_file(const struct expansion *set, const struct value *spec, const char *name,
		     struct value *rows)
{
	struct arena *arena = set->arena;
	const char *path = file_real_path(arena, file_path_from(arena, set->listed, name));
	const char *file = base_name(name);
	const char *folder =
		file == name ? "."
			     : arena_text(arena, (struct str){ name, (size_t)(file - name - 1) });
	struct position at = { .file = name };
	struct value *one = value_new(VALUE_LIST, arena);
	const struct value *content;

	if (!file_is_within(path, set->listed))
		return FAIL(set->failure, at, "this link leads nowhere, or outside the repository");
	if (!inputs_read_value(path, name, arena, &content, set->failure))
		return false;
	value_add(one, NULL, content, arena);
	VALUE_EACH(object, value_type(content) == VALUE_LIST ? content : one) {
		if (object->type != VALUE_MAP && object->type != VALUE_NULL)
			return FAIL(
				set->failure, at,
				"a generator's file must hold a mapping, or a list of mappings");

		struct value *row = set->uses_go ? value_without(object, "", arena)
						 : row_flatten(object, arena);

		add_path(set, spec, folder, file, row);
		value_add(rows, NULL, row, arena);
	}
	return true;
}

static bool add_files(const struct expansion *set, const struct value *spec, struct value *rows)
{
	text_list included = { 0 }, excluded = { 0 };
	struct table seen = { 0 };
	bool ok = true;

	VALUE_EACH(pattern, value_get(spec, "files"))
		ok = ok && match_files(set, value_text(pattern, "path"),
				       value_is_true(pattern, "exclude") ? &excluded : &included);
	VEC_EACH(name, &excluded)
		table_add(&seen, text_key(str_of(*name)));
	VEC_EACH(name, &included)
		if (ok && table_add(&seen, text_key(str_of(*name))))
			ok = add_file(set, spec, *name, rows);
	table_free(&seen);
	free(included.items);
	free(excluded.items);
	return ok;
}

bool git_rows(struct expansion *set, const struct value *spec, struct value *rows)
{
	if (!list_checkout(set, value_text(spec, "repoURL")))
		return false;
	if (value_first(value_get(spec, "directories")))
		add_folders(set, spec, rows);
	else if (value_first(value_get(spec, "files")))
		return add_files(set, spec, rows);
	else
		return FAIL(set->failure, NOWHERE,
			    "a git generator has no directories and no files");
	return true;
}
