#include "cmp/wrapper.h"

#include "base/env.h"
#include "base/file.h"
#include "base/spelling.h"
#include "cmp/helm.h"
#include "cmp/repository.h"
#include "config/config.h"
#include "k8s/kinds.h"

#include <sys/stat.h>

#define PREFIX "hook2wave."

enum parameter {
	ENABLED,
	OPERATION,
	CONFIG,
	INLINE_CONFIG,
	STRICT,
	IGNORED_KEYS,
	REQUIRED,
	PARAMETER_COUNT
};
static const char *const parameter_names[] = { PREFIX "enabled",      PREFIX "operation",
					       PREFIX "config",	      PREFIX "inlineConfig",
					       PREFIX "strict",	      PREFIX "ignoredKeys",
					       "hook2wave[required]", NULL };

const char wrapper_help[] =
	"\nEvery argument is Helm's. A template opts in by a " CONFIG_FILE_NAME " in its\n"
	"chart, or by one of these, which Helm never sees:\n"
	"  --set hook2wave[required]=true      Helm alone refuses this, and renders nothing\n"
	"  --set " PREFIX "enabled=true        Helm alone disregards this; false opts out\n"
	"  --set " PREFIX "strict=true         a warning fails the render\n"
	"  --set " PREFIX "operation=NAME      any, install, upgrade or detect\n"
	"  --set-file " PREFIX "config=FILE    in place of the chart's config\n"
	"  --set " PREFIX "inlineConfig=YAML   applied after that\n"
	"\nThis one does not opt in, and \"hook2wave application\" writes it:\n"
	"  --set " PREFIX "ignoredKeys=LIST    each SECRET/KEY that the Application ignores\n"
	"\nThe real Helm is $HOOK2WAVE_HELM, or else the next one on PATH.\n";

struct reader {
	struct helm_call *call;
	struct arena *arena;
	struct failure *failure;
	const char *parameters[PARAMETER_COUNT];
	const char *words[3]; /* "template", perhaps a name, and the chart */
	size_t word_count;
	bool is_valid, wants_help, writes_folder;
};

