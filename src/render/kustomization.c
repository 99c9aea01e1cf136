#include "render/kustomization.h"

#include "base/escape.h"
#include "base/file.h"
#include "render/component_input.h"

#include <unistd.h>

/* Kustomize takes no absolute path. */
static void add_path(struct buf *out, const char *overlay, const char *folder, const char *more)
{
	struct buf path = { 0 };

	for (size_t depth = str_count(str_of(overlay), '/'); depth; depth--)
		buf_puts(&path, "../");
	buf_printf(&path, "%s/%s", folder + 1, more);
	escape_quoted(out, buf_str(&path));
	buf_puts(out, ", ");
	buf_free(&path);
}

/* Argo CD edits the kustomization itself, but the checkout must stay as it is. */
static bool write_overlay(const struct request *request, const char *overlay,
			  struct failure *failure)
{
	struct buf text = { 0 };

	if (!file_make_folders(overlay, 0700))
		return FAIL_ERRNO(failure, file_temp_folder(), "create a temporary folder");
	buf_puts(&text, "resources: [");
	add_path(&text, overlay, request->repository.folder, ".");
	buf_puts(&text, "]\ncomponents: [");
	VEC_EACH(component, &request->components)
		add_path(&text, overlay, request->repository.folder, *component);
	buf_printf(&text, "]\n%s", request->overlay);

	bool ok = file_create(
		file_path_from(request->repository.arena, overlay, "kustomization.yaml"),
		buf_str(&text), failure);

	buf_free(&text);
	return ok;
}

static bool build(const struct request *request, int *output, struct failure *failure)
{
	bool is_in_copy = file_is_within(request->repository.root, request->workspace->temp.path);
	const char *argv[] = { "kustomize", "build", ".", is_in_copy ? "--enable-helm" : NULL,
			       NULL };

	if (request->overlay) {
		argv[2] = arena_printf(request->repository.arena, "%s/overlay-%ld",
				       request->workspace->temp.path, (long)getpid());
		if (!write_overlay(request, argv[2], failure))
			return false;
	}
	return child_run(&(struct child){ argv, request->repository.folder,
					  .variables = request->variables },
			 output, failure);
}

bool kustomization_render(struct request *request, int *output, struct failure *failure)
{
	if (request->own_component && !component_input_prepare(request, failure))
		return false;
	if (build(request, output, failure))
		return true;
	if (str_starts(buf_str(&failure->message), "cannot run kustomize"))
		return SKIP(failure, "it has a Kustomize source; put kustomize on PATH");
	/* Kustomize puts the charts that it fetches beside the kustomization. */
	return str_contains(buf_str(&failure->message), "--enable-helm") &&
	       workspace_move_to_copy(request->workspace, &request->repository, failure) &&
	       build(request, output, failure);
}
