/* A kustomization, with the settings of spec.source.kustomize laid over it. */
#include "audit/source.h"
#include "base/escape.h"
#include "base/file.h"
#include "cmp/child.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

#include <fcntl.h>
#include <unistd.h>

/* Kustomize takes no absolute path. */
static void add_path(struct buf *out, const char *overlay, const char *folder, struct str more)
{
	struct buf path = { 0 };

	for (size_t depth = str_count(str_of(overlay), '/'); depth; depth--)
		buf_puts(&path, "../");
	buf_printf(&path, "%s/%.*s", folder + 1, STR_ARG(more));
	escape_quoted(out, buf_str(&path));
	buf_puts(out, ", ");
	buf_free(&path);
}

/* Argo CD edits the kustomization itself. Images are left out, since no verdict rests on a tag. */
static bool write_overlay(struct renderer *renderer, const struct app_source *source,
			  const char *overlay)
{
	static const char *const keys[] = { "namePrefix",   "nameSuffix",	 "namespace",
					    "commonLabels", "commonAnnotations", "patches",
					    "replicas" };
	struct arena *arena = renderer->arena;
	const char *here = file_real_path(arena, ".");
	struct buf text = { 0 };

	if (!here || !file_make_folders(overlay, 0700))
		return FAIL_ERRNO(renderer->failure, file_temp_folder(),
				  "create a temporary folder");
	buf_puts(&text, "resources: [");
	add_path(&text, overlay, here, str_of("."));
	buf_puts(&text, "]\ncomponents: [");
	YAML_EACH_ITEM(component, source_get(source, "kustomize.components"))
		add_path(&text, overlay, here, yaml_text(component));
	buf_puts(&text, "]\n");
	ARRAY_EACH(key, keys) {
		struct yaml value = source_get(source, arena_printf(arena, "kustomize.%s", *key));

		if (!value.doc)
			continue;
		buf_printf(&text, "%s: ", *key);
		emit_flow(&text, value);
		buf_putc(&text, '\n');
	}

	int fd = open(arena_printf(arena, "%s/kustomization.yaml", overlay),
		      O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	return (fd >= 0 && file_write(fd, buf_str(&text)) && !close(fd)) ||
	       FAIL_ERRNO(renderer->failure, file_temp_folder(), "write a temporary file");
}

static bool build(struct renderer *renderer, const struct app_source *source, bool inflates_charts,
		  int *output)
{
	const char *argv[] = { "kustomize", "build", ".", inflates_charts ? "--enable-helm" : NULL,
			       NULL };

	if (yaml_first(source_get(source, "kustomize")).doc) {
		argv[2] = arena_printf(renderer->arena, "%s/overlay-%ld",
				       renderer->workspace->folder, (long)getpid());
		if (!write_overlay(renderer, source, argv[2]))
			return false;
	}
	return child_capture(argv[0], argv, str_of(""), output, renderer->failure);
}

bool source_render_kustomize(struct renderer *renderer, struct app_source *source)
{
	struct buf *message = &renderer->failure->message;

	if (build(renderer, source, false, &source->renders[0]))
		return build(renderer, source, false, &source->renders[1]);
	if (str_starts(buf_str(message), "cannot run kustomize"))
		return SKIP(renderer, "it has a Kustomize source; put kustomize on PATH");
	if (!str_contains(buf_str(message), "--enable-helm"))
		return false;
	/* Kustomize puts the charts that it fetches beside the kustomization. */
	return workspace_enter_copy(renderer->workspace, &source->root, renderer->arena,
				    renderer->failure) &&
	       build(renderer, source, true, &source->renders[0]) &&
	       build(renderer, source, true, &source->renders[1]);
}