/* Up to the first `stop` that no backslash escapes. */
static size_t find_unescaped(struct str text, size_t from, char stop)
{
	for (; from < text.len && text.ptr[from] != stop; from++)
		from += text.ptr[from] == '\\' && from + 1 < text.len;
	return from;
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

/* A list in braces, or any JSON, may hold commas. */
static size_t value_end(struct str text, size_t start, struct str flag)
{
	int depth = 0;

	if (str_is(flag, "--set-literal"))
		return text.len;
	if (!str_is(flag, "--set-json"))
		return find_unescaped(
			text, str_at(text, start) == '{' ? find_unescaped(text, start, '}') : start,
			',');
	for (; start < text.len && (depth || text.ptr[start] != ','); start++) {
		depth += is_any_of(text.ptr[start], "[{") - is_any_of(text.ptr[start], "]}");
		if (text.ptr[start] == '"')
			start = find_unescaped(text, start + 1, '"');
	}
	return start < text.len ? start : text.len;
}

static bool take_parameter(struct reader *r, struct str flag, struct str key, struct str value)
{
	int index;

	if (!spelling_choose(key, parameter_names, "parameter", NOWHERE, &index, r->failure))
		return false;
	/* Argo CD keeps only a file parameter inside the repository. */
	if (str_is(flag, "--set-json") || str_is(flag, "--set-file") != (index == CONFIG))
		return FAIL(r->failure, NOWHERE, "%s must be %s", parameter_names[index],
			    index == CONFIG ? "a file parameter (--set-file)"
					    : "a plain parameter (--set)");
	r->parameters[index] = str_is(flag, "--set-literal") ? arena_text(r->arena, value)
							     : unescape(value, r->arena);
	return true;
}

/* Gives what is left for Helm, or NULL if none of the assignments is ours. */
static const char *take_parameters(struct reader *r, struct str flag, struct str text)
{
	struct buf rest = { 0 };
	bool has_ours = false;

	for (size_t start = 0, end; start < text.len; start = end + 1) {
		size_t equals = find_unescaped(text, start, '='),
		       value = equals + (equals < text.len);
		struct str key = str_slice(text, start, equals);

		end = value_end(text, value, flag);
		if (!str_starts(key, PREFIX) && !str_starts(key, "hook2wave[")) {
			buf_join(&rest, ",", str_slice(text, start, end));
			continue;
		}
		/* Argo CD leaves the commas of a value in braces as they are. */
		if (str_is(key, parameter_names[INLINE_CONFIG]) && str_at(text, value) == '{' &&
		    str_ends(text, "}"))
			end = text.len;
		has_ours = true;
		r->is_valid =
			r->is_valid && take_parameter(r, flag, key, str_slice(text, value, end));
	}

	const char *left = arena_take(r->arena, &rest);

	return has_ours ? left : NULL;
}

/* Returns how many arguments the flag takes up. */
static size_t read_flag(struct reader *r, const char *const *at)
{
	struct str text = str_of(*at);
	struct str flag = str_slice(text, 0, text.ptr[1] == '-' ? str_find(text, 0, '=') : 2);
	size_t count = helm_flag_takes_value(*at) && at[1] ? 2 : 1;
	const char *value = count == 2 ? at[1] : *at + flag.len + ((*at)[flag.len] == '=');
	const char *left =
		str_starts(flag, "--set") ? take_parameters(r, flag, str_of(value)) : NULL;

	if (str_is(flag, "--namespace") || str_is(flag, "-n"))
		r->call->rendering.namespace = *value ? value : NULL;
	if (str_is(flag, "--name-template"))
		r->call->rendering.release = value;
	if (str_is(flag, "--api-versions") || str_is(flag, "-a"))
		r->call->rendering.is_openshift |= str_contains(str_of(value), OPENSHIFT_GROUP);
	r->call->reads_input |= same_text(value, "-") || str_ends(str_of(value), "=-");
	r->writes_folder |= str_is(flag, "--output-dir");
	r->wants_help |= str_is(flag, "--help") || str_is(flag, "-h");
	for (size_t i = 0; !left && i < count; i++)
		VEC_PUSH(&r->call->argv, at[i]);
	if (left && *left)
		VEC_PUSH(&r->call->argv, arena_printf(r->arena, "%.*s=%s", STR_ARG(flag), left));
	return count;
}

static void read_arguments(struct reader *r, const char *const *at)
{
	for (bool past_flags = false; *at;) {
		if (!past_flags && **at == '-' && (*at)[1] && !same_text(*at, "--")) {
			at += read_flag(r, at);
			continue;
		}
		if (!past_flags && same_text(*at, "--"))
			past_flags = true;
		else if (r->word_count < COUNT_OF(r->words))
			r->words[r->word_count++] = *at;
		VEC_PUSH(&r->call->argv, *at++);
	}
}

static const char *folder_of(struct arena *arena, const char *real_path)
{
	return arena_text(arena,
			  (struct str){ real_path, (size_t)(strrchr(real_path, '/') - real_path) });
}

static bool find_config(struct reader *r, const char *chart, const char *own_config)
{
	struct app_config *config = &r->call->rendering.config;
	const char *folder = file_real_path(r->arena, chart);
	const char *path = r->parameters[CONFIG] ? r->parameters[CONFIG] : own_config;
	const char *real = path ? file_real_path(r->arena, path) : NULL;

	folder = folder ? folder : file_real_path(r->arena, ".");
	if (!folder)
		return FAIL_ERRNO(r->failure, NULL, "resolve the current folder");
	*config = (struct app_config){ repository_around(r->arena, folder), path,
				       r->parameters[INLINE_CONFIG],
				       arena_printf(r->arena, "%s/<inlineConfig>", chart) };
	/* Argo CD has checked a file parameter, which may be in another source's repository. */
	if (real && r->parameters[CONFIG] && !file_is_within(real, config->root))
		config->root = repository_around(r->arena, folder_of(r->arena, real));
	return !path || file_is_within(real, config->root) ||
	       FAIL(r->failure, NOWHERE,
		    "the config \"%s\" does not exist, or is outside the repository", path);
}

/* Gives an enum answer. */
static bool read_switch(struct reader *r, enum parameter parameter, int *answer)
{
	*answer = ANSWER_UNSET;
	if (!r->parameters[parameter])
		return true;
	if (!spelling_choose(str_of(r->parameters[parameter]), CHOICES("false", "true"),
			     arena_printf(r->arena, "value of %s", parameter_names[parameter]),
			     NOWHERE, answer, r->failure))
		return false;
	++*answer;
	return true;
}

static bool decide(struct reader *r)
{
	struct rendering *rendering = &r->call->rendering;
	const char *chart = r->words[r->word_count - 1], *const *given = r->parameters;
	const char *own_config = arena_printf(r->arena, "%s/" CONFIG_FILE_NAME, chart);
	struct stat status;
	int enabled, required;

	own_config = lstat(own_config, &status) ? NULL : own_config;
	if (!read_switch(r, ENABLED, &enabled) || !read_switch(r, REQUIRED, &required) ||
	    !read_switch(r, STRICT, &rendering->strict))
		return false;

	bool is_asked =
		enabled == ANSWER_YES || required == ANSWER_YES || rendering->strict == ANSWER_YES;
	bool has_settings = own_config || given[OPERATION] || given[CONFIG] || given[INLINE_CONFIG];

	r->call->opts_in = enabled != ANSWER_NO && (is_asked || has_settings);
	if (!r->call->opts_in)
		return true;
	if (r->writes_folder)
		return FAIL(r->failure, NOWHERE,
			    "helm template --output-dir cannot be rewritten; render to a file, and "
			    "use hook2wave's own --output-dir");
	if (given[OPERATION] &&
	    !spelling_choose(str_of(given[OPERATION]), OPERATION_NAMES, "operation", NOWHERE,
			     &rendering->operation, r->failure))
		return false;
	rendering->operation += given[OPERATION] != NULL;
	rendering->ignored_keys = given[IGNORED_KEYS];
	if (r->word_count == COUNT_OF(r->words))
		rendering->release = r->words[1];
	return find_config(r, chart, own_config);
}

bool wrapper_read(const char *const *given, struct helm_call *call, struct arena *arena,
		  struct failure *failure)
{
	struct reader r = { call, arena, failure, .is_valid = true };

	*call = (struct helm_call){ .rendering = { -1, .namespace = env_or("HELM_NAMESPACE", NULL),
						   .release = "release-name",
						   .allows_empty = true } };
	VEC_PUSH(&call->argv, "helm");
	read_arguments(&r, given);

	/* If the call has come back, the hook2wave that made it does the rewrite. */
	bool renders = same_text(r.words[0], "template") && r.word_count > 1 && !r.wants_help &&
		       !helm_call_has_come_back(given);

	if (!renders)
		for (call->argv.len = 1; *given; given++)
			VEC_PUSH(&call->argv, *given);
	VEC_PUSH(&call->argv, NULL);
	return !renders || (r.is_valid && decide(&r));
}

text_list wrapper_argv(const struct helm_call *call, bool is_upgrade)
{
	text_list argv = { 0 };

	VEC_EACH(argument, &call->argv) {
		if (is_upgrade && (!*argument || same_text(*argument, "--"))) {
			VEC_PUSH(&argv, "--is-upgrade");
			is_upgrade = false;
		}
		VEC_PUSH(&argv, *argument);
	}
	return argv;
}
