#include "render/git_revision.h"

#include "base/file.h"
#include "base/spelling.h"

#include <unistd.h>

struct exporter {
	const char *index; /* our own, in place of the checkout's */
	struct arena *arena;
	struct failure *failure;
};

/* `said` may be NULL. It holds what Git has printed, NULs too, and the caller frees it. */
static bool git(const struct exporter *exporter, const char *top, const char *const *arguments,
		struct buf *said)
{
	/* These would leave files out, or write or run something in the checkout. */
	static const char *const settings[] = { "core.sparseCheckout=false",
						"core.splitIndex=false", "core.fsmonitor=false",
						"core.hooksPath=/dev/null" };
	struct child child = { .folder = top };
	text_list argv = { 0 };
	int output = -1;

	VEC_PUSH(&argv, "git");
	ARRAY_EACH(setting, settings) {
		VEC_PUSH(&argv, "-c");
		VEC_PUSH(&argv, *setting);
	}
	do
		VEC_PUSH(&argv, *arguments);
	while (*arguments++);
	child.argv = argv.items;
	variable_add(&child.variables, "GIT_INDEX_FILE", exporter->index, exporter->arena);

	bool ok = child_run(&child, said ? &output : NULL, exporter->failure) &&
		  (!said || file_read_all(output, SIZE_MAX, said) ||
		   FAIL_ERRNO(exporter->failure, file_temp_folder(), "read a temporary file"));

	if (output >= 0)
		close(output);
	free(argv.items);
	return ok;
}

/* The first line that Git prints, or NULL if it fails. */
static const char *ask(const struct exporter *exporter, const char *top,
		       const char *const *arguments)
{
	struct buf said = { 0 };
	bool ok = git(exporter, top, arguments, &said);
	const char *answer = arena_text(exporter->arena, str_trim(buf_str(&said)));

	buf_free(&said);
	return ok ? answer : NULL;
}

static const char *find_tree(const struct exporter *exporter, const char *top, const char *revision)
{
	const char *wanted = arena_printf(exporter->arena, "%s^{tree}", revision);
	const char *is_shallow =
		ask(exporter, top, CHOICES("rev-parse", "--is-shallow-repository"));

	if (!is_shallow)
		return NULL;

	const char *tree =
		ask(exporter, top, CHOICES("rev-parse", "--verify", "--end-of-options", wanted));

	if (!tree)
		failure_set(
			exporter->failure, NOWHERE, "the checkout %s has no revision \"%s\"%s", top,
			revision,
			same_text(is_shallow, "true")
				? ", and is a shallow clone. Get it with \"git fetch --depth=1 "
				  "origin "
				  "BRANCH\" and pass --base FETCH_HEAD, or clone all, as "
				  "\"fetch-depth: 0\" does on GitHub and \"GIT_DEPTH: 0\" on GitLab"
				: "; check its name, or get it with \"git fetch\"");
	return tree;
}

static bool export(const struct exporter *exporter, const char *top, const char *revision,
		   const char *folder);

/* Git lists each as "160000 COMMIT 0", a tab and its path. One that is not checked out stays empty.
 */
static bool export_submodules(const struct exporter *exporter, const char *top, const char *folder)
{
	struct arena *arena = exporter->arena;
	struct buf listed = { 0 };
	bool ok = git(exporter, top, CHOICES("ls-files", "--stage", "-z"), &listed);

	for (struct str rest = buf_str(&listed), entry, mode, commit;
	     ok && str_split(&rest, '\0', &entry);) {
		if (!str_split(&entry, ' ', &mode) || !str_is(mode, "160000") ||
		    !str_split(&entry, ' ', &commit))
			continue;

		const char *path = arena_text(arena, str_slice(entry, strlen("0\t"), entry.len));
		const char *inner = file_path_from(arena, top, path);

		if (file_exists(file_path_from(arena, inner, ".git")))
			ok = export(exporter, inner, arena_text(arena, commit),
				    file_path_from(arena, folder, path));
	}
	buf_free(&listed);
	return ok;
}

static bool export(const struct exporter *exporter, const char *top, const char *revision,
		   const char *folder)
{
	const char *tree = find_tree(exporter, top, revision);
	const char *prefix = arena_printf(exporter->arena, "--prefix=%s/", folder);

	return tree && git(exporter, top, CHOICES("read-tree", tree), NULL) &&
	       git(exporter, top, CHOICES("checkout-index", "--all", prefix), NULL) &&
	       export_submodules(exporter, top, folder);
}

bool git_revision_export(const struct workspace *workspace, const char *top, const char *revision,
			 struct arena *arena, const char **folder, struct failure *failure)
{
	struct exporter exporter = { .arena = arena, failure };
	const char *place;

	if (!workspace_make_folder(workspace, arena, &place, failure))
		return false;
	exporter.index = file_path_from(arena, place, "index");
	/* A root chart at the top has the folder's name for its release. */
	*folder = arena_printf(arena, "%s/tree%s", place, strrchr(top, '/'));
	return (file_make_folders(*folder, 0700) ||
		FAIL_ERRNO(failure, file_temp_folder(),
			   "create a temporary folder (see TMPDIR)")) &&
	       export(&exporter, top, revision, *folder);
}
