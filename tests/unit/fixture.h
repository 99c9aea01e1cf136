/*
 * One release at a time, for tests of the planner, and short ways to write its resources.
 * All that these functions return lasts until the next given(), or the end of the test.
 */
#ifndef HOOK2WAVE_TESTS_UNIT_FIXTURE_H
#define HOOK2WAVE_TESTS_UNIT_FIXTURE_H

#include "unit.h"

#include "engines/engines.h"
#include "passes/passes.h"
#include "passes/pipeline.h"

#define OBJECT(api, kind, name, annotations, rest)                                                 \
	"---\n{apiVersion: " api ", kind: " kind ", metadata: {name: " name                        \
	", annotations: {" annotations "}}, " rest "}\n"
#define CORE(kind, name, annotations, rest) OBJECT("v1", kind, name, annotations, rest)
#define RBAC(kind, name, annotations, rest)                                                        \
	OBJECT("rbac.authorization.k8s.io/v1", kind, name, annotations, rest)
#define SECRET(name, annotations) CORE("Secret", name, annotations, "stringData: {k: v}")
#define CLAIM(name, annotations) CORE("PersistentVolumeClaim", name, annotations, "")
#define POD(pod) "template: {spec: {" pod "}}"
#define JOB(name, annotations, pod)                                                                \
	OBJECT("batch/v1", "Job", name, annotations, "spec: {" POD(pod) "}")
#define APP(name, annotations, pod)                                                                \
	OBJECT("apps/v1", "Deployment", name, annotations, "spec: {" POD(pod) "}")
#define CRON_JOB(name, annotations, pod)                                                           \
	OBJECT("batch/v1", "CronJob", name, annotations,                                           \
	       "spec: {jobTemplate: {spec: {" POD(pod) "}}}")
#define BINDING(name, annotations, subject)                                                        \
	RBAC("RoleBinding", name, annotations,                                                     \
	     "roleRef: {kind: Role, name: " name "}, subjects: [" subject "]")

#define HOOK(events) "helm.sh/hook: '" events "', "
#define PRE HOOK("pre-install,pre-upgrade")
#define POST HOOK("post-install,post-upgrade")
#define WEIGHT(weight) "helm.sh/hook-weight: '" #weight "', "
#define TEMPORARY "helm.sh/hook-delete-policy: hook-succeeded, "
#define ARGO(key, value) ARGO_PREFIX key ": '" value "', "

#define MOUNTS(secret) "volumes: [{secret: {secretName: " secret "}}], "
#define CLAIMS(claim) "volumes: [{persistentVolumeClaim: {claimName: " claim "}}], "
#define RUNS_AS(account) "serviceAccountName: " account ", "
#define RUNS(arguments) "containers: [{args: [" arguments "]}], "
#define AWAITS(job) "initContainers: [{args: [job, " job "]}], "

struct setting {
	const char *config;
	const struct engine *engine; /* Argo CD, if left out */
	enum operation operation;
};

/* A plan whose steps are placed, but not corrected; and one that has been through every pass. */
struct plan *given(const char *release, struct setting setting);
struct plan *planned(const char *release, struct setting setting);
#define DEFAULTS ((struct setting){ 0 })
#define CONFIG(text) ((struct setting){ .config = text })
#define ENGINE(name) ((struct setting){ .engine = &engine_##name })

/* By "Kind/name" in the output: the last such step that is not dropped, or else the last. */
struct step *step_named(const char *name);
int64_t wave_of(const char *name);
bool has_option(const char *name, const char *option);

/* "note", "warning", "error", "corrected", "corrected with a warning", or "none". */
const char *verdict(enum finding_id id, const char *name);
#define assert_verdict(id, name, expected)                                                         \
	assert_string_equal(verdict(FINDING_##id, name), expected)

/* The text that a rewrite of the plan gives, or NULL if it is refused. */
const char *rewritten(void);
#define assert_contains(text, part) assert_non_null(strstr(text, part))

/* Why a config is refused, or "". */
const char *refusal_of(const char *config);

int fixture_free(void **state);

#endif
