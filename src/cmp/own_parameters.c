#include "cmp/own_parameters.h"

#include "base/file.h"

#define PREFIX "hook2wave."

const char *const own_parameter_names[] = { PREFIX "enabled",	   PREFIX "operation",
					    PREFIX "config",	   PREFIX "inlineConfig",
					    PREFIX "strict",	   PREFIX "ignoredKeys",
					    "hook2wave[required]", NULL };

const char own_parameters_help[] =
	"\nEvery argument is Helm's. A template opts in by a " CONFIG_FILE_NAME " in its\n"
	"chart, or by one of these, which Helm never sees:\n"
	"  --set hook2wave[required]=true      Helm alone refuses this, and renders nothing\n"
	"  --set " PREFIX "enabled=true        Helm alone disregards this; false opts out\n"
	"  --set " PREFIX "strict=true         a warning fails the render\n"
	"  --set " PREFIX "operation=NAME      auto, any, install, upgrade or detect\n"
	"  --set-file " PREFIX "config=FILE    in place of the chart's config\n"
	"  --set " PREFIX "inlineConfig=YAML   applied after that\n"
	"\nThis one does not opt in, and \"hook2wave application\" writes it:\n"
	"  --set " PREFIX "ignoredKeys=LIST    each SECRET/KEY that the Application ignores\n"
	"\nThe real Helm is $HOOK2WAVE_HELM, or else the next one on PATH.\n";

bool own_parameters_include(struct str key)
{
	return str_starts(key, PREFIX) || str_starts(key, "hook2wave[");
}

static const char *unescape(struct str text, struct arena *arena)
{
	struct buf out = { 0 };

	for (size_t at = 0; at < text.len; at++) {
		at += text.ptr[at] == '\\' && at + 1 < text.len;
		buf_putc(&out, text.ptr[at]);
	}
	return arena_take(arena, &out);
}

bool own_parameters_take(struct own_parameters *own, struct str flag, struct str key,
			 struct str value, struct arena *arena, struct failure *failure)
{
	int index;

	if (!spelling_choose(key, own_parameter_names, "parameter", NOWHERE, &index, failure))
		return false;
	/* Argo CD keeps only a file parameter inside the repository. */
	if (str_is(flag, "--set-json") || str_is(flag, "--set-file") != (index == OWN_CONFIG))
		return FAIL(failure, NOWHERE, "%s must be %s", own_parameter_names[index],
			    index == OWN_CONFIG ? "a file parameter (--set-file)"
						: "a plain parameter (--set)");
	own->values[index] =
		str_is(flag, "--set-literal") ? arena_text(arena, value) : unescape(value, arena);
	return true;
}

static const char *folder_of(struct arena *arena, const char *real_path)
{
	return arena_text(arena,
			  (struct str){ real_path, (size_t)(strrchr(real_path, '/') - real_path) });
}

static const char *real_path(const struct repository *repository, const char *path)
{
	return file_real_path(repository->arena,
			      file_path_from(repository->arena, repository->folder, path));
}

static bool find_root(const char *chart, bool is_file_parameter, struct request *request,
		      struct failure *failure)
{
	const struct repository *repository = &request->repository;
	struct opt_in *opt_in = &request->opt_in;
	const char *folder = real_path(repository, real_path(repository, chart) ? chart : ".");
	const char *real = opt_in->config ? real_path(repository, opt_in->config) : NULL;

	if (!folder)
		return FAIL_ERRNO(failure, NULL, "resolve the current folder");
	opt_in->root = repository_around(repository->arena, folder);
	/* Argo CD has checked a file parameter, which may be in another source's repository. */
	if (real && is_file_parameter && !file_is_within(real, opt_in->root))
		opt_in->root =
			repository_around(repository->arena, folder_of(repository->arena, real));
	/* A checkout need not have a .git that marks its top. */
	if (repository->root && file_is_within(opt_in->root, repository->root))
		opt_in->root = repository->root;
	return !opt_in->config || file_is_within(real, opt_in->root) ||
	       FAIL(failure, NOWHERE,
		    "the config \"%s\" does not exist, or is outside the repository",
		    opt_in->config);
}

/* Gives 1 + the index of its value among `choices`, or 0 if it is not given. */
static bool choose(const char *value, const char *const *choices, const char *what, int *choice,
		   struct failure *failure)
{
	*choice = -1;

	bool ok = !value || spelling_choose(str_of(value), choices, what, NOWHERE, choice, failure);

	++*choice;
	return ok;
}

#define READ_SWITCH(parameter, answer)                                                             \
	choose(given[parameter], CHOICES("false", "true"),                                         \
	       arena_printf(arena, "value of %s", own_parameter_names[parameter]), answer,         \
	       failure)

bool own_parameters_decide(const struct own_parameters *own, const char *chart,
			   struct request *request, struct failure *failure)
{
	struct arena *arena = request->repository.arena;
	struct opt_in *opt_in = &request->opt_in;
	const char *in_chart = arena_printf(arena, "%s/" CONFIG_FILE_NAME, chart);
	const char *const *given = own->values;
	int enabled, required;

	*opt_in = (struct opt_in){ .config = given[OWN_CONFIG],
				   given[OWN_INLINE_CONFIG],
				   arena_printf(arena, "%s/<inlineConfig>", chart),
				   given[OWN_IGNORED_KEYS],
				   .emptiness = EMPTY_IS_WARNED_OF };
	if (!opt_in->config &&
	    file_is_listed(file_path_from(arena, request->repository.folder, in_chart)))
		opt_in->config = in_chart;
	if (!READ_SWITCH(OWN_ENABLED, &enabled) || !READ_SWITCH(OWN_REQUIRED, &required) ||
	    !READ_SWITCH(OWN_STRICT, &opt_in->strict))
		return false;

	bool is_asked =
		enabled == ANSWER_YES || required == ANSWER_YES || opt_in->strict == ANSWER_YES;
	bool has_settings = opt_in->config || opt_in->inline_config || given[OWN_OPERATION];

	opt_in->is_on = enabled != ANSWER_NO && (is_asked || has_settings);
	return !opt_in->is_on || (choose(given[OWN_OPERATION], OPERATION_NAMES, "operation",
					 &opt_in->operation, failure) &&
				  find_root(chart, given[OWN_CONFIG], request, failure));
}
