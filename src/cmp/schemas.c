#include "cmp/schemas.h"

#include "base/file.h"
#include "base/limits.h"
#include "cmp/child.h"
#include "yaml/scalar.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST = 40 };

struct search {
	struct arena *arena;
	struct failure *failure;
	bool is_in_archive; /* where any name may stand for another, and a link stands for nothing
			     */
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

static bool check_node(struct yaml node, struct failure *failure)
{
	YAML_EACH_KEY(key, node)
		if (leaves_schema(yaml_text(key), yaml_value_of(key)))
			return FAIL(failure, yaml_position(key),
				    "this reference leaves the schema, and Helm would read what it "
				    "names; set the parameter \"skip-schema-validation\"");
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		if (!check_node(child, failure))
			return false;
	return true;
}

static bool check_schema(const char *path, const char *shown, struct failure *failure)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct yaml_doc doc = { 0 };
	struct buf text = { 0 };
	bool ok =
		((fd >= 0 && file_read_all(fd, MIB(LIMIT_DOCUMENT_MIB), &text)) ||
		 FAIL_ERRNO(failure, shown, "read")) &&
		yaml_parse(NULL, &doc, buf_str(&text), (struct position){ shown, 1, 1 }, failure) &&
		check_node(yaml_root(&doc), failure);

	yaml_free(&doc);
	buf_free(&text);
	if (fd >= 0)
		close(fd);
	return ok;
}

static bool check_folder(struct search search, const char *path, const char *shown);

static bool check_archive(struct search search, const char *path, const char *shown)
{
	sigset_t before = child_hold_signals();
	const char *folder = NULL;

	search.is_in_archive = true;

	bool ok = file_make_temp_folder(search.arena, &folder, search.failure) &&
		  child_capture("tar", (const char *[]){ "tar", "-xzf", path, "-C", folder, NULL },
				str_of(""), NULL, search.failure) &&
		  check_folder(search, folder, arena_printf(search.arena, "%s/", shown));

	if (folder)
		file_remove_tree(folder);
	child_release_signals(&before);
	return ok;
}

static bool check_entry(struct search search, const char *path, const char *shown)
{
	struct str name = str_of(strrchr(path, '/') + 1);
	bool is_dependency = search.is_in_archive || strstr(path, "/charts/");
	struct stat status;

	if ((search.is_in_archive ? lstat : stat)(path, &status))
		return true;
	if (S_ISDIR(status.st_mode))
		return (!is_dependency && !str_is(name, "charts")) ||
		       check_folder(search, path, arena_printf(search.arena, "%s/", shown));
	if (S_ISREG(status.st_mode) && str_ends(name, "values.schema.json"))
		return check_schema(path, shown, search.failure);
	return !S_ISREG(status.st_mode) || !str_ends(name, ".tgz") || !strstr(path, "charts") ||
	       check_archive(search, path, shown);
}

static bool check_folder(struct search search, const char *path, const char *shown)
{
	if (++search.depth > DEEPEST)
		return FAIL(search.failure, NOWHERE,
			    "the chart's dependencies exceed the limit of %d levels", DEEPEST);

	DIR *listing = opendir(path);
	bool ok = true;

	if (!listing)
		return FAIL_ERRNO(search.failure, shown, "list");
	for (const struct dirent *entry; ok && (entry = readdir(listing));)
		if (!same_text(entry->d_name, ".") && !same_text(entry->d_name, ".."))
			ok = check_entry(search,
					 arena_printf(search.arena, "%s/%s", path, entry->d_name),
					 arena_printf(search.arena, "%s%s", shown, entry->d_name));
	closedir(listing);
	return ok;
}

bool schemas_check(struct arena *arena, struct failure *failure)
{
	return check_folder((struct search){ arena, .failure = failure }, ".", "");
}
