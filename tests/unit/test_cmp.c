/* The wrapper's arguments, and the plugin's parameters. */
#include "unit.h"

#include "cmp/parameters.h"
#include "cmp/wrapper.h"

/* Words with spaces between them. */
static const char *const *split(const char *line, struct arena *arena)
{
	text_list words = { 0 };
	struct texts kept;

	for (struct str rest = str_of(line), word; str_split(&rest, ' ', &word);)
		VEC_PUSH(&words, arena_text(arena, word));
	VEC_PUSH(&words, NULL);
	ARENA_TAKE_VEC(arena, &kept, &words);
	return kept.items;
}

static const char *joined(struct texts argv, struct arena *arena)
{
	struct buf line = { 0 };

	for (size_t i = 1; argv.items[i]; i++)
		buf_join(&line, " ", str_of(argv.items[i]));
	return arena_take(arena, &line);
}

TEST(what_helm_gets_of_the_wrapper_s_arguments)
{
	static const struct {
		const char *given, *passed; /* NULL if they are the same */
		bool opts_in;
	} cases[] = {
		{ "template c", NULL, false },
		{ "template", NULL, false },
		{ "template c --set hook2wave.enabled=true", "template c", true },
		{ "template c --set=hook2wave[required]=true", "template c", true },
		{ "template c --set hook2wave.enabled=false,hook2wave.strict=true", "template c",
		  false },
		{ "template c --set hook2wave.strict=false", "template c", false },
		{ "template c --set hook2wave.ignoredKeys=a/b", "template c", false },
		{ "template c --set hook2wave.operation=any", "template c", true },
		{ "template c --set a=b,hook2wave.strict=true,c={d,e}",
		  "template c --set=a=b,c={d,e}", true },
		{ "template c --set a=b\\,hook2wave.strict=true", NULL, false },
		{ "template c --set a={b,hook2wave.strict=true}", NULL, false },
		{ "template c --set-literal a=b,hook2wave.strict=true", NULL, false },
		{ "template c --set-json a=[\"]\",{},hook2wave.strict=true]", NULL, false },
		{ "template c --set-json a=\"b,c\",hook2wave=1", NULL, false },
		{ "template c --set a=b\\", NULL, false },
		{ "template c --set", NULL, false },
		{ "template c --set a", NULL, false },
		{ "template - --set hook2wave.strict=true", "template -", true },
		{ "template c --set hook2wave.inlineConfig={a:b,c:{d}}", "template c", true },
		{ "template c --set hook2wave.inlineConfig={},a=b", "template c --set=a=b", true },
		{ "template c --set hook2wave.inlineConfig=a,b={c}", "template c --set=b={c}",
		  true },
		{ "template c --set hook2wave.strict=true --help", NULL, false },
		{ "template c --description --set hook2wave.strict=true", NULL, false },
		{ "template -- c --set hook2wave.strict=true", NULL, false },
		{ "template c --set hook2wave.strict=true -h", NULL, false },
		{ "install a c --set hook2wave.strict=true", NULL, false },
	};

	ARRAY_EACH(each, cases) {
		struct failure failure = { 0 };
		struct arena arena = { 0 };
		struct request request;

		assert_true(wrapper_read(split(each->given, &arena), &request, &arena, &failure));
		assert_string_equal(joined(request.argv, &arena),
				    each->passed ? each->passed : each->given);
		assert_int_equal(request.opt_in.is_on, each->opts_in);
		arena_free(&arena);
	}
}

