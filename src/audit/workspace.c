#include "audit/workspace.h"

#include "base/file.h"
#include "cmp/helm.h"
#include "yaml/scalar.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* https://user@host/path.git/ and git@host:path are both host/path. */
static void normalise(struct buf *out, const char *url)
{
	const char *scheme = strstr(url, "://");
	struct str rest = str_of(scheme ? scheme + strlen("://") : url);
	size_t at_sign = str_find(rest, 0, '@');

	if (at_sign < str_find(rest, 0, '/'))
		rest = str_slice(rest, at_sign + 1, rest.len);
	while (str_ends(rest, "/"))
		rest.len--;
	if (str_ends(rest, ".git"))
		rest.len -= strlen(".git");
	for (size_t at = 0; at < rest.len; at++)
		buf_putc(out,
			 (char)(rest.ptr[at] == ':' ? '/' : tolower((unsigned char)rest.ptr[at])));
}

static bool is_same_url(const char *a, const char *b)
{
	struct buf first = { 0 }, second = { 0 };

	normalise(&first, a);
	normalise(&second, b);

	bool is_same = str_equal(buf_str(&first), buf_str(&second));

	buf_free(&first);
	buf_free(&second);
	return is_same;
}

bool workspace_add_checkout(struct workspace *workspace, const char *argument, struct arena *arena,
			    struct failure *failure)
{
	struct str text = str_of(argument);
	size_t equals = str_find(text, 0, '=');
	bool has_url = equals < text.len && str_find(text, 0, ':') < equals;
	const char *folder = has_url ? argument + equals + 1 : argument;
	struct checkout checkout = { .root = file_real_path(arena, folder) };

	if (has_url)
		checkout.url = arena_text(arena, str_slice(text, 0, equals));
	if (!checkout.root || !file_is_folder(checkout.root))
		return FAIL(failure, NOWHERE, "--repo needs a checkout, and \"%s\" is no folder",
			    folder);
	VEC_PUSH(&workspace->checkouts, checkout);
	return true;
}

const char *workspace_checkout(const struct workspace *workspace, const char *url)
{
	const char *for_all = NULL;

	VEC_EACH(checkout, &workspace->checkouts) {
		if (!checkout->url)
			for_all = checkout->root;
		else if (is_same_url(checkout->url, url))
			return checkout->root;
	}
	return for_all;
}

static const char *place_for(const struct workspace *workspace, const char *what,
			     struct arena *arena)
{
	return arena_printf(arena, "%s/%016" PRIx64, workspace->folder, str_hash(str_of(what), 0));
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

	if (helm_run(list, str_of(""), &fd, &none_added) && file_read_all(fd, SIZE_MAX, &json) &&
	    yaml_parse(NULL, &doc, buf_str(&json), NOWHERE, &none_added))
		YAML_EACH_ITEM(entry, yaml_root(&doc))
			if (is_same_url(arena_text(arena, yaml_text(yaml_get(entry, "url"))), url))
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

		if (!helm_run(update, str_of(""), NULL, failure))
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

	const char *argv[] = { "helm",
			       "pull",
			       "--untar",
			       arena_printf(arena, "--untardir=%s", place),
			       cache,
			       repository,
			       arena_printf(arena, "--version=%s", address.version),
			       "--",
			       reference,
			       NULL };

	return helm_run(argv, str_of(""), NULL, failure);
}

static const char *find_chart_in(const char *place, struct arena *arena)
{
	DIR *listing = opendir(place);
	const char *chart = NULL;

	if (!listing)
		return NULL;
	for (const struct dirent *entry; !chart && (entry = readdir(listing));)
		if (entry->d_name[0] != '.' &&
		    file_exists(arena_printf(arena, "%s/%s/Chart.yaml", place, entry->d_name)))
			chart = arena_printf(arena, "%s/%s", place, entry->d_name);
	closedir(listing);
	return chart;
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
	const char *place = place_for(workspace,
				      arena_printf(arena, "%s\n%s\n%s", address.url,
						   str_of(address.name).ptr, address.version),
				      arena);

	if (!make_once(place, make_chart, &address, arena, failure))
		return false;
	*folder = find_chart_in(place, arena);
	return *folder || FAIL(failure, NOWHERE, "what Helm has fetched is no chart");
}

static bool make_copy(const void *root, const char *folder, struct arena *arena,
		      struct failure *failure)
{
	return file_copy_checkout(root, folder, arena) ||
	       FAIL_ERRNO(failure, root, "copy this checkout (see TMPDIR)");
}

bool workspace_enter_copy(const struct workspace *workspace, const char **root, struct arena *arena,
			  struct failure *failure)
{
	const char *here = file_real_path(arena, ".");

	if (!file_is_within(here, *root))
		return FAIL_ERRNO(failure, NULL, "resolve the current folder");

	const char *inside = here + strlen(*root), *copy = place_for(workspace, *root, arena);

	if (!make_once(copy, make_copy, *root, arena, failure))
		return false;
	here = arena_printf(arena, "%s%s", copy, inside);
	*root = copy;
	return lock(place_for(workspace, here, arena), arena, failure) >= 0 &&
	       (!chdir(here) || FAIL_ERRNO(failure, here, "enter"));
}
