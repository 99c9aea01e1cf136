#include "unit.h"

#include "base/mem.h"
#include "k8s/field_path.h"
#include "k8s/hooks.h"
#include "k8s/kinds.h"

TEST(argo_cd_s_phase_for_each_spelling)
{
	static const struct {
		const char *helm, *argo;
		enum phase phase;
	} cases[] = {
		{ NULL, NULL, PHASE_SYNC },
		{ "crd-install", NULL, PHASE_SYNC },
		{ "post-install, pre-upgrade", NULL, PHASE_PRE },
		{ "post-upgrade", NULL, PHASE_POST },
		{ "Pre-Install", NULL, PHASE_NEVER },
		{ "test", NULL, PHASE_NEVER },
		{ "pre-install", "PostSync", PHASE_POST },
		{ "pre-install", "Skip", PHASE_NEVER },
	};

	ARRAY_EACH(each, cases)
		assert_int_equal(argo_phase(each->helm, each->argo), each->phase);
}

TEST(options_merge_by_name_and_keep_their_spelling_otherwise)
{
	struct buf list = { 0 };

	buf_puts(&list, "Prune=true, Validate=false");
	options_merge(&list, "Validate=false");
	assert_string_equal(buf_text(&list), "Prune=true, Validate=false");
	options_merge(&list, "Prune=false,PruneLast=true");
	assert_string_equal(buf_text(&list), "Prune=false,Validate=false,PruneLast=true");
	buf_free(&list);
}

TEST(jq_expressions_that_are_understood)
{
	static const struct {
		const char *expression, *path; /* NULL if it is not */
	} cases[] = {
		{ ".spec.replicas", "/spec/replicas" },
		{ ".data[\"a/b\"]", "/data/a~1b" },
		{ ".[\"data\"].\"a.b\"", "/data/a.b" },
		{ ".webhooks[0].name", "/webhooks/0/name" },
		{ ".webhooks[]?.name", "/webhooks/~*/name" },
		{ ".webhooks[] | .name", "/webhooks/~*/name" },
		{ ".env[]|select(.name==\"A\").value", "/env/~=A/value" },
		{ ".env[]? | select(.name == \"A\\\"\") | .value", "/env/~=A\"/value" },
		{ ".env[] | select(.name != \"A\")", NULL },
		{ ".env[] | select(.name == \"A\" or true)", NULL },
		{ "select(.metadata.creationTimestamp) | .data", NULL },
		{ ".env[] | select(.value == \"A\")", NULL },
		{ ".env[] | select(.name == A)", NULL },
		{ ".env[] | select(.name \"A\")", NULL },
		{ ".env[] | select(== \"A\")", NULL },
		{ ".env[] | select(.name == \"\")", NULL },
		{ ".env[] | select(.name == \"A\"", NULL },
		{ ".env[0", NULL },
		{ ".snake_case", "/snake_case" },
		{ "spec", NULL },
		{ "", NULL },
		{ ".a, .b", NULL },
		{ ".", NULL },
	};

	ARRAY_EACH(each, cases) {
		struct buf path = { 0 };

		assert_int_equal(field_path_from_jq(str_of(each->expression), &path),
				 each->path != NULL);
		if (each->path)
			assert_string_equal(buf_text(&path), each->path);
		buf_free(&path);
	}
}

TEST(what_an_ignored_path_covers)
{
	static const struct {
		const char *ignored;
		enum coverage coverage;
	} cases[] = {
		{ "/env", COVERS },
		{ "/env/~*/value", COVERS },
		{ "/env/~=A/value", COVERS },
		{ "/env/2/value", COVERS_BY_INDEX },
		{ "/env/~=B/value", COVERS_NOT },
		{ "/env/1/value", COVERS_NOT },
		{ "/env/~=A/value/more", COVERS_NOT },
		{ "/en", COVERS_NOT },
	};

	ARRAY_EACH(each, cases)
		assert_int_equal(
			field_path_covers(str_of(each->ignored), str_of("/env/2~=A/value")),
			each->coverage);
	assert_int_equal(field_path_covers(str_of("/data/~*"), str_of("/data/key")), COVERS);
}

TEST(each_spelling_of_a_field_path)
{
	static const struct {
		const char *path, *pointer, *dotted, *jq;
	} cases[] = {
		{ "/spec/replicas", "/spec/replicas", "spec.replicas", ".spec.replicas" },
		{ "/data/a~1b", "/data/a~1b", "data.a/b", ".data.\"a/b\"" },
		{ "/data/a~0b", "/data/a~0b", "data.a~b", ".data.\"a~b\"" },
		{ "/data/0a", "/data/0a", "data.0a", ".data.\"0a\"" },
		{ "/data/", "/data/", "data.", ".data.\"\"" },
		{ "/env/2~=A/value", "/env/2/value", "env[2].value",
		  ".env[]? | select(.name == \"A\") | .value" },
		{ "/webhooks/0~*/name", "/webhooks/0/name", "webhooks[0].name",
		  ".webhooks[]?.name" },
	};

	ARRAY_EACH(each, cases) {
		struct buf pointer = { 0 }, dotted = { 0 }, jq = { 0 };

		field_path_to_pointer(&pointer, str_of(each->path));
		field_path_to_dotted(&dotted, str_of(each->path));
		field_path_to_jq(&jq, str_of(each->path));
		assert_string_equal(buf_text(&pointer), each->pointer);
		assert_string_equal(buf_text(&dotted), each->dotted);
		assert_string_equal(buf_text(&jq), each->jq);
		buf_free(&pointer);
		buf_free(&dotted);
		buf_free(&jq);
	}
}

TEST(names_that_kubernetes_takes)
{
	static const char *const refused[] = { "", "a.b-cd", "A", "-a", "a.", "a_b" };

	assert_true(is_dns_name("a.b-c", 5));
	ARRAY_EACH(name, refused)
		assert_false(is_dns_name(*name, 5));
}
