#include "fixture.h"

#include "base/mem.h"
#include "k8s/hooks.h"
#include "k8s/kinds.h"
#include "k8s/tokens.h"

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

TEST(a_custom_kind_is_not_taken_for_a_built_in_one)
{
	assert_true(kind_is_cluster_scoped(KIND_CLUSTER_ROLE));
	assert_false(kind_is_cluster_scoped((struct kind){ "example.com", "Node" }));
	assert_false(kind_is_built_in((struct kind){ "gateway.networking.k8s.io", "Gateway" }));
	assert_false(kind_is_task((struct kind){ "example.com", "Workflow" }));
}

static bool links(const char *holder, enum link_type type, const char *kind, const char *name)
{
	VEC_EACH(link, &step_named(holder)->resource->links)
		if (link->type == type && same_text(link->kind->name, kind) &&
		    same_text(link->name, name))
			return true;
	return false;
}

TEST(a_pod_without_a_service_account_needs_the_default_one)
{
	given(JOB("a", "", "") JOB("b", "", "serviceAccount: old"), DEFAULTS);
	assert_true(links("Job/a", LINK_NEEDS, "ServiceAccount", "default"));
	assert_true(links("Job/b", LINK_NEEDS, "ServiceAccount", "old"));
}

TEST(an_optional_reference_is_no_need)
{
	given(JOB("a", "",
		  "volumes: [{secret: {secretName: x, optional: true}}, {configMap: {name: z}}]"),
	      DEFAULTS);
	assert_false(links("Job/a", LINK_NEEDS, "Secret", "x"));
	assert_true(links("Job/a", LINK_NEEDS, "ConfigMap", "z"));
}

TEST(a_claim_needs_its_class_and_its_volume)
{
	given(CORE("PersistentVolumeClaim", "a", "",
		   "spec: {storageClassName: fast, volumeName: v}"),
	      DEFAULTS);
	assert_true(links("PersistentVolumeClaim/a", LINK_NEEDS, "StorageClass", "fast"));
	assert_true(links("PersistentVolumeClaim/a", LINK_NEEDS, "PersistentVolume", "v"));
}

TEST(a_cron_job_s_pod_is_found)
{
	given(CRON_JOB("a", "", MOUNTS("x")), DEFAULTS);
	assert_true(links("CronJob/a", LINK_NEEDS, "Secret", "x"));
}

TEST(a_binding_grants_to_users_and_groups_that_are_service_accounts)
{
	given(BINDING("a", "",
		      "{kind: User, name: 'system:serviceaccount:demo:x'}, {kind: Group, name: "
		      "'system:serviceaccounts'}, {kind: User, name: z}"),
	      DEFAULTS);
	assert_true(links("RoleBinding/a", LINK_GRANTS, "ServiceAccount", "x"));
	assert_true(links("RoleBinding/a", LINK_GRANTS, "ServiceAccount", "*"));
	assert_false(links("RoleBinding/a", LINK_GRANTS, "ServiceAccount", "z"));
}

TEST(an_external_secret_produces_its_target_or_its_own_name)
{
	given(OBJECT("external-secrets.io/v1", "ExternalSecret", "a", "", "")
		      OBJECT("external-secrets.io/v1", "ExternalSecret", "b", "",
			     "spec: {target: {name: c}}"),
	      DEFAULTS);
	assert_true(links("ExternalSecret/a", LINK_PRODUCES, "Secret", "a"));
	assert_true(links("ExternalSecret/b", LINK_PRODUCES, "Secret", "c"));
}

TEST(secret_data_is_seen_in_either_field)
{
	given(CORE("Secret", "a", "", "data: {k: dg==}") SECRET("b", "")
		      CORE("Secret", "c", "", "data: {}"),
	      DEFAULTS);
	assert_true(step_named("Secret/a")->resource->has_secret_data);
	assert_true(step_named("Secret/b")->resource->has_secret_data);
	assert_false(step_named("Secret/c")->resource->has_secret_data);
}

TEST(tokens_are_whole_names)
{
	given(JOB("a", "", RUNS("'wait job/db-init.', '--flag', '${X:-fallback}', UPPER")),
	      DEFAULTS);

	struct token_set tokens = step_named("Job/a")->resource->pod->commands.tokens;

	assert_true(tokens_have(tokens, "db-init") && tokens_have(tokens, "fallback"));
	assert_false(tokens_have(tokens, "db") || tokens_have(tokens, "flag") ||
		     tokens_have(tokens, "UPPER"));
}
