/* Plain manifests, as spec.source.directory picks them. */
#include "audit/source.h"
#include "base/file.h"
#include "cmp/repository.h"
#include "release/inputs.h"
#include "yaml/scalar.h"

#include <fnmatch.h>

/* Argo CD's globs have {a,b}, and their "*" takes in slashes. */
static bool fits(struct str glob, const char *path, struct arena *arena)
{
	size_t open = str_find(glob, 0, '{'), close = str_find(glob, open, '}');

	if (close == glob.len)
		return !fnmatch(arena_text(arena, glob), path, 0);
	for (struct str rest = str_slice(glob, open + 1, close), choice;
	     str_split(&rest, ',', &choice);) {
		const char *one = arena_printf(arena, "%.*s%.*s%.*s",
					       STR_ARG(str_slice(glob, 0, open)), STR_ARG(choice),
					       STR_ARG(str_slice(glob, close + 1, glob.len)));

		if (fits(str_of(one), path, arena))
			return true;
	}
	return false;
}

static bool is_picked(const struct app_source *source, const char *path, struct arena *arena)
{
	struct str include = yaml_text(source_get(source, "directory.include"));
	struct str exclude = yaml_text(source_get(source, "directory.exclude"));

	if (strchr(path, '/') && !yaml_is_true(source_get(source, "directory.recurse")))
		return false;
	return (!include.len || fits(include, path, arena)) &&
	       !(exclude.len && fits(exclude, path, arena));
}

bool source_list_directory(struct renderer *renderer, struct app_source *source)
{
	struct repository repository = { source->root, .arena = renderer->arena };
	text_list all = { 0 };

	if (!repository_check_folder(&repository, ".", renderer->failure) ||
	    !inputs_list(source->folder, AS_ARGO_CD_DOES, renderer->arena, &all, renderer->failure))
		return false;
	VEC_EACH(file, &all) {
		if (!is_picked(source, *file + strlen(source->folder) + 1, renderer->arena))
			continue;
		if (str_ends(str_of(*file), ".jsonnet"))
			return SKIP(renderer, "it has Jsonnet; pass what \"argocd app manifests\" "
					      "prints to \"hook2wave check --as-is\"");
		VEC_PUSH(&source->files, *file);
	}
	return true;
}
