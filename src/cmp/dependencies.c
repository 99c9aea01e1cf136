#include "cmp/dependencies.h"

#include "base/file.h"
#include "base/limits.h"
#include "cmp/child.h"
#include "cmp/helm.h"
#include "yaml/scalar.h"

#include <fcntl.h>
#include <unistd.h>

static const char *const dependency_files[] = { "Chart.yaml", "Chart.lock", "requirements.yaml",
						"requirements.lock" };

bool dependencies_are_missing(const struct failure *failure)
{
	return str_contains_nocase(buf_str(&failure->message), "but missing in charts");
}

static bool add_source(const struct repository *repository, const char *source, text_list *remote,
		       struct failure *failure)
{
	if (str_starts(str_of(source), "file://"))
		return repository_check_folder(repository, source + strlen("file://"), failure);
	VEC_EACH(known, remote)
		if (same_text(*known, source))
			return true;
	if (str_starts(str_of(source), "https://") || str_starts(str_of(source), "http://"))
		VEC_PUSH(remote, source);
	return true;
}

/* Helm reads these keys without regard to case, so every spelling is checked. */
static bool add_sources(const struct repository *repository, struct yaml node, text_list *remote,
			struct failure *failure)
{
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		if (!add_sources(repository, child, remote, failure))
			return false;
	YAML_EACH_KEY(key, node) {
		const char *text = arena_text(repository->arena, yaml_text(yaml_value_of(key)));

		if ((str_is_nocase(yaml_text(key), "repository") ||
		     str_starts(str_of(text), "file://")) &&
		    !add_source(repository, text, remote, failure))
			return false;
	}
	return true;
}

static bool read_sources(const struct repository *repository, const char *name, text_list *remote,
			 struct failure *failure)
{
	int fd = open(name, O_RDONLY | O_CLOEXEC);
	struct yaml_doc doc = { 0 };
	struct buf text = { 0 };

	if (fd < 0)
		return true;

	bool ok = (file_read_all(fd, MIB(LIMIT_CONFIG_MIB), &text) &&
		   text.len <= MIB(LIMIT_CONFIG_MIB)) ||
		  FAIL(failure, (struct position){ name, 0, 0 },
		       "cannot read this file, or it is too large");

	/* A marker after the opening comments becomes one more comment. */
	for (size_t at = 0; at < text.len; at = str_find(buf_str(&text), at, '\n') + 1) {
		struct str line =
			str_trim(str_slice(buf_str(&text), at, str_find(buf_str(&text), at, '\n')));

		if (str_is(line, "---"))
			text.data[at] = '#';
	}
	ok = ok &&
	     yaml_parse(NULL, &doc, buf_str(&text), (struct position){ name, 1, 1 }, failure) &&
	     add_sources(repository, yaml_root(&doc), remote, failure);
	yaml_free(&doc);
	buf_free(&text);
	close(fd);
	return ok;
}

/* Helm refuses a locked dependency whose repository it does not know, and apps share no list. */
static bool build_with_own_list(const text_list *remote, struct arena *arena,
				struct failure *failure)
{
	sigset_t before = child_hold_signals();
	const char *folder;

	if (!file_make_temp_folder(arena, &folder, failure)) {
		child_release_signals(&before);
		return false;
	}

	const char *list = arena_printf(arena, "--repository-config=%s/repositories.yaml", folder);
	const char *cache = arena_printf(arena, "--repository-cache=%s", folder);
	const char *build[] = { "helm", "dependency", "build", list, cache, NULL };
	bool ok = true;

	VEC_EACH(address, remote) {
		const char *name = arena_printf(arena, "dependency-%td", address - remote->items);
		const char *add[] = {
			"helm", "repo", "add", list, cache, "--", name, *address, NULL
		};

		ok = ok && helm_run(add, str_of(""), NULL, failure);
	}
	ok = ok && helm_run(build, str_of(""), NULL, failure);
	file_remove_tree(folder);
	child_release_signals(&before);
	return ok;
}

bool dependencies_build(const struct repository *repository, struct failure *failure)
{
	static const char *const build[] = { "helm", "dependency", "build", NULL };
	text_list remote = { 0 };
	bool ok = true;

	ARRAY_EACH(name, dependency_files)
		ok = ok && read_sources(repository, *name, &remote, failure);
	/* The admin's own list may hold credentials, so it is used if there is one. */
	if (ok && remote.len && !getenv("HELM_REPOSITORY_CONFIG"))
		ok = build_with_own_list(&remote, repository->arena, failure);
	else if (ok)
		ok = helm_run(build, str_of(""), NULL, failure);
	free(remote.items);
	return ok;
}
