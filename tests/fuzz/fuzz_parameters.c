/* The plugin's parameters: none may become a flag of Helm's, or a file outside the repository. */
#include "pipeline.h"

#include "base/file.h"
#include "base/spelling.h"
#include "cmp/parameters.h"
#include "render/arguments.h"

/* Not UTF-8, so no parameter can hold it. */
#define SIDECAR_SECRET "\xff\xfe"

static const char *const flags_with_values[] = {
	"template",	"--name-template", "--namespace", "--kube-version", "--set",
	"--set-string", "--set-file",	   "--values",	  "--api-versions", NULL
};

/* What follows the first equals sign that no backslash escapes, as Helm reads it. */
static const char *assigned_value(const char *assignment)
{
	while (*assignment != '=') {
		REQUIRE(*assignment && *assignment != ',');
		assignment += *assignment == '\\' ? 2 : 1;
	}
	return assignment + 1;
}

static void check_path(const char *path, const char *root)
{
	REQUIRE(str_starts(str_of(path), root) && strchr("/", path[strlen(root)]));
	REQUIRE(!strstr(path, "/../") && !strpbrk(path, ",\"\\"));
}

static void check_arguments(const char *const *argv, const char *root)
{
	for (argv++; *argv && spelling_find(str_of(*argv),
					    CHOICES("--include-crds", "--skip-schema-validation",
						    "--skip-tests")) < 0;
	     argv += 2) {
		REQUIRE(spelling_find(str_of(argv[0]), flags_with_values) >= 0 && argv[1]);
		REQUIRE(argv[1][0] != '-' || same_text(argv[0], "--kube-version") ||
			same_text(argv[0], "--api-versions") ||
			(same_text(argv[0], "--values") && !argv[1][1]));
		REQUIRE(!strstr(argv[1], SIDECAR_SECRET));
		if (same_text(argv[0], "--set-file"))
			check_path(assigned_value(argv[1]), root);
		if (same_text(argv[0], "--values") && !same_text(argv[1], "-"))
			check_path(argv[1], root);
		if (same_text(argv[0], "--name-template"))
			REQUIRE(!strchr(argv[1], '{'));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request = { .type = REQUEST_CHART };
	struct failure failure = { 0 };
	struct arena arena = { 0 };
	const char *here = file_real_path(&arena, ".");

	setenv("SIDECAR_TOKEN", SIDECAR_SECRET, 0);
	setenv("ARGOCD_APP_NAME", "shop", 0);
	request.repository = (struct repository){ here, here, .arena = &arena };
	if (parameters_decode((struct str){ (const char *)data, size }, &request, &failure) &&
	    arguments_for_template(&request, &failure))
		check_arguments(request.argv.items, here);
	else
		REQUIRE(failure.message.len);
	arena_free(&arena);
	buf_free(&failure.message);
	return 0;
}
