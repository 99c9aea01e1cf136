#include "render/helm.h"

#include "base/env.h"
#include "base/file.h"
#include "base/mem.h"
#include "base/system.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * The next "helm" may be a copy of hook2wave, or a script that calls it, as Argo CD puts one in
 * front for Kustomize. So this variable holds a call's id, and then the programs that it has been
 * to.
 */
#define TRIED "HOOK2WAVE_TRIED"

/* Of Helm 3 and 4, those that take the next argument as their value. */
static const char valued_flags[] =
	"--api-versions --burst-limit --ca-file --cert-file --color --colour --content-cache "
	"--description --key-file --keyring --kube-apiserver --kube-as-group --kube-as-user "
	"--kube-ca-file --kube-context --kube-tls-server-name --kube-token --kube-version "
	"--kubeconfig --labels --name-template --namespace --output-dir --password --post-renderer "
	"--post-renderer-args --qps --registry-config --repo --repository-cache "
	"--repository-config --set --set-file --set-json --set-literal --set-string --show-only "
	"--timeout --username --values --version -a -f -l -n -s";

bool helm_flag_takes_value(const char *flag)
{
	return str_is_among(str_of(flag), valued_flags);
}

static const char *file_id(const char *path, struct arena *arena)
{
	struct stat status;

	if (stat(path, &status) || !S_ISREG(status.st_mode) || access(path, X_OK))
		return NULL;
	return arena_printf(arena, "[%jx:%jx]", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

/*
 * Made of the subcommand, the release and the chart. Flags come and go on the way, and a call with
 * other words is a new one, since Helm's plugins call Helm too.
 */
static const char *call_id(const char *const *arguments, struct arena *arena)
{
	enum { MOST_WORDS = 3 };
	uint64_t hash = 0;

	for (size_t words = 0; *arguments && words < MOST_WORDS; arguments++) {
		if (**arguments != '-')
			hash = str_hash(str_of(*arguments), hash + words++);
		else if (helm_flag_takes_value(*arguments) && arguments[1])
			arguments++;
	}
	return arena_printf(arena, "%016" PRIx64, hash);
}

bool helm_call_has_come_back(const char *const *arguments)
{
	struct arena arena = { 0 };
	bool has = str_starts(str_of(getenv(TRIED)), call_id(arguments, &arena));

	arena_free(&arena);
	return has;
}

/* Gives the call its program, and the variable that records it. */
static bool find(struct child *helm, struct arena *arena, struct failure *failure)
{
	const char *named = env_or("HOOK2WAVE_HELM", NULL), *call = call_id(helm->argv + 1, arena),
		   *self = file_id(system_own_program(), arena);
	const char *inherited = env_or(TRIED, "");
	const char *tried = str_starts(str_of(inherited), call) ? inherited : call;
	bool is_path = named && strchr(named, '/');

	for (struct str rest = str_of(is_path ? "" : env_or("PATH", "")), folder;
	     str_split(&rest, ':', &folder);) {
		const char *path = is_path ? named
					   : arena_printf(arena, "%.*s/%s", STR_ARG(folder),
							  named ? named : "helm");
		/* The current folder is the chart's, so a relative part of PATH must not count. */
		const char *id = is_path || str_starts(folder, "/") ? file_id(path, arena) : NULL;

		if (id && !same_text(id, self) && !strstr(tried, id)) {
			variable_add(&helm->variables, TRIED,
				     arena_printf(arena, "%s%s", tried, id), arena);
			/* The call may be for another folder than ours. */
			helm->program = *path == '/' ? path : file_real_path(arena, path);
			return true;
		}
	}
	if (!named)
		return FAIL(failure, NOWHERE,
			    "cannot run helm, which must be on PATH, or named by HOOK2WAVE_HELM");
	return FAIL(
		failure, NOWHERE,
		"HOOK2WAVE_HELM must name the real Helm, and \"%s\" is no program, or is hook2wave",
		named);
}

bool helm_run(struct child helm, int *output, struct failure *failure)
{
	struct arena arena = { 0 };
	bool ok = find(&helm, &arena, failure) && child_run(&helm, output, failure);

	arena_free(&arena);
	return ok;
}

void helm_replace_process(const char *const *argv, struct failure *failure)
{
	struct child helm = { .argv = argv };
	struct arena arena = { 0 };

	if (find(&helm, &arena, failure)) {
		child_become(&helm);
		failure_set_errno(failure, NULL, "run helm");
	}
	arena_free(&arena);
}
