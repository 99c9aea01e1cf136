/*
 * A step is one resource of the output: what it was, where it is placed, and its edits.
 *
 * It owns its list of edits, and borrows the rest from the plan's arena.
 */
#ifndef HOOK2WAVE_PLAN_STEP_H
#define HOOK2WAVE_PLAN_STEP_H

#include "config/matcher.h"
#include "evidence/evidence.h"
#include "k8s/hooks.h"

/* What a resource is in the input. docs/rewrite.md defines each. */
enum role { ROLE_ORDINARY, ROLE_TASK, ROLE_HELPER, ROLE_LASTING, ROLE_ARGO_HOOK, ROLE_IDLE };

struct hook {
	int64_t weight; /* or the existing wave that stands in for it */
	enum role role : 8;
	unsigned policies : 8;
	uint16_t events; /* Helm's that count under the operation, and Argo CD's own */
};

/* What becomes of its hook annotations. */
enum output_mode { OUTPUT_AS_IS, OUTPUT_SYNC_HOOK, OUTPUT_ORDINARY, OUTPUT_DROPPED };

/* Where a hook's wave lies. Its value times the plan's offset is added to the weight. */
enum hook_group { PRE_HOOKS = -1, MAIN_GROUP, POST_HOOKS };

struct sync_position {
	enum phase phase;
	long long wave;
};

#define SYNC_WAVE(wave) ((struct sync_position){ PHASE_SYNC, wave })

struct placement {
	struct sync_position at;
	const struct rule *by; /* the rule that fixed it, or NULL */
	enum output_mode mode : 8;
	enum hook_group group : 8;
	bool is_hook;		 /* to Argo CD, in the output */
	bool is_fixed;		 /* no correction may move it */
	bool pulls_dependencies; /* its needs follow it, as those of a Helm hook do */
	bool writes_wave;
	bool is_held;		   /* a gate decides whether it runs; see passes/gates */
	bool replaces_upgrade_run; /* it is held for any sync that skips the Job's other run */
};

enum edit_type {
	EDIT_TEXT,	    /* sets `key` to a string, or removes it if `value` is NULL */
	EDIT_JSON,	    /* sets `key` to any value, given as JSON */
	EDIT_REMOVE_ITEM,   /* removes the item that `path` leads to, and has no key */
	EDIT_OPTION,	    /* adds one option to the annotation `key`, such as sync-options */
	EDIT_DELETE_POLICY, /* adds the hook delete policy `value` */
	EDIT_HOOK_PHASE,    /* adds the hook phase `value` */
};

struct edit {
	enum edit_type type;
	const char *path; /* of the mapping that holds `key`: keys with dots, or a field path */
	const char *key, *value;
};

#define ANNOTATIONS "metadata.annotations"
#define SYNC_OPTION(option) ((struct edit){ EDIT_OPTION, ANNOTATIONS, ARGO_SYNC_OPTIONS, option })
#define IGNORE_EXTRANEOUS                                                                          \
	((struct edit){ EDIT_OPTION, ANNOTATIONS, ARGO_COMPARE_OPTIONS, "IgnoreExtraneous" })
/* Without the second, the app is OutOfSync for good once the resource is left over. */
#define NEVER_PRUNE SYNC_OPTION("Prune=false"), IGNORE_EXTRANEOUS
#define RECREATE_ON_REFUSAL SYNC_OPTION("Force=true"), SYNC_OPTION("ServerSideApply=false")
#define REMOVE_TTL ((struct edit){ EDIT_TEXT, "spec", "ttlSecondsAfterFinished", NULL })

struct step {
	const struct resource *resource;
	const struct matched_rules *rules;
	const char *namespace;		 /* "" if it has none, or that is not known */
	const struct activity *activity; /* of a task with a pod, or NULL; see plan/activity.h */
	/* A step that the input lacks has one of these as its text. */
	const struct step *copy_of;
	const char *text;
	uint32_t index;
	struct hook hook;
	struct placement place;
	bool is_written_by_job;
	bool refills_hook;    /* which each sync makes anew, and no upgrade Job fills */
	finding_set reported; /* and not corrected */
	VEC(struct edit) edits;
};

typedef VEC(const struct step *) step_list;
typedef bool (*step_filter)(const struct step *step);
typedef int (*step_order)(const struct step *a, const struct step *b);

/* NULL past the end, and so for TABLE_NONE. */
static inline const struct step *step_at(const step_list *steps, size_t index)
{
	return index < steps->len ? steps->items[index] : NULL;
}

struct step_cursor {
	const step_list *steps;
	size_t index;
};

