#include "render/remote_chart.h"

#include "base/file.h"
#include "base/spelling.h"
#include "release/inputs.h"
#include "render/helm.h"

#include <unistd.h>

bool is_http_url(const char *url)
{
	return str_starts(str_of(url), "https://") || str_starts(str_of(url), "http://");
}

const struct value *added_repositories(struct arena *arena)
{
	struct failure has_none = { 0 };
	const struct value *file = NULL;
	struct buf path = { 0 };
	struct child helm = { .argv = CHOICES("helm", "env", "HELM_REPOSITORY_CONFIG") };
	int output = -1;

	if (helm_run(helm, &output, &has_none) && file_read_all(output, SIZE_MAX, &path))
		inputs_read_value(arena_text(arena, str_trim(buf_str(&path))), NULL, arena, &file,
				  &has_none);
	if (output >= 0)
		close(output);
	buf_free(&path);
	buf_free(&has_none.message);
	return value_get(file, "repositories");
}

const struct value *added_repository(const struct value *added, const char *source,
				     struct arena *arena)
{
	size_t mark = str_starts(str_of(source), "alias:") ? strlen("alias:") : *source == '@';

	VALUE_EACH(entry, added)
		if (mark ? same_text(value_text(entry, "name"), source + mark)
			 : same_text(repository_of_url(str_of(value_text(entry, "url")), arena),
				     repository_of_url(str_of(source), arena)))
			return entry;
	return NULL;
}

struct pull {
	struct chart_address address;
	struct arena *arena;
};

static bool pull(const void *context, const char *place, struct failure *failure)
{
	struct chart_address address = ((const struct pull *)context)->address;
	struct arena *arena = ((const struct pull *)context)->arena;
	const char *cache = arena_printf(arena, "--repository-cache=%s.cache", place);
	const char *reference = address.name, *repository = "--repo=";
	const struct value *all = is_http_url(address.url) ? added_repositories(arena) : NULL;
	const char *added = value_text(added_repository(all, address.url, arena), "name");

	if (*added) {
		const char *update[] = { "helm", "repo", "update", cache, "--", added, NULL };

		if (!helm_run((struct child){ .argv = update }, NULL, failure))
			return false;
		reference = arena_printf(arena, "%s/%s", added, address.name);
	} else if (!address.name) {
		reference = address.url;
	} else if (strstr(address.url, "://")) {
		repository = arena_printf(arena, "--repo=%s", address.url);
	} else {
		/* Argo CD names an OCI repository of charts without its scheme. */
		reference = arena_printf(arena, "oci://%s/%s", address.url, address.name);
	}
	if (str_starts(str_of(address.version), "sha256:")) {
		reference = arena_printf(arena, "%s@%s", reference, address.version);
		address.version = "";
	}

	const char *into = arena_printf(arena, "--untardir=%s", place);
	const char *version = arena_printf(arena, "--version=%s", address.version);
	const char *argv[] = { "helm",	   "pull",  "--untar", into,	  cache,
			       repository, version, "--",      reference, NULL };

	return helm_run((struct child){ .argv = argv }, NULL, failure);
}

bool remote_chart_fetch(const struct workspace *workspace, struct chart_address address,
			struct arena *arena, const char **folder, struct failure *failure)
{
	struct shared_folder fetched = { arena_printf(arena, "%s\n%s\n%s", address.url,
						      str_of(address.name).ptr, address.version),
					 pull, &(struct pull){ address, arena } };
	folder_entries entries;
	const char *place;

	if (!workspace_share(workspace, fetched, arena, &place, failure))
		return false;
	file_list(place, arena, &entries);
	VEC_EACH(entry, &entries) {
		*folder = entry->path;
		if (file_exists(file_path_from(arena, entry->path, "Chart.yaml")))
			return true;
	}
	return FAIL(failure, NOWHERE, "what Helm has fetched is no chart");
}
