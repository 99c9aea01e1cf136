#include "render/arguments.h"

#include "base/table.h"
#include "k8s/kinds.h"
#include "render/values_files.h"

#include <ctype.h>

struct builder {
	struct request *request;
	struct arena *arena;
	text_list argv;
	struct failure *failure;
};

static bool is_build_variable(const struct request *request, struct str name)
{
	return str_starts(name, "ARGOCD_APP_") ||
	       (request->opt_in.is_plugin &&
		(str_starts(name, "ARGOCD_ENV_") ||
		 str_is_among(name, "KUBE_VERSION KUBE_API_VERSIONS")));
}

/* As Go's os.Expand reads it. `text` follows the dollar sign. Returns the bytes used. */
static size_t read_variable(struct str text, struct str *name)
{
	size_t end = 0;

	if (str_starts(text, "{")) {
		end = str_find(text, 0, '}');
		*name = str_slice(text, 1, end < text.len ? end : 1);
		return end < text.len ? end + 1 : 1;
	}
	if (is_any_of(str_at(text, 0), "*#$@!?-0123456789"))
		end = 1;
	else
		while (isalnum((unsigned char)str_at(text, end)) || str_at(text, end) == '_')
			end++;
	*name = str_slice(text, 0, end);
	return end;
}

const char *arguments_substitute(const struct request *request, const char *text)
{
	struct arena *arena = request->repository.arena;
	struct str rest = str_of(text), literal, name;
	struct buf out = { 0 };

	while (str_split(&rest, '$', &literal)) {
		buf_add(&out, literal);
		if (!rest.ptr)
			break;

		size_t used = read_variable(rest, &name);

		if (!used || str_is(name, "$"))
			buf_putc(&out, '$');
		else if (is_build_variable(request, name))
			buf_puts(&out,
				 variable_or(request->variables, arena_text(arena, name), ""));
		rest = str_slice(rest, used, rest.len);
	}
	return arena_take(arena, &out);
}

bool arguments_substitute_path(const struct request *request, const char **path, const char *what,
			       struct failure *failure)
{
	const struct lent_repository *lent = repository_lent(&request->repository, *path);
	const char *inside = lent ? strchr(*path, '/') : *path;
	struct str rest = str_of(inside), literal, name;

	if (request->is_one_of_several && !request->opt_in.is_plugin && *inside == '$')
		return FAIL(failure, NOWHERE,
			    "%s \"%s\" starts with a name that no source has as its ref", what,
			    *path);
	while (request->opt_in.is_plugin && str_split(&rest, '$', &literal) && rest.ptr) {
		size_t used = read_variable(rest, &name);

		if (used && !str_is(name, "$") && !is_build_variable(request, name))
			return FAIL(failure, NOWHERE,
				    "%s \"%s\" has a variable that is not one of Argo CD's build "
				    "variables. A plugin gets no other source, such as $values: "
				    "for that, use hook2wave's Helm wrapper",
				    what, *path);
		rest = str_slice(rest, used, rest.len);
	}
	*path = arena_printf(request->repository.arena, "%.*s%s", (int)(inside - *path), *path,
			     arguments_substitute(request, inside));
	return true;
}

static void add_flag(struct builder *b, const char *flag, const char *value)
{
	VEC_PUSH(&b->argv, flag);
	VEC_PUSH(&b->argv, value);
}

const char *arguments_kube_version(const struct request *request)
{
	const char *given = request->chart.kube_version;

	return given ? given : variable_or(request->variables, "KUBE_VERSION", NULL);
}

struct texts arguments_api_versions(const struct request *request)
{
	struct str rest = str_of(variable_or(request->variables, "KUBE_API_VERSIONS", "")), version;
	struct texts versions = request->chart.api_versions;
	text_list all = { 0 };

	if (versions.len)
		return versions;
	while (str_split(&rest, ',', &version))
		if (version.len)
			VEC_PUSH(&all, arena_text(request->repository.arena, version));
	ARENA_TAKE_VEC(request->repository.arena, &versions, &all);
	return versions;
}

static bool add_identity(struct builder *b)
{
	struct request *request = b->request;
	const struct chart_settings *chart = &request->chart;
	const char *app = variable_or(request->variables, "ARGOCD_APP_NAME", "");
	const char *name = chart->release_name, *version = arguments_kube_version(request);
	const char *namespace =
		chart->namespace ? chart->namespace
				 : variable_or(request->variables, "ARGOCD_APP_NAMESPACE", NULL);

	/* An app outside Argo CD's own namespace is named NAMESPACE_NAME. */
	if (!name)
		name = strchr(app, '_') ? strchr(app, '_') + 1 : app;
	request->release = name;
	request->namespace = namespace;
	if (!*name)
		return FAIL(b->failure, NOWHERE,
			    "ARGOCD_APP_NAME is not set: \"cmp generate\" is for Argo CD's plugin "
			    "sidecar");
	/* Helm would run the name as a template, which can read the sidecar's variables. */
	if (!is_dns_name(name, LONGEST_RELEASE_NAME))
		return FAIL(
			b->failure, NOWHERE,
			"\"%s\" is not a release name: that has at most %d lower-case letters, "
			"digits, dashes and dots. Set helm.releaseName, or the plugin's parameter "
			"release-name",
			name, LONGEST_RELEASE_NAME);
	if (namespace && !is_dns_name(namespace, LONGEST_NAMESPACE))
		return FAIL(b->failure, NOWHERE, "the destination \"%s\" is not a namespace's name",
			    namespace);
	add_flag(b, "--name-template", name);
	if (namespace)
		add_flag(b, "--namespace", namespace);
	if (version)
		add_flag(b, "--kube-version", version);
	return true;
}