/* The list may grow meanwhile. */
#define EACH_IN(item, list)                                                                        \
	for (struct step_cursor item##_cursor = { list, 0 }; item##_cursor.steps;                  \
	     item##_cursor.steps = NULL)                                                           \
		for (const struct step *item;                                                      \
		     (item = step_at(item##_cursor.steps, item##_cursor.index));                   \
		     item##_cursor.index++)

#define EACH_LINK(item, step, type)                                                                \
	for (const struct link *item = resource_next_link((step)->resource, NULL, type); item;     \
	     item = resource_next_link((step)->resource, item, type))

/* The arguments of a "%s/%s": its kind, and its name in the input. */
#define STEP_ARG(step) (step)->resource->kind.name, (step)->resource->name

void steps_sort(step_list *steps, step_order order);

int sync_position_compare(struct sync_position a, struct sync_position b);

/* Whether a sync reaches `a` before `b`. */
bool step_precedes(const struct step *a, const struct step *b);

/* Whether a sync reaches it before that position. */
bool step_is_before(const struct step *step, struct sync_position position);

/* Either may be NULL. */
const struct step *earlier_step(const struct step *a, const struct step *b);
const struct step *later_step(const struct step *a, const struct step *b);

/* By position, then kind, namespace and name, so that the order of the input plays no part. */
int step_compare(const struct step *a, const struct step *b);

/* The namespace in which a link of that step looks. */
const char *link_namespace(const struct step *step, const struct link *link);

bool step_is(const struct step *step, struct kind kind);
bool step_is_dropped(const struct step *step);

/* Whether a sync applies it, and whether it then runs pods. */
bool step_is_applied(const struct step *step);
bool step_runs_pods(const struct step *step);

/* The same, but for a CronJob, which is healthy without a pod and so holds nothing up. */
bool step_starts_pods(const struct step *step);

/* Whether it is a Helm hook with an install or upgrade event, and no Argo CD hook. */
bool step_was_helm_hook(const struct step *step);

/* Whether a sync applies it and then leaves it in place, to be compared and pruned. */
bool step_is_tracked(const struct step *step);
/* Whether a sync applies it as a hook instead. */
bool step_is_applied_hook(const struct step *step);

/* Whether Argo CD deletes that hook in each sync, as it does unless the only policy is for failure.
 */
bool step_is_deleted_by_sync(const struct step *step);

/* Whether it was a Helm hook that has to last, and is now a tracked resource. */
bool step_is_former_hook(const struct step *step);

/* Whether the chart's own annotation has any of those Helm events, whatever the operation. */
bool chart_has_event(const struct step *step, unsigned events);

/* Whether it is a custom resource that a sync applies. */
bool step_is_custom(const struct step *step);

/* Whether it is a Job, a Pod or a Workflow with a name of its own, and no hook. */
bool step_is_tracked_job(const struct step *step);

/* Whether it is the second run of a Job whose first is before an install. */
bool step_repeats_pre_install(const struct step *step);

bool step_is_post_install_in_pre_sync(const struct step *step);

/* Whether the output differs from the input in it. */
bool step_is_changed(const struct step *step);

/* Whether no gate skips it in the operation of those events. */
bool step_runs_at(const struct step *step, unsigned events);

/* Whether a gate skips it at install. */
bool step_is_held_for_upgrade(const struct step *step);

/* Whether it is a Job that Helm finishes before an upgrade applies anything else. */
bool step_precedes_upgrades(const struct step *step);

/* Whether it is a workload, or a database that an operator makes one for. */
bool step_is_workload(const struct step *step);

/* The name of the first Service that its operator makes for it, or NULL. */
const char *step_made_service(const struct step *step);

/* Whether to find it, or that Service, in the cluster is to find the app there. */
bool step_is_sign_of_app(const struct step *step);

/* Whether this run holds it, so that it has no gate yet. */
bool step_is_newly_held(const struct step *step);
/* And whether it then runs until it has succeeded or there is a marker, and never again. */
bool step_is_newly_held_to_run_once(const struct step *step);

/* Whether a field of it names an object of that kind, whose name has that token. */
bool step_needs_token(const struct step *step, const struct kind *kind, uint64_t name);

/* Whether it is a tracked Secret with a certificate, or has a real caBundle. */
bool step_has_certificate(const struct step *step);

bool step_is_running_task(const struct step *step);
bool step_is_upgrade_only(const struct step *step);

/* Whether `ignore` hides a finding, and whether it turns off its correction. NULL gives false. */
bool step_silences(const struct step *step, enum finding_id id);
bool step_disables(const struct step *step, enum finding_id id);

/* Whether hook2wave added it in that role, such as "gate" or "marker". */
bool step_has_own_role(const struct step *step, const char *role);

/* The name that an edit gives it, or NULL; and the name that it has in the output. */
const char *step_new_name(const struct step *step);
const char *step_name(const struct step *step);

/* The same for copies of one object under that name. */
struct key step_identity(const struct step *step, const char *name);

/* Its sync-options or compare-options as they will be written, in `arena`; NULL if none. */
const char *step_options(const struct step *step, const char *key, struct arena *arena);
bool step_has_option(const struct step *step, const char *key, const char *option);
bool step_has_sync_option(const struct step *step, const char *option);

/* Whether its sync-options say anything of that option, such as "Prune=". */
bool step_sets_option(const struct step *step, const char *prefix);

/* Force=true fails under server-side apply, and the chart may have its own say on it. */
bool step_can_take_force(const struct step *step);

#endif
