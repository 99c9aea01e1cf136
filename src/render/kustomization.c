#include "render/kustomization.h"

#include "base/file.h"
#include "render/arguments.h"
#include "render/component_input.h"
#include "render/kustomization_edits.h"
#include "render/partial_copy.h"

#define ENABLES_HELM "--enable-helm"
#define LOADS_ANY_FILE "LoadRestrictionsNone"

/* An app that needs one of these can only be deployed by an Argo CD that has it. */
static const struct {
	const char *complaint, *option;
} implied_options[] = {
	{ ENABLES_HELM, ENABLES_HELM },
	{ "is not in or below", "--load-restrictor=" LOADS_ANY_FILE },
};

static bool has_option(const struct request *request, const char *option)
{
	return strstr(request->kustomize.options, option);
}

static bool move_to_copy(struct request *request, struct failure *failure)
{
	const struct kustomize_settings *kustomize = &request->kustomize;
	struct partial_copy copy = { &request->repository, .root = NULL };
	bool ok = workspace_make_folder(request->workspace, request->repository.arena, &copy.root,
					failure) &&
		  partial_copy_kustomization(&copy, kustomize->edits, failure);

	table_free(&copy.done);
	if (!ok)
		return false;
	if (copy.outside && has_option(request, LOADS_ANY_FILE))
		return FAIL(failure, NOWHERE,
			    "its kustomization names \"%s\", outside the checkout", copy.outside);
	request->copy = partial_copy_folder(&request->repository, copy.root);
	return request->own_component ? component_input_prepare(request, failure)
				      : kustomization_edit(request, failure);
}

static void add_options(const struct request *request, text_list *argv)
{
	struct arena *arena = request->repository.arena;
	const char *version = arguments_kube_version(request);
	struct texts api_versions = arguments_api_versions(request);

	for (struct str rest = str_of(request->kustomize.options), word;
	     str_split(&rest, ' ', &word);)
		if (word.len)
			VEC_PUSH(argv, arena_text(arena, word));
	if (!has_option(request, ENABLES_HELM))
		return;
	if (version)
		VEC_PUSH(argv, arena_printf(arena, "--helm-kube-version=%s", version));
	VEC_EACH(each, &api_versions)
		VEC_PUSH(argv, arena_printf(arena, "--helm-api-versions=%s", *each));
}

static bool build(struct request *request, int *output, struct failure *failure)
{
	/* Kustomize puts the charts that it fetches beside the kustomization. */
	bool needs_copy = request->own_component || request->kustomize.edits ||
			  has_option(request, ENABLES_HELM) || has_option(request, LOADS_ANY_FILE);
	text_list argv = { 0 };

	if (needs_copy && !request->copy && !move_to_copy(request, failure))
		return false;
	VEC_PUSH(&argv, "kustomize");
	VEC_PUSH(&argv, "build");
	VEC_PUSH(&argv, ".");
	add_options(request, &argv);
	VEC_PUSH(&argv, NULL);
	request->kustomize.has_inflated =
		has_option(request, ENABLES_HELM) && !arguments_api_versions(request).len;

	bool ok = child_run(&(struct child){ argv.items, request_folder(request),
					     .variables = request->variables },
			    output, failure);

	free(argv.items);
	return ok;
}

static bool add_implied_option(struct request *request, const struct failure *failure)
{
	ARRAY_EACH(row, implied_options) {
		if (!str_contains(buf_str(&failure->message), row->complaint) ||
		    has_option(request, row->option))
			continue;
		request->kustomize.options = arena_printf(request->repository.arena, "%s %s",
							  request->kustomize.options, row->option);
		request->copy = NULL;
		return true;
	}
	return false;
}

bool kustomization_render(struct request *request, int *output, struct failure *failure)
{
	const struct kustomize_settings *kustomize = &request->kustomize;

	do {
		if (build(request, output, failure))
			return true;
	} while (!kustomize->knows_options && add_implied_option(request, failure));

	struct str said = buf_str(&failure->message);

	if (str_starts(said, "cannot run kustomize"))
		return SKIP(failure, "it has a Kustomize source; put kustomize on PATH");
	if (str_contains(said, "external plugins disabled") ||
	    (kustomize->has_own_helm && str_contains(said, ENABLES_HELM)))
		return SKIP(failure,
			    "Kustomize has to run another program for it; to allow that, give "
			    "its options in the config, as argocd.kustomizeBuildOptions");
	return false;
}
