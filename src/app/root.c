#include "app/root.h"

#include "base/file.h"
#include "k8s/kinds.h"
#include "render/arguments.h"
#include "render/partial_copy.h"

enum root_type root_type_of(const char *path, struct arena *arena)
{
	if (kustomization_in(path, arena))
		return ROOT_KUSTOMIZATION;
	return file_exists(file_path_from(arena, path, "Chart.yaml")) ? ROOT_CHART : NO_ROOT;
}

static const char *checkout_around(const struct workspace *workspace, const char *folder,
				   struct arena *arena)
{
	VEC_EACH(checkout, &workspace->checkouts)
		if (file_is_within(folder, checkout->root))
			return checkout->root;
	return repository_around(arena, folder);
}

static bool resolve_values(const text_list *given, struct arena *arena, struct texts *files,
			   struct failure *failure)
{
	const char **paths = arena_alloc(arena, given->len * sizeof(*paths));

	*files = (struct texts){ paths, given->len };
	for (size_t i = 0; i < given->len; i++) {
		paths[i] = file_real_path(arena, given->items[i]);
		if (!paths[i])
			return FAIL_ERRNO(failure, given->items[i], "open");
		if (strpbrk(paths[i], ",\""))
			return FAIL(
				failure, (struct position){ given->items[i], 0, 0 },
				"Helm takes no values file with a comma or a quote in its path");
	}
	return true;
}

bool root_request(const char *path, const text_list *values, struct surroundings where,
		  struct arena *arena, struct request *request, struct failure *failure)
{
	const char *folder = file_real_path(arena, path);

	if (!folder)
		return FAIL_ERRNO(failure, path, "open");

	const char *name = strrchr(folder, '/') + 1;

	*request = (struct request){
		REQUEST_KUSTOMIZATION, path,
		.repository = { checkout_around(where.workspace, folder, arena), folder,
				.arena = arena },
		.workspace = where.workspace,
		.chart = { is_dns_name(name, LONGEST_RELEASE_NAME) ? name : "root",
			   .namespace = "argocd" }
	};
	installation_set_build_options(where.installation, "", request);
	return root_type_of(path, arena) == ROOT_KUSTOMIZATION ||
	       (resolve_values(values, arena, &request->chart.given_files, failure) &&
		arguments_for_template(request, failure));
}
