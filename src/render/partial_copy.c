#include "render/partial_copy.h"

#include "base/file.h"
#include "release/inputs.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a text that names a file or a folder asks for. */
enum need { AS_RESOURCE, AS_WHOLE_FOLDER, AS_PLUGIN };

static bool copy_named(struct partial_copy *copy, const char *folder, const char *path,
		       enum need need);

const char *kustomization_in(const char *folder, struct arena *arena)
{
	static const char *const names[] = { "kustomization.yaml", "kustomization.yml",
					     "Kustomization" };

	ARRAY_EACH(name, names)
		if (file_exists(file_path_from(arena, folder, *name)))
			return *name;
	return NULL;
}

const char *partial_copy_folder(const struct repository *repository, const char *root)
{
	return arena_printf(repository->arena, "%s%s", root,
			    repository->folder + strlen(repository->root));
}

static const char *place_of(const struct partial_copy *copy, const char *path)
{
	return arena_printf(copy->repository->arena, "%s%s", copy->root,
			    path + strlen(copy->repository->root));
}

static const char *folder_of(const struct partial_copy *copy, const char *path)
{
	return arena_text(copy->repository->arena,
			  (struct str){ path, (size_t)(strrchr(path, '/') - path) });
}

/* Relative, since a copy is renamed once it is finished. */
static bool copy_link(const struct partial_copy *copy, const char *path, const char *real)
{
	size_t root = strlen(copy->repository->root);
	struct buf target = { 0 };

	for (size_t depth = str_count(str_of(path + root), '/'); depth > 1; depth--)
		buf_puts(&target, "../");
	buf_printf(&target, ".%s", real + root);
	return !symlink(arena_take(copy->repository->arena, &target), place_of(copy, path)) ||
	       errno == EEXIST;
}

/* Makes the folders and links on the way to `path`. `real` is NULL if it is not in the checkout. */
static bool make_way(struct partial_copy *copy, const char *folder, const char *path,
		     const char **real)
{
	struct arena *arena = copy->repository->arena;

	*real = *path == '/' ? NULL : folder;
	for (struct str rest = str_of(path), part; *real && str_split(&rest, '/', &part);) {
		const char *from = *real,
			   *next = arena_printf(arena, "%s/%.*s", from, STR_ARG(part));
		struct stat status;

		*real = file_real_path(arena, next);
		if (!file_is_within(*real, copy->repository->root) || lstat(next, &status))
			*real = NULL;
		else if (copy->root && (!file_make_folders(place_of(copy, from), 0700) ||
					(S_ISLNK(status.st_mode) && !copy_link(copy, next, *real))))
			return false;
	}
	return true;
}

static bool copy_references(struct partial_copy *copy, const char *folder,
			    const struct value *value, enum need need)
{
	struct failure is_no_yaml = { 0 };
	const struct value *inner = NULL;

	VALUE_EACH(member, value) {
		bool has_plugins =
			str_is_among(str_of(member->key), "generators transformers validators");

		if (!copy_references(copy, folder, member, has_plugins ? AS_PLUGIN : need))
			return false;
	}
	if (value_type(value) != VALUE_TEXT || !value->text.len)
		return true;
	/* A plugin's settings may be YAML in a text. */
	if (need == AS_PLUGIN && strchr(value->text.ptr, ':'))
		value_parse(value->text, NOWHERE, copy->repository->arena, &inner, &is_no_yaml);
	buf_free(&is_no_yaml.message);
	if (value_type(inner) == VALUE_MAP)
		return copy_references(copy, folder, inner, need);

	/* A generator has its files as KEY=PATH. */
	const char *equals = strchr(value->text.ptr, '=');

	return copy_named(copy, folder, value->text.ptr, need) &&
	       (!equals || copy_named(copy, folder, equals + 1, need));
}

/* Kustomize looks for it there, with or without its version, before it fetches it. */
static bool copy_inflated(struct partial_copy *copy, const char *folder, const char *home,
			  const struct value *chart)
{
	struct arena *arena = copy->repository->arena;
	const char *path =
		arena_printf(arena, "%s/%s", *home ? home : "charts", value_text(chart, "name"));

	return copy_named(copy, folder, path, AS_WHOLE_FOLDER) &&
	       copy_named(copy, folder,
			  arena_printf(arena, "%s-%s", path, value_text(chart, "version")),
			  AS_WHOLE_FOLDER);
}

