#include "render/workspace.h"

#include "base/file.h"
#include "render/helm.h"
#include "yaml/scalar.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

const char *repository_of_url(struct str url, struct arena *arena)
{
	size_t colon = str_find(url, 0, ':');
	struct buf out = { 0 };

	if (str_starts(str_slice(url, colon, url.len), "://"))
		url = str_slice(url, colon + strlen("://"), url.len);
	if (str_find(url, 0, '@') < str_find(url, 0, '/'))
		url = str_slice(url, str_find(url, 0, '@') + 1, url.len);
	while (str_ends(url, "/"))
		url.len--;
	if (str_ends(url, ".git"))
		url.len -= strlen(".git");
	for (size_t at = 0; at < url.len; at++)
		buf_putc(&out,
			 (char)(url.ptr[at] == ':' ? '/' : tolower((unsigned char)url.ptr[at])));
	return arena_take(arena, &out);
}

static bool read_checkout(const char *argument, struct checkout *checkout, struct arena *arena,
			  struct failure *failure)
{
	struct str text = str_of(argument);
	size_t equals = str_find(text, 0, '=');
	bool has_url = equals < text.len && str_find(text, 0, ':') < equals;
	const char *folder = has_url ? argument + equals + 1 : argument;

	checkout->root = file_real_path(arena, folder);
	if (has_url)
		checkout->repository = repository_of_url(str_slice(text, 0, equals), arena);
	return file_is_folder(folder) ||
	       FAIL(failure, NOWHERE, "--repo needs a checkout, and \"%s\" is no folder", folder);
}

bool workspace_open(struct workspace *workspace, const text_list *arguments, struct arena *arena,
		    struct failure *failure)
{
	struct checkout *checkouts = arena_alloc(arena, arguments->len * sizeof(*checkouts));

	for (size_t i = 0; i < arguments->len; i++)
		if (!read_checkout(arguments->items[i], &checkouts[i], arena, failure))
			return false;
	*workspace = (struct workspace){ .checkouts = { checkouts, arguments->len } };
	return temp_folder_open(&workspace->temp, arena, failure);
}

const char *workspace_checkout(const struct workspace *workspace, const char *url,
			       struct arena *arena)
{
	const char *wanted = repository_of_url(str_of(url), arena), *for_all = NULL;

	VEC_EACH(checkout, &workspace->checkouts) {
		if (!checkout->repository)
			for_all = checkout->root;
		else if (same_text(checkout->repository, wanted))
			return checkout->root;
	}
	return for_all;
}

static const char *place_for(const struct workspace *workspace, const char *what,
			     struct arena *arena)
{
	return arena_printf(arena, "%s/%016" PRIx64, workspace->temp.path,
			    str_hash(str_of(what), 0));
}

/* It is held until the descriptor is closed, or the worker ends. */
static int lock(const char *place, struct arena *arena, struct failure *failure)
{
	struct flock whole = { .l_type = F_WRLCK };
	int fd = open(arena_printf(arena, "%s.lock", place), O_RDWR | O_CREAT | O_CLOEXEC, 0600);

	if (fd >= 0 && !fcntl(fd, F_SETLKW, &whole))
		return fd;
	failure_set_errno(failure, file_temp_folder(), "lock a temporary file (see TMPDIR)");
	return -1;
}

/* The name under which the user has added that repository, with its credentials; or NULL. */
static const char *added_repository(const char *url, struct arena *arena)
{
	static const char *const list[] = { "helm", "repo", "list", "--output=json", NULL };
	struct failure none_added = { 0 };
	struct yaml_doc doc = { 0 };
	struct buf json = { 0 };
	const char *name = NULL;
	int fd = -1;

	if (helm_run((struct child){ .argv = list }, &fd, &none_added) &&
	    file_read_all(fd, SIZE_MAX, &json) &&
	    yaml_parse(NULL, &doc, buf_str(&json), NOWHERE, &none_added))
		YAML_EACH_ITEM(entry, yaml_root(&doc))
			if (same_text(repository_of_url(yaml_text(yaml_get(entry, "url")), arena),
				      repository_of_url(str_of(url), arena)))
				name = yaml_keep(yaml_get(entry, "name"), arena);
	if (fd >= 0)
		close(fd);
	yaml_free(&doc);
	buf_free(&json);
	buf_free(&none_added.message);
	return name;
}