TEST(the_names_and_the_input_in_the_wrapper_s_arguments)
{
	static const struct {
		const char *given, *release, *namespace;
		bool reads_input, is_for_openshift;
	} cases[] = {
		{ "template c", "release-name", NULL, false, false },
		{ "template shop c -n prod", "shop", "prod", false, false },
		{ "-nprod template c --name-template=shop", "shop", "prod", false, false },
		{ "template c --namespace= -f -", "release-name", NULL, true, false },
		{ "template c --set-file a=- -a security.openshift.io/v1", "release-name", NULL,
		  true, true },
		{ "template c --api-versions=v1", "release-name", NULL, false, false },
	};

	unsetenv("HELM_NAMESPACE");
	ARRAY_EACH(each, cases) {
		struct failure failure = { 0 };
		struct arena arena = { 0 };
		struct request request;

		assert_true(wrapper_read(split(each->given, &arena), &request, &arena, &failure));
		assert_string_equal(request.release, each->release);
		assert_true(same_text(request.namespace, each->namespace));
		assert_int_equal(request.reads_input, each->reads_input);
		assert_int_equal(request.is_for_openshift, each->is_for_openshift);
		arena_free(&arena);
	}
}

TEST(arguments_that_the_wrapper_refuses)
{
	static const struct {
		const char *given, *cause;
	} cases[] = {
		{ "template c --set hook2wave.enable=true", "did you mean" },
		{ "template c --set hook2wave.enable=true,hook2wave.strict=true", "did you mean" },
		{ "template c --set hook2wave[required]=yes", "value of hook2wave[required]" },
		{ "template c --set hook2wave.strict=yes", "value of hook2wave.strict" },
		{ "template c --set hook2wave.enabled=yes", "value of hook2wave.enabled" },
		{ "template c --set hook2wave.operation=delete", "operation" },
		{ "template c --set hook2wave.config=a.yaml", "a file parameter" },
		{ "template c --set-file hook2wave.strict=a", "a plain parameter" },
		{ "template c --set-json hook2wave.strict=true", "a plain parameter" },
		{ "template c --set-file hook2wave.config=missing", "does not exist" },
		{ "template c --set hook2wave.strict=true --output-dir d", "cannot be rewritten" },
	};

	ARRAY_EACH(each, cases) {
		struct failure failure = { 0 };
		struct arena arena = { 0 };
		struct request request;

		assert_false(wrapper_read(split(each->given, &arena), &request, &arena, &failure));
		assert_true(str_contains(buf_str(&failure.message), each->cause));
		buf_free(&failure.message);
		arena_free(&arena);
	}
}

TEST(the_plugin_s_parameters)
{
	static const struct {
		const char *json, *cause; /* NULL if it is accepted */
		enum emptiness emptiness;
	} cases[] = {
		{ "", NULL, EMPTY_IS_REFUSED },
		{ "null", NULL, EMPTY_IS_REFUSED },
		{ "[{name: allow-empty, string: 'true'}]", NULL, EMPTY_IS_MEANT },
		{ "[{name: allow-empty, string: 'false'}]", NULL, EMPTY_IS_REFUSED },
		{ "[{name: allow-empty, string: '', array: []}]", NULL, EMPTY_IS_REFUSED },
		{ "{}", "a JSON array", EMPTY_IS_REFUSED },
		{ "[{name: value}]", "did you mean", EMPTY_IS_REFUSED },
		{ "[{name: values}, {name: values}]", "given twice", EMPTY_IS_REFUSED },
		{ "[{name: values-files, string: a}]", "as \"array\"", EMPTY_IS_REFUSED },
		{ "[{name: values-files, array: a}]", "as \"array\"", EMPTY_IS_REFUSED },
		{ "[{name: skip-crds, string: 'yes'}]", "skip-crds", EMPTY_IS_REFUSED },
	};

	ARRAY_EACH(each, cases) {
		struct failure failure = { 0 };
		struct arena arena = { 0 };
		struct request request = { .repository.arena = &arena };

		assert_int_equal(parameters_decode(str_of(each->json), &request, &failure),
				 !each->cause);
		assert_true(!each->cause || str_contains(buf_str(&failure.message), each->cause));
		assert_int_equal(request.opt_in.emptiness, each->emptiness);
		buf_free(&failure.message);
		arena_free(&arena);
	}
}
