#include "render/workspace.h"

#include "base/file.h"
#include "base/scratch.h"
#include "render/git_remotes.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

const char *repository_of_url(struct str url, struct arena *arena)
{
	size_t colon = str_find(url, 0, ':');
	bool is_ssh = str_starts(url, "ssh://");
	struct buf out = { 0 };

	if (str_starts(str_slice(url, colon, url.len), "://"))
		url = str_slice(url, colon + strlen("://"), url.len);
	if (str_find(url, 0, '@') < str_find(url, 0, '/'))
		url = str_slice(url, str_find(url, 0, '@') + 1, url.len);
	while (str_ends(url, "/"))
		url.len--;
	if (str_ends(url, ".git"))
		url.len -= strlen(".git");
	for (size_t at = 0; at < url.len; at++) {
		buf_putc(&out,
			 (char)(url.ptr[at] == ':' ? '/' : tolower((unsigned char)url.ptr[at])));
		/* The same repository is served on another port over HTTPS. */
		if (is_ssh && url.ptr[at] == ':' && isdigit((unsigned char)str_at(url, at + 1)))
			at = str_find(url, at, '/');
	}
	return arena_take(arena, &out);
}

typedef VEC(struct checkout) checkout_list;

static void add_for_remotes(checkout_list *checkouts, const char *root, struct arena *arena)
{
	text_list urls = { 0 };

	git_remotes_list(root, arena, &urls);
	VEC_EACH(url, &urls)
		VEC_PUSH(checkouts,
			 (struct checkout){ repository_of_url(str_of(*url), arena), root });
	if (!urls.len)
		VEC_PUSH(checkouts, (struct checkout){ .root = root });
	free(urls.items);
}

static bool add_checkout(checkout_list *checkouts, const char *argument, struct arena *arena,
			 struct failure *failure)
{
	struct str text = str_of(argument);
	size_t equals = str_find(text, 0, '=');
	bool has_url = equals < text.len && str_find(text, 0, ':') < equals;
	const char *folder = has_url ? argument + equals + 1 : argument;
	const char *root = file_real_path(arena, folder);

	if (!file_is_folder(folder))
		return FAIL(failure, NOWHERE, "--repo needs a checkout, and \"%s\" is no folder",
			    folder);
	if (has_url)
		VEC_PUSH(checkouts,
			 (struct checkout){ repository_of_url(str_slice(text, 0, equals), arena),
					    root });
	else
		add_for_remotes(checkouts, root, arena);
	return true;
}

bool workspace_open(struct workspace *workspace, const text_list *arguments, struct arena *arena,
		    struct failure *failure)
{
	checkout_list checkouts = { 0 };
	bool ok = true;

	VEC_EACH(argument, arguments)
		ok = ok && add_checkout(&checkouts, *argument, arena, failure);
	*workspace = (struct workspace){ .own_folder = NULL };
	ARENA_TAKE_VEC(arena, &workspace->checkouts, &checkouts);
	scratch_remove_abandoned();
	ok = ok && temp_folder_open(&workspace->temp, arena, failure);
	workspace->own_folder = workspace->temp.path;
	return ok;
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
	return str_starts(str_of(url), "oci://") ? NULL : for_all;
}

bool workspace_make_folder(const struct workspace *workspace, struct arena *arena,
			   const char **folder, struct failure *failure)
{
	*folder = mkdtemp((char *)arena_printf(arena, "%s/XXXXXX", workspace->own_folder));
	return *folder ||
	       FAIL_ERRNO(failure, file_temp_folder(), "create a temporary folder (see TMPDIR)");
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

bool workspace_has_shared(const struct workspace *workspace, const char *name, struct arena *arena)
{
	return file_exists(place_for(workspace, name, arena));
}

/* One that was left half made never gets the name. */
bool workspace_share(const struct workspace *workspace, struct shared_folder shared,
		     struct arena *arena, const char **folder, struct failure *failure)
{
	const char *unfinished;

	*folder = place_for(workspace, shared.name, arena);

	int held = lock(*folder, arena, failure);

	if (held < 0)
		return false;

	bool ok = file_exists(*folder) ||
		  (workspace_make_folder(workspace, arena, &unfinished, failure) &&
		   shared.fill(shared.context, unfinished, failure) &&
		   (!rename(unfinished, *folder) ||
		    FAIL_ERRNO(failure, file_temp_folder(), "rename a temporary folder")));

	close(held);
	return ok;
}