static bool pull(struct chart_address address, const char *place, struct arena *arena,
		 struct failure *failure)
{
	const char *cache = arena_printf(arena, "--repository-cache=%s.cache", place);
	const char *reference = address.name, *repository = "--repo=";
	bool is_http = str_starts(str_of(address.url), "http://") ||
		       str_starts(str_of(address.url), "https://");
	const char *added = is_http ? added_repository(address.url, arena) : NULL;

	if (added) {
		const char *update[] = { "helm", "repo", "update", cache, "--", added, NULL };

		if (!helm_run((struct child){ .argv = update }, NULL, failure))
			return false;
		reference = arena_printf(arena, "%s/%s", added, address.name);
	} else if (!address.name) {
		reference = address.url;
	} else if (strstr(address.url, "://") && !str_starts(str_of(address.url), "oci://")) {
		repository = arena_printf(arena, "--repo=%s", address.url);
	} else {
		/* Argo CD names an OCI repository without its scheme. */
		reference =
			arena_printf(arena, "%s%s/%s", strstr(address.url, "://") ? "" : "oci://",
				     address.url, address.name);
	}

	const char *into = arena_printf(arena, "--untardir=%s", place);
	const char *version = arena_printf(arena, "--version=%s", address.version);
	const char *argv[] = { "helm",	   "pull",  "--untar", into,	  cache,
			       repository, version, "--",      reference, NULL };

	return helm_run((struct child){ .argv = argv }, NULL, failure);
}

/* Has `make` fill a folder once. One that was left half made never gets the name. */
static bool make_once(const char *place,
		      bool (*make)(const void *what, const char *folder, struct arena *,
				   struct failure *),
		      const void *what, struct arena *arena, struct failure *failure)
{
	const char *unfinished = arena_printf(arena, "%s.%ld", place, (long)getpid());
	int held = lock(place, arena, failure);

	if (held < 0)
		return false;

	bool ok = file_exists(place) ||
		  (make(what, unfinished, arena, failure) &&
		   (!rename(unfinished, place) ||
		    FAIL_ERRNO(failure, file_temp_folder(), "rename a temporary folder")));

	close(held);
	return ok;
}

static bool make_chart(const void *address, const char *folder, struct arena *arena,
		       struct failure *failure)
{
	return pull(*(const struct chart_address *)address, folder, arena, failure);
}

bool workspace_chart(const struct workspace *workspace, struct chart_address address,
		     struct arena *arena, const char **folder, struct failure *failure)
{
	const char *what = arena_printf(arena, "%s\n%s\n%s", address.url, str_of(address.name).ptr,
					address.version);
	const char *place = place_for(workspace, what, arena);
	folder_entries entries;

	if (!make_once(place, make_chart, &address, arena, failure))
		return false;
	file_list(place, arena, &entries);
	VEC_EACH(entry, &entries) {
		*folder = entry->path;
		if (file_exists(file_path_from(arena, entry->path, "Chart.yaml")))
			return true;
	}
	return FAIL(failure, NOWHERE, "what Helm has fetched is no chart");
}

static bool make_copy(const void *root, const char *folder, struct arena *arena,
		      struct failure *failure)
{
	return file_copy_checkout(root, folder, arena) ||
	       FAIL_ERRNO(failure, root, "copy this checkout (see TMPDIR)");
}

bool workspace_move_to_copy(const struct workspace *workspace, struct repository *repository,
			    struct failure *failure)
{
	struct arena *arena = repository->arena;
	const char *copy = place_for(workspace, repository->root, arena);

	if (!make_once(copy, make_copy, repository->root, arena, failure))
		return false;
	repository->folder =
		arena_printf(arena, "%s%s", copy, repository->folder + strlen(repository->root));
	repository->root = copy;
	return lock(place_for(workspace, repository->folder, arena), arena, failure) >= 0;
}
