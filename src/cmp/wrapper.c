#include "cmp/wrapper.h"

#include "base/env.h"
#include "cmp/own_parameters.h"
#include "k8s/kinds.h"
#include "render/helm.h"

struct reader {
	struct request *request;
	struct arena *arena;
	struct failure *failure;
	text_list argv;
	struct own_parameters own;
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
		if (!own_parameters_include(key)) {
			buf_join(&rest, ",", str_slice(text, start, end));
			continue;
		}
		/* Argo CD leaves the commas of a value in braces as they are. */
		if (str_is(key, own_parameter_names[OWN_INLINE_CONFIG]) &&
		    str_at(text, value) == '{' && str_ends(text, "}"))
			end = text.len;
		has_ours = true;
		r->is_valid = r->is_valid &&
			      own_parameters_take(&r->own, flag, key, str_slice(text, value, end),
						  r->arena, r->failure);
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
		r->request->namespace = *value ? value : NULL;
	if (str_is(flag, "--name-template"))
		r->request->release = value;
	if (str_is(flag, "--api-versions") || str_is(flag, "-a"))
		r->request->is_for_openshift |= str_contains(str_of(value), OPENSHIFT_GROUP);
	r->request->reads_input |= same_text(value, "-") || str_ends(str_of(value), "=-");
	r->writes_folder |= str_is(flag, "--output-dir");
	r->wants_help |= str_is(flag, "--help") || str_is(flag, "-h");
	for (size_t i = 0; !left && i < count; i++)
		VEC_PUSH(&r->argv, at[i]);
	if (left && *left)
		VEC_PUSH(&r->argv, arena_printf(r->arena, "%.*s=%s", STR_ARG(flag), left));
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
		VEC_PUSH(&r->argv, *at++);
	}
}

static bool decide(struct reader *r)
{
	if (r->word_count == COUNT_OF(r->words))
		r->request->release = r->words[1];
	if (!own_parameters_decide(&r->own, r->words[r->word_count - 1], r->request, r->failure))
		return false;
	return !r->request->opt_in.is_on || !r->writes_folder ||
	       FAIL(r->failure, NOWHERE,
		    "helm template --output-dir cannot be rewritten; render to a file, and "
		    "use hook2wave's own --output-dir");
}

bool wrapper_read(const char *const *given, struct request *request, struct arena *arena,
		  struct failure *failure)
{
	struct reader r = { request, arena, failure, .is_valid = true };

	*request = (struct request){ REQUEST_HELM_CALL, .release = "release-name",
				     .namespace = env_or("HELM_NAMESPACE", NULL),
				     .repository.arena = arena };
	VEC_PUSH(&r.argv, "helm");
	read_arguments(&r, given);

	/* If the call has come back, the hook2wave that made it does the rewrite. */
	bool renders = same_text(r.words[0], "template") && r.word_count > 1 && !r.wants_help &&
		       !helm_call_has_come_back(given);

	if (!renders)
		for (r.argv.len = 1; *given; given++)
			VEC_PUSH(&r.argv, *given);
	VEC_PUSH(&r.argv, NULL);
	ARENA_TAKE_VEC(arena, &request->argv, &r.argv);
	return !renders || (r.is_valid && decide(&r));
}
