#include "render/git_remotes.h"

#include "base/file.h"

/* Empty if there is no such file. */
static struct str read_file(const char *folder, const char *name, struct arena *arena)
{
	struct buf text = { 0 };

	file_read_path(file_path_from(arena, folder, name), &text);
	return str_trim(str_of(arena_take(arena, &text)));
}

/* A submodule or a second work tree has a file in the place of .git, which leads to its folder. */
static struct str read_config(const char *root, struct arena *arena)
{
	struct str link = read_file(root, ".git", arena), key;
	const char *name =
		str_split(&link, ' ', &key) && link.ptr ? arena_text(arena, link) : ".git";
	const char *own = file_path_from(arena, root, name);
	const char *shared = arena_text(arena, read_file(own, "commondir", arena));

	return read_file(file_path_from(arena, own, shared), "config", arena);
}

void git_remotes_list(const char *root, struct arena *arena, text_list *urls)
{
	bool is_in_remote = false;

	for (struct str rest = read_config(root, arena), line, key;
	     str_split(&rest, '\n', &line);) {
		if (str_starts(str_trim(line), "["))
			is_in_remote = str_starts(str_trim(line), "[remote ");
		if (is_in_remote && str_split(&line, '=', &key) && line.ptr &&
		    str_is(str_trim(key), "url") && str_find(line, 0, ':') < str_find(line, 0, '/'))
			VEC_PUSH(urls, arena_text(arena, str_trim(line)));
	}
}
