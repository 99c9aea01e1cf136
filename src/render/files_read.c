#include "render/files_read.h"

#include "base/file.h"
#include "render/partial_copy.h"

bool files_read_under(const struct repository *repository, text_list *files,
		      struct failure *failure)
{
	struct partial_copy copy = { repository, .listed = files };
	bool ok = partial_copy_chart(&copy, failure);

	table_free(&copy.done);
	return ok;
}

static void add_arguments(struct texts argv, text_list *files)
{
	for (size_t i = 1; i < argv.len && argv.items[i]; i++) {
		const char *flag = argv.items[i - 1], *value = argv.items[i];

		if (same_text(flag, "--values") && *value == '/')
			VEC_PUSH(files, value);
		else if (same_text(flag, "--set-file") && strchr(value, '='))
			VEC_PUSH(files, strchr(value, '=') + 1);
	}
}

bool files_read_by(const struct request *request, text_list *files, struct failure *failure)
{
	const struct repository *repository = &request->repository;
	struct partial_copy copy = { repository, .listed = files };
	folder_entries entries;

	file_list(repository->folder, repository->arena, &entries);
	VEC_EACH(entry, &entries)
		if (str_starts(str_of(entry->name), ".argocd-source") &&
		    !file_is_folder(entry->path) &&
		    file_leads_within(repository->arena, entry->path, repository->root))
			VEC_PUSH(files, entry->path);
	VEC_EACH(file, &request->files)
		VEC_PUSH(files, *file);
	add_arguments(request->argv, files);
	if (request->type == REQUEST_CHART)
		return files_read_under(repository, files, failure);

	bool ok = request->type != REQUEST_KUSTOMIZATION ||
		  partial_copy_kustomization(&copy, request->kustomize.edits, failure);

	table_free(&copy.done);
	return ok;
}