/* Helm splits these flags on commas, so such a path could name a second file. */
static bool resolve_file(struct builder *b, const char *path, const char *what,
			 const char **resolved)
{
	return repository_resolve(&b->request->repository, path, what, resolved, b->failure) &&
	       (!strpbrk(*resolved, ",\"\\\n\r") ||
		FAIL(b->failure, NOWHERE,
		     "%s \"%s\" has a comma, quote, backslash or line break in its path", what,
		     path));
}

static bool add_values_files(struct builder *b, const struct chart_settings *chart)
{
	text_list patterns = { 0 }, paths = { 0 };
	struct table given = { 0 };
	bool ok = true;

	VEC_EACH(file, &chart->values_files) {
		VEC_PUSH(&patterns, *file);
		ok = ok && arguments_substitute_path(b->request, &patterns.items[patterns.len - 1],
						     "values file", b->failure);
	}
	ok = ok && values_files_expand(&b->request->repository, &patterns,
				       chart->ignores_missing_files, &paths, b->failure);
	VEC_EACH(path, &paths) {
		const char *resolved = NULL;

		ok = ok && resolve_file(b, *path, "values file", &resolved);
		if (table_add(&given, text_key(str_of(resolved))) || !chart->skips_repeated_files)
			add_flag(b, "--values", resolved);
	}
	table_free(&given);
	free(patterns.items);
	free(paths.items);
	return ok;
}

/* A comma or equals sign would end the key, and what follows could name any file. */
static bool is_one_key(const char *key)
{
	if (!*key || *key == '-')
		return false;
	for (; *key; key++)
		if (*key == ',' || *key == '=' || (*key == '\\' && !*++key))
			return false;
	return true;
}

static const char *escape_commas(const char *value, struct arena *arena)
{
	struct buf out = { 0 };

	/* Braces are Helm's way to write a list. */
	if (*value == '{' && str_ends(str_of(value), "}"))
		return value;
	for (const char *at = value; *at; at++) {
		if (*at == ',' && (at == value || at[-1] != '\\'))
			buf_putc(&out, '\\');
		buf_putc(&out, *at);
	}
	return arena_take(arena, &out);
}

static bool add_assignments(struct builder *b, const char *flag, struct pairs pairs, bool are_files)
{
	VEC_EACH(pair, &pairs) {
		const char *value = pair->value;

		if (!is_one_key(pair->key))
			return FAIL(b->failure, NOWHERE,
				    "\"%s\" is not a key for Helm's values: it is empty, starts "
				    "with a dash, or has an unescaped \",\" or \"=\"",
				    pair->key);
		if (!are_files)
			value = escape_commas(arguments_substitute(b->request, pair->value),
					      b->arena);
		else if (!arguments_substitute_path(b->request, &value, "file parameter",
						    b->failure) ||
			 !resolve_file(b, value, "file parameter", &value))
			return false;
		add_flag(b, flag, arena_printf(b->arena, "%s=%s", pair->key, value));
	}
	return true;
}

bool arguments_for_template(struct request *request, struct failure *failure)
{
	const struct chart_settings *chart = &request->chart;
	struct builder b = { request, request->repository.arena, .failure = failure };
	struct texts versions = arguments_api_versions(request);

	request->type = REQUEST_CHART;
	request->input = str_of(chart->values);
	VEC_PUSH(&b.argv, "helm");
	add_flag(&b, "template", ".");

	bool ok = add_identity(&b) && add_assignments(&b, "--set", chart->set, false) &&
		  add_assignments(&b, "--set-string", chart->set_string, false) &&
		  add_assignments(&b, "--set-file", chart->set_file, true) &&
		  add_values_files(&b, chart);

	if (chart->values)
		add_flag(&b, "--values", "-");
	VEC_EACH(file, &chart->given_files)
		add_flag(&b, "--values", *file);
	VEC_EACH(version, &versions) {
		add_flag(&b, "--api-versions", *version);
		request->is_for_openshift |= str_starts(str_of(*version), OPENSHIFT_GROUP);
	}
	if (!chart->skips_crds)
		VEC_PUSH(&b.argv, "--include-crds");
	if (chart->skips_schema)
		VEC_PUSH(&b.argv, "--skip-schema-validation");
	if (chart->skips_tests)
		VEC_PUSH(&b.argv, "--skip-tests");
	VEC_PUSH(&b.argv, NULL);
	ARENA_TAKE_VEC(b.arena, &request->argv, &b.argv);
	return ok;
}
