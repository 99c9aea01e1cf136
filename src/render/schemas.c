#include "render/schemas.h"

#include "base/file.h"
#include "base/spelling.h"
#include "release/inputs.h"
#include "render/child.h"
#include "yaml/scalar.h"

#include <sys/stat.h>

enum { DEEPEST = 40 };

struct search {
	struct arena *arena;
	struct failure *failure;
	bool is_in_archive; /* where a folder may have any name, and links are not followed */
	int depth;
};

static bool is_dialect(struct str address)
{
	return !address.len || str_starts(address, "http://json-schema.org/") ||
	       str_starts(address, "https://json-schema.org/");
}

static bool leaves_schema(struct str key, struct yaml value)
{
	if (yaml_type(value) != TYPE_STRING)
		return false;
	if (str_is(key, "$schema"))
		return !is_dialect(yaml_text(value));
	return (str_is(key, "$ref") || str_is(key, "$dynamicRef") ||
		str_is(key, "$recursiveRef")) &&
	       !str_starts(yaml_text(value), "#");
}

static bool check_node(void *unused, struct yaml node, struct failure *failure)
{
	YAML_EACH_KEY(key, node)
		if (leaves_schema(yaml_text(key), yaml_value_of(key)))
			return FAIL(failure, yaml_position(key),
				    "this reference leaves the schema, and Helm would read what it "
				    "names; set the parameter \"skip-schema-validation\"");
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		if (!check_node(unused, child, failure))
			return false;
	return true;
}

static bool check_folder(struct search search, const char *path, const char *shown);

static bool check_archive(struct search search, const char *path, const char *shown)
{
	struct temp_folder folder;

	search.is_in_archive = true;
	if (!temp_folder_open(&folder, search.arena, search.failure))
		return false;

	struct child tar = { .argv = CHOICES("tar", "-xzf", path, "-C", folder.path) };
	bool ok = child_run(&tar, NULL, search.failure) &&
		  check_folder(search, folder.path, arena_printf(search.arena, "%s/", shown));

	temp_folder_close(&folder);
	return ok;
}

static bool check_entry(struct search search, struct folder_entry entry, const char *shown)
{
	struct str name = str_of(entry.name);
	bool is_dependency = search.is_in_archive || str_starts(str_of(shown), "charts/");
	struct stat status;

	if ((search.is_in_archive ? lstat : stat)(entry.path, &status))
		return true;
	if (S_ISDIR(status.st_mode))
		return (!is_dependency && !str_is(name, "charts")) ||
		       check_folder(search, entry.path, arena_printf(search.arena, "%s/", shown));
	if (S_ISREG(status.st_mode) && str_ends(name, "values.schema.json"))
		return inputs_visit(entry.path, shown, (struct visitor){ .visit = check_node },
				    search.failure);
	return !S_ISREG(status.st_mode) || !str_ends(name, ".tgz") || !strstr(shown, "charts") ||
	       check_archive(search, entry.path, shown);
}

static bool check_folder(struct search search, const char *path, const char *shown)
{
	folder_entries entries;

	if (++search.depth > DEEPEST)
		return FAIL(search.failure, NOWHERE,
			    "the chart's dependencies exceed the limit of %d levels", DEEPEST);
	if (!file_list(path, search.arena, &entries))
		return FAIL_ERRNO(search.failure, shown, "list");
	VEC_EACH(entry, &entries)
		if (!check_entry(search, *entry,
				 arena_printf(search.arena, "%s%s", shown, entry->name)))
			return false;
	return true;
}

bool schemas_check(const struct repository *repository, struct failure *failure)
{
	return check_folder((struct search){ repository->arena, .failure = failure },
			    repository->folder, "");
}
