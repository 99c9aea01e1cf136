/* Repositories' URLs, Argo CD's variables and globs, and what a message of Helm's may show. */
#include "unit.h"

#include "base/glob.h"
#include "render/arguments.h"
#include "render/redact.h"

TEST(each_spelling_of_a_repository_s_url)
{
	static const struct {
		const char *url, *repository;
	} cases[] = {
		{ "https://example.com/a/b", "example.com/a/b" },
		{ "https://Example.com/A/b.git", "example.com/a/b" },
		{ "https://me:pw@example.com/a/b.git//", "example.com/a/b" },
		{ "git@example.com:a/b.git", "example.com/a/b" },
		{ "ssh://git@example.com/a/b", "example.com/a/b" },
		{ "ssh://git@example.com:2222/a/b", "example.com/a/b" },
		{ "https://example.com:8443/a", "example.com/8443/a" },
		{ "https://example.com/a@b", "example.com/a@b" },
		{ "https://example.com/a.github", "example.com/a.github" },
		{ "", "" },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases)
		assert_string_equal(repository_of_url(str_of(each->url), &arena), each->repository);
	arena_free(&arena);
}

TEST(variables_are_substituted_as_argo_cd_does)
{
	static const struct {
		const char *template, *text;
		bool fits_a_path;
	} cases[] = {
		{ "plain", "plain", true },
		{ "$ARGOCD_APP_NAME.yaml", "shop.yaml", true },
		{ "${ARGOCD_APP_NAME}_a", "shop_a", true },
		{ "$ARGOCD_APP_NAME_a", "", true },
		{ "$ARGOCD_ENV_TIER/$KUBE_VERSION", "gold/1.34", true },
		{ "a$$b", "a$b", true },
		{ "a$", "a$", true },
		{ "a$ b", "a$ b", true },
		{ "a$TOKEN.b", "a.b", false },
		{ "a$1b", "ab", false },
		{ "a${b", "ab", false },
	};
	struct arena arena = { 0 };
	struct request request = { .opt_in.is_plugin = true, .repository.arena = &arena };
	struct failure failure = { 0 };

	variable_add(&request.variables, "ARGOCD_APP_NAME", "replaced", &arena);
	variable_add(&request.variables, "ARGOCD_APP_NAME", "shop", &arena);
	variable_add(&request.variables, "ARGOCD_ENV_TIER", "gold", &arena);
	variable_add(&request.variables, "KUBE_VERSION", "1.34", &arena);
	variable_add(&request.variables, "TOKEN", "hunter2", &arena);
	ARRAY_EACH(each, cases) {
		const char *path = each->template;

		assert_string_equal(arguments_substitute(&request, each->template), each->text);
		assert_int_equal(arguments_substitute_path(&request, &path, "file", &failure),
				 each->fits_a_path);
		assert_string_equal(path, each->fits_a_path ? each->text : each->template);
	}
	buf_free(&failure.message);
	arena_free(&arena);
}

TEST(the_globs_of_a_directory)
{
	static const struct {
		const char *glob, *path;
		bool fits;
	} cases[] = {
		{ "*.yaml", "a.yaml", true },
		{ "*.yaml", "sub/a.yaml", true },
		{ "*.yaml", "a.yml", false },
		{ "{a,b}.yaml", "b.yaml", true },
		{ "{a,b}.yaml", "c.yaml", false },
		{ "{a,b}/*.{json,yaml}", "a/c.yaml", true },
		{ "a{,b}", "a", true },
		{ "a{b", "a{b", true },
		{ "{a.{b,c},d}", "a.c", true },
		{ "{a.{b,c},d}", "c", false },
	};

	ARRAY_EACH(each, cases)
		assert_int_equal(glob_fits(each->glob, each->path), each->fits);
}

TEST(what_a_message_hides)
{
	static const struct pair set[] = { { "db.password", "12345" },
					   { "token", "1234567" },
					   { "apiKey", "true" },
					   { "host", "db.local" } };
	static const struct {
		const char *said, *shown;
	} cases[] = {
		{ "12345 1234567 true db.local", "*** *** true ***" },
		{ "quiet abcde loud aloud oud", "*** *** *** aloud oud" },
		{ "got \"it's \\\"q\\\" 1!\" here", "got \"***!\" here" },
		{ "first line\\nsecond line, second line", "***, ***" },
		{ "cannot unmarshal `a-long-...` into", "cannot unmarshal `***-...` into" },
		{ "a \\u003cb\\u003e\\u0026 tag", "***" },
		{ "#p@ss#", "***" },
		{ "https://me:p@w@example.com/a@b", "https://***@example.com/a@b" },
		{ "\"https://example.com/a?token=b&c=d\": 401",
		  "\"https://example.com/a?***\": 401" },
		{ "did you mean it? no", "did you mean it? no" },
		{ "oci://example.com", "oci://example.com" },
		{ "https://example.com me@example.com", "https://example.com me@example.com" },
	};
	struct arena arena = { 0 };
	struct request request = { .repository.arena = &arena,
				   .chart.set = { set, COUNT_OF(set) } };
	struct failure failure = { 0 };

	request.chart.values =
		"{secrets: [quiet, {a: abcde}, oud], volume: loud, q: 'it''s \"q\" 1!', "
		"lines: \"first line\\nsecond line\", cut: a-long-value, "
		"html: 'a <b>& tag', marks: '#p@ss#'}";
	ARRAY_EACH(each, cases) {
		failure_set(&failure, NOWHERE, "%s", each->said);
		redact_failure(&request, &failure);
		assert_string_equal(buf_text(&failure.message), each->shown);
	}
	buf_free(&failure.message);
	arena_free(&arena);
}