static bool copy_charts(struct partial_copy *copy, const char *folder, const struct value *settings)
{
	bool ok = !same_text(value_text(settings, "kind"), "HelmChartInflationGenerator") ||
		  copy_inflated(copy, folder, value_text(settings, "chartHome"), settings);

	VALUE_EACH(chart, value_get(settings, "helmCharts"))
		ok = ok && copy_inflated(copy, folder,
					 value_text(settings, "helmGlobals.chartHome"), chart);
	VALUE_EACH(chart, value_get(settings, "dependencies"))
		if (ok && str_starts(str_of(value_text(chart, "repository")), "file://"))
			ok = copy_named(copy, folder,
					value_text(chart, "repository") + strlen("file://"),
					AS_WHOLE_FOLDER);
	return ok;
}

struct reading {
	struct partial_copy *copy;
	const char *folder;
	enum need need;
	bool has_failed;
};

static bool copy_for_document(void *context, struct yaml root, struct failure *unused)
{
	struct reading *reading = context;
	const struct value *value = value_of_yaml(root, reading->copy->repository->arena);

	(void)unused;
	reading->has_failed =
		!copy_charts(reading->copy, reading->folder, value) ||
		(reading->need != AS_WHOLE_FOLDER &&
		 !copy_references(reading->copy, reading->folder, value, reading->need));
	return !reading->has_failed;
}

/* If the file cannot be read, Helm or Kustomize will say so. */
static bool copy_what_it_names(struct partial_copy *copy, const char *folder, const char *name,
			       enum need need)
{
	struct reading reading = { copy, folder, need, .has_failed = false };
	struct failure unused = { 0 };

	inputs_visit(file_path_from(copy->repository->arena, folder, name), name,
		     (struct visitor){ copy_for_document, &reading }, &unused);
	buf_free(&unused.message);
	return !reading.has_failed;
}

static bool copy_folder(struct partial_copy *copy, const char *folder, enum need need)
{
	struct arena *arena = copy->repository->arena;
	const char *kustomization = kustomization_in(folder, arena);
	folder_entries entries;

	if (copy->root && !file_make_folders(place_of(copy, folder), 0700))
		return false;
	if (need != AS_WHOLE_FOLDER)
		return !kustomization || (copy_named(copy, folder, kustomization, AS_RESOURCE) &&
					  copy_what_it_names(copy, folder, kustomization, need));
	if (!file_list(folder, arena, &entries))
		return false;
	VEC_EACH(entry, &entries) {
		if (same_text(entry->name, ".git") || file_is_within(copy->root, entry->path))
			continue;
		if (!copy_named(copy, folder, entry->name, need) ||
		    (str_is_among(str_of(entry->name), "Chart.yaml requirements.yaml") &&
		     !copy_what_it_names(copy, folder, entry->name, need)))
			return false;
	}
	return true;
}

static bool copy_file(const struct partial_copy *copy, const char *real)
{
	if (!copy->root) {
		VEC_PUSH(copy->listed, real);
		return true;
	}
	return file_exists(place_of(copy, real)) ||
	       (file_make_folders(place_of(copy, folder_of(copy, real)), 0700) &&
		file_copy(real, place_of(copy, real)));
}

/* Any text may be a path, so one that names nothing is passed over. */
static bool copy_named(struct partial_copy *copy, const char *folder, const char *path,
		       enum need need)
{
	const char *whole = file_path_from(copy->repository->arena, folder, path), *real;
	struct stat status;

	if (stat(whole, &status) || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)))
		return true;
	if (!make_way(copy, folder, path, &real))
		return false;
	if (!real && S_ISREG(status.st_mode))
		copy->outside = path;
	if (!real || !table_add(&copy->done, key_and(number_key(need), str_of(real))))
		return true;
	if (S_ISDIR(status.st_mode))
		return copy_folder(copy, real, need);
	return copy_file(copy, real) &&
	       (need != AS_PLUGIN || copy_what_it_names(copy, folder, path, need));
}

bool partial_copy_chart(struct partial_copy *copy, struct failure *failure)
{
	return copy_named(copy, copy->repository->folder, ".", AS_WHOLE_FOLDER) ||
	       FAIL_ERRNO(failure, copy->repository->folder, "copy this chart (see TMPDIR)");
}

bool partial_copy_kustomization(struct partial_copy *copy, const struct value *settings,
				struct failure *failure)
{
	const char *folder = copy->repository->folder;

	return (copy_named(copy, folder, ".", AS_RESOURCE) &&
		copy_references(copy, folder, settings, AS_RESOURCE)) ||
	       FAIL_ERRNO(failure, folder, "copy this kustomization (see TMPDIR)");
}
