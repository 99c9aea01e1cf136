#include "render/component_input.h"

#include "base/escape.h"
#include "base/file.h"
#include "output/ledger.h"
#include "release/inputs.h"
#include "render/partial_copy.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

static const char gathering_keys[] =
	"resources bases crds configurations openapi helmGlobals helmCharts "
	"helmChartInflationGenerator configMapGenerator secretGenerator generators "
	"generatorOptions";

/* A generated ConfigMap or Secret gets the hash in its name only at the very end. */
static const char keep_names[] =
	"transformers:\n"
	"- |\n"
	"  apiVersion: builtin\n"
	"  kind: AnnotationsTransformer\n"
	"  metadata: {name: keep-names}\n"
	"  annotations: {internal.config.kubernetes.io/needsHashSuffix: disabled}\n"
	"  fieldSpecs: [{path: metadata/annotations, create: true}]\n";

struct cutter {
	const struct request *request;
	struct buf text;
};

static const char *last_part(const char *path, struct arena *arena)
{
	struct str rest = str_of(path), part, last = rest;

	while (str_split(&rest, '/', &part))
		last = part.len ? part : last;
	return arena_text(arena, last);
}

/* Before the first run, the kustomization may list a folder that is not there yet. */
static bool is_ours(const struct request *request, const char *component)
{
	struct arena *arena = request->repository.arena;
	const char *real =
		file_real_path(arena, file_path_from(arena, request->repository.folder, component));

	if (!real)
		return same_text(last_part(component, arena),
				 last_part(request->own_component, arena));
	return ledger_is_in(real, arena) ||
	       same_text(real, file_real_path(arena, request->own_component));
}

/* Returns false at ours, since those from there on come too late. */
static bool add_component(struct cutter *cutter, const char *component)
{
	if (is_ours(cutter->request, component))
		return false;
	escape_quoted(&cutter->text, str_of(component));
	buf_puts(&cutter->text, ", ");
	return true;
}

static bool cut(void *context, struct yaml root, struct failure *failure)
{
	struct cutter *cutter = context;
	struct buf *text = &cutter->text;
	bool goes_on = true;

	(void)failure;
	YAML_EACH_KEY(key, root) {
		if (!str_is_among(yaml_text(key), gathering_keys))
			continue;
		buf_printf(text, "%.*s: ", STR_ARG(yaml_text(key)));
		emit_flow(text, yaml_value_of(key));
		buf_putc(text, '\n');
	}
	buf_puts(text, "components: [");
	YAML_EACH_ITEM(item, yaml_get(root, "components"))
		goes_on = goes_on &&
			  add_component(cutter, arena_text(cutter->request->repository.arena,
							   yaml_text(item)));
	VALUE_EACH(component, value_get(cutter->request->kustomize.edits, "components"))
		goes_on = goes_on && add_component(cutter, component->text.ptr);
	buf_printf(text, "]\n%s", keep_names);
	return true;
}

bool component_input_prepare(const struct request *request, struct failure *failure)
{
	struct arena *arena = request->repository.arena;
	const char *name = kustomization_in(request->repository.folder, arena);
	struct cutter cutter = { .request = request };

	if (!name)
		return FAIL(failure, NOWHERE, "its folder has no kustomization.yaml");

	const char *path = file_path_from(arena, request->repository.folder, name);
	bool ok = inputs_visit(path, path, (struct visitor){ cut, &cutter }, failure) &&
		  file_create(file_path_from(arena, request->copy, name), buf_str(&cutter.text),
			      failure);

	buf_free(&cutter.text);
	return ok;
}
