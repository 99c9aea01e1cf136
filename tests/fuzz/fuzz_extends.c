/* `extends`, given the texts of three files in a repository that has a secret beside it. */
#include "base/file.h"
#include "base/scratch.h"
#include "base/table.h"
#include "pipeline.h"

#include <fcntl.h>
#include <unistd.h>

static const char *const names[] = { "repo/a.yaml", "repo/b.yaml", "repo/sub/c.yaml" };

static void write_file(const char *path, struct str text)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);

	REQUIRE(fd >= 0 && file_write(fd, text) && !close(fd));
}

static void make_tree(struct arena *arena, const char *top, struct str input)
{
	REQUIRE(file_make_folders(arena_printf(arena, "%s/repo/sub", top), 0700));
	write_file(arena_printf(arena, "%s/secret.yaml", top), str_of("version: 1\n"));
	REQUIRE(!symlink("../secret.yaml", arena_printf(arena, "%s/repo/link.yaml", top)));
	REQUIRE(!symlink(".", arena_printf(arena, "%s/repo/loop", top)));
	ARRAY_EACH(name, names)
		write_file(arena_printf(arena, "%s/%s", top, *name), next_file(&input));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct failure failure = { 0 };
	struct config config = { 0 };
	struct arena *arena = &config.arena;
	struct table seen = { 0 };
	struct scratch made;

	REQUIRE(scratch_make(&made, arena, &failure));

	const char *top = made.path;

	make_tree(arena, top, (struct str){ (const char *)data, size });
	config.root = file_real_path(arena, arena_printf(arena, "%s/repo", top));

	bool ok = config_load_file(&config, arena_printf(arena, "%s/%s", top, names[0]), &failure);

	scratch_remove(&made);
	REQUIRE(ok || (failure.message.len && failure.at.file));
	/* Each is read once, and none from outside. */
	VEC_EACH(file, &config.files)
		REQUIRE(!file->is_loading && file_is_within(file->real_path, config.root) &&
			table_add(&seen, text_key(str_of(file->real_path))));
	table_free(&seen);
	config_free(&config);
	buf_free(&failure.message);
	return 0;
}
