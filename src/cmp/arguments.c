#include "cmp/arguments.h"

#include "base/env.h"
#include "cmp/values_files.h"

#include <ctype.h>

struct builder {
	const struct repository *repository;
	struct arena *arena;
	text_list *argv;
	struct failure *failure;
};

static bool is_build_variable(struct str name)
{
	return str_starts(name, "ARGOCD_APP_") || str_starts(name, "ARGOCD_ENV_") ||
	       str_is(name, "KUBE_VERSION") || str_is(name, "KUBE_API_VERSIONS");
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

/* Argo CD's build variables. The sidecar's own count as empty. */
static const char *substitute_or_drop(const char *text, struct arena *arena)
{
	struct str rest = str_of(text), literal, name;
	struct buf out = { 0 };

	while (str_split(&rest, '$', &literal)) {
		buf_add(&out, literal);
		if (!rest.ptr)
			break;

		size_t used = read_variable(rest, &name);

		if (!used || str_is(name, "$"))
			buf_putc(&out, '$');
		else if (is_build_variable(name))
			buf_puts(&out, env_or(arena_text(arena, name), ""));
		rest = str_slice(rest, used, rest.len);
	}
	return arena_take(arena, &out);
}

bool arguments_substitute_path(const char **path, const char *what, struct arena *arena,
			       struct failure *failure)
{
	struct str rest = str_of(*path), literal, name;

	while (str_split(&rest, '$', &literal) && rest.ptr) {
		size_t used = read_variable(rest, &name);

		if (used && !str_is(name, "$") && !is_build_variable(name))
			return FAIL(failure, NOWHERE,
				    "%s \"%s\" has a variable that is not one of Argo CD's build "
				    "variables. A plugin gets no other source, such as $values: "
				    "for that, use hook2wave's Helm wrapper",
				    what, *path);
		rest = str_slice(rest, used, rest.len);
	}
	*path = substitute_or_drop(*path, arena);
	return true;
}

/* Leaves the name of another source in front. */
static bool substitute_in_path(struct builder *b, const char **path, const char *what)
{
	const struct lent_repository *lent = repository_lent(b->repository, *path);

	if (lent)
		*path = strchr(*path, '/');
	if (!arguments_substitute_path(path, what, b->arena, b->failure))
		return false;
	if (lent)
		*path = arena_printf(b->arena, "$%s%s", lent->name, *path);
	return true;
}

static void add_flag(struct builder *b, const char *flag, const char *value)
{
	VEC_PUSH(b->argv, flag);
	VEC_PUSH(b->argv, value);
}

const char *arguments_release_name(const struct parameters *parameters)
{
	const char *app = env_or("ARGOCD_APP_NAME", "");

	if (parameters->release_name)
		return parameters->release_name;
	return strchr(app, '_') ? strchr(app, '_') + 1 : app;
}

const char *arguments_namespace(const struct parameters *parameters)
{
	return parameters->namespace ? parameters->namespace : env_or("ARGOCD_APP_NAMESPACE", NULL);
}

static bool add_identity(struct builder *b, const struct parameters *parameters)
{
	const char *name = arguments_release_name(parameters),
		   *namespace = str_of(arguments_namespace(parameters)).ptr;
	const char *version =
		parameters->kube_version ? parameters->kube_version : env_or("KUBE_VERSION", NULL);

	if (!*name)
		return FAIL(b->failure, NOWHERE,
			    "ARGOCD_APP_NAME is not set: \"cmp generate\" is for Argo CD's plugin "
			    "sidecar");
	/* Helm would run the name as a template, which can read the sidecar's variables. */
	if (!is_dns_name(name, LONGEST_RELEASE_NAME))
		return FAIL(b->failure, NOWHERE,
			    "\"%s\" is not a release name: set \"release-name\" to at most %d "
			    "lower-case "
			    "letters, digits, dashes and dots",
			    name, LONGEST_RELEASE_NAME);
	if (*namespace && !is_dns_name(namespace, LONGEST_NAMESPACE))
		return FAIL(b->failure, NOWHERE, "the destination \"%s\" is not a namespace's name",
			    namespace);
	add_flag(b, "--name-template", name);
	if (*namespace)
		add_flag(b, "--namespace", namespace);
	if (version)
		add_flag(b, "--kube-version", version);
	return true;
}

/* Helm splits these flags on commas, so such a path could name a second file. */
static bool resolve_file(struct builder *b, const char *path, const char *what,
			 const char **resolved)
{
	return repository_resolve(b->repository, path, what, resolved, b->failure) &&
	       (!strpbrk(*resolved, ",\"\\\n\r") ||
		FAIL(b->failure, NOWHERE,
		     "%s \"%s\" has a comma, quote, backslash or line break in its path", what,
		     path));
}

static bool add_values_files(struct builder *b, const struct parameters *parameters)
{
	text_list patterns = { 0 }, paths = { 0 };
	bool ok = true;

	VEC_EACH(file, &parameters->values_files) {
		VEC_PUSH(&patterns, *file);
		ok = ok && substitute_in_path(b, &patterns.items[patterns.len - 1], "values file");
	}
	ok = ok && values_files_expand(b->repository, &patterns, parameters->ignores_missing_files,
				       &paths, b->failure);
	VEC_EACH(path, &paths) {
		const char *resolved = NULL;

		ok = ok && resolve_file(b, *path, "values file", &resolved);
		add_flag(b, "--values", resolved);
	}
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
				    "with a dash, "
				    "or has an unescaped \",\" or \"=\"",
				    pair->key);
		if (!are_files)
			value = escape_commas(substitute_or_drop(pair->value, b->arena), b->arena);
		else if (!substitute_in_path(b, &value, "file parameter") ||
			 !resolve_file(b, value, "file parameter", &value))
			return false;
		add_flag(b, flag, arena_printf(b->arena, "%s=%s", pair->key, value));
	}
	return true;
}

bool arguments_for_template(const struct parameters *parameters,
			    const struct repository *repository, text_list *argv,
			    struct failure *failure)
{
	struct builder b = { repository, repository->arena, argv, failure };
	struct str versions = str_of(env_or("KUBE_API_VERSIONS", "")), version;

	VEC_PUSH(argv, "helm");
	add_flag(&b, "template", ".");
	if (!add_identity(&b, parameters) ||
	    !add_assignments(&b, "--set", parameters->set, false) ||
	    !add_assignments(&b, "--set-string", parameters->set_string, false) ||
	    !add_assignments(&b, "--set-file", parameters->set_file, true) ||
	    !add_values_files(&b, parameters))
		return false;
	if (parameters->values)
		add_flag(&b, "--values", "-");
	VEC_EACH(given, &parameters->api_versions)
		add_flag(&b, "--api-versions", *given);
	while (!parameters->api_versions.len && str_split(&versions, ',', &version))
		if (version.len)
			add_flag(&b, "--api-versions", arena_text(b.arena, version));
	if (!parameters->skips_crds)
		VEC_PUSH(argv, "--include-crds");
	if (parameters->skips_schema)
		VEC_PUSH(argv, "--skip-schema-validation");
	if (parameters->skips_tests)
		VEC_PUSH(argv, "--skip-tests");
	VEC_PUSH(argv, NULL);
	return true;
}
