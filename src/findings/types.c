#include "findings/types.h"

#include <stddef.h>

_Static_assert(FINDING_COUNT <= 64, "a finding_set has one bit for each finding");

#define IN_WAVE "{in-sync-phase}\n    wave: {wave}"
#define ON_CHANGE "run: on-change"

const struct finding_type finding_types[FINDING_COUNT] = {
	[FINDING_SHORT_TTL] = { "short-ttl",
				"raise the TTL to 60 or more in the chart's values, or make it an "
				"ordinary Job",
				REMEDY_RULE, ON_CHANGE },
	[FINDING_TOO_LARGE] = { "too-large", "have it applied on the server", REMEDY_RULE,
				"annotations: {argocd.argoproj.io/sync-options: "
				"ServerSideApply=true}" },
	[FINDING_NOT_A_STRING] = { "not-a-string",
				   "quote the value, or pass the render through hook2wave, which "
				   "does",
				   REMEDY_NONE, NULL },
	[FINDING_GENERATED_BACKUPS] = { "generated-backups",
					"protect the backups; the helm engine cannot do so for a "
					"Schedule, so there set its template's labels in the "
					"chart's values",
					REMEDY_RULE, "protectBackups: true" },
	[FINDING_TWIN] = { "twin",
			   "turn one copy off in the chart's values, or let the copies be merged",
			   REMEDY_RULE, "hooks: convert" },
	[FINDING_UPGRADE_ONLY_TASK] = { "upgrade-only-task",
					"pass --operation upgrade once the app is installed, or "
					"accept this",
					REMEDY_HIDE, NULL },
	[FINDING_AWAITED_JOB] = { "awaited-job",
				  "run the Job in the workload's wave; if nothing waits for it, "
				  "write \"awaited: false\" instead",
				  REMEDY_RULE, IN_WAVE },
	[FINDING_LATE_NEED] = { "late-need",
				"change or remove the rule if one is named, or else run the "
				"resource no earlier than what it needs",
				REMEDY_RULE, IN_WAVE },
	[FINDING_EARLY_CLAIM] = { "early-claim",
				  "put the claim in its consumer's wave; ignore this if its "
				  "storage class binds at once",
				  REMEDY_RULE, IN_WAVE },
	[FINDING_PINNED_NEED] = { "pinned-need",
				  "turn off the chart's own Argo CD hook on the task, or accept "
				  "this",
				  REMEDY_HIDE, NULL },
	[FINDING_MISSING_CRD] = { "missing-crd", "skip the dry run while the CRD is missing",
				  REMEDY_RULE,
				  "annotations: {argocd.argoproj.io/sync-options: "
				  "SkipDryRunOnMissingResource=true}" },
	[FINDING_LARGE_WEIGHT] = { "large-weight", "nothing to do", REMEDY_NONE, NULL },
	[FINDING_UNSTABLE_SECRET] = { "unstable-secret",
				      "set its value in the chart's values (check --second-render "
				      "tells if it is generated), or add to the Application",
				      REMEDY_IGNORE_DIFFERENCES, NULL },
	[FINDING_UNSTABLE_FIELD] = { "unstable-field",
				     "set the value in the chart's values, or add to the "
				     "Application",
				     REMEDY_IGNORE_DIFFERENCES, NULL },
	[FINDING_UNSTABLE_NAME] = { "unstable-name",
				    "set the name in the chart's values, and render both with the "
				    "same values",
				    REMEDY_NONE, NULL },
	[FINDING_INSTALL_TASK_RERUNS] = { "install-task-reruns",
					  "if it is not safe to repeat, run it only when it "
					  "changes",
					  REMEDY_RULE, ON_CHANGE },
	[FINDING_IMMUTABLE_JOB] = { "immutable-job",
				    "give a hook Job \"run: on-change\", or have the Job replaced, "
				    "which reruns it on each sync",
				    REMEDY_RULE,
				    "annotations: {argocd.argoproj.io/sync-options: "
				    "\"Force=true,Replace=true\"}" },
	[FINDING_SAME_WEIGHT_TASKS] = { "same-weight-tasks",
					"if their order matters, give this one a later wave",
					REMEDY_RULE, "wave: {next}" },
	[FINDING_REPLACE_ON_HOOK] = { "replace-on-hook",
				      "a hook is created anew anyway, so turn the option off",
				      REMEDY_RULE,
				      "annotations: {argocd.argoproj.io/sync-options: "
				      "Replace=false}" },
	[FINDING_DELETE_HOOK] = { "delete-hook",
				  "if it must not run when the app is deleted, drop it",
				  REMEDY_RULE, "hooks: drop" },
	[FINDING_BAD_WEIGHT] = { "bad-weight",
				 "write a quoted whole number, such as \"-5\", or accept this",
				 REMEDY_IGNORE, NULL },
	[FINDING_UNKNOWN_EVENT] = { "unknown-event",
				    "correct the annotation in the chart, or accept this",
				    REMEDY_IGNORE, NULL },
	[FINDING_DUPLICATE] = { "duplicate",
				"turn one copy off in the chart's values, pass --operation if they "
				"are for install and upgrade, or accept this",
				REMEDY_IGNORE, NULL },
	[FINDING_UNUSED_RULE] = { "unused-rule",
				  "compare the rule with what \"hook2wave explain\" lists. Helm 3 "
				  "sends a post-renderer no hooks, so there no rule can match one. "
				  "If charts share this config",
				  REMEDY_IGNORE, NULL },
	[FINDING_DROPPED_NEED] = { "dropped-need",
				   "narrow the rule or, if the cluster gets the object from "
				   "elsewhere, accept this",
				   REMEDY_IGNORE, NULL },
	[FINDING_RENAMED_JOB] = { "renamed-job", "keep the Job's name by leaving it a hook",
				  REMEDY_RULE, "hooks: auto\n    run: every-sync" },
	[FINDING_NOT_A_RESOURCE] = { "not-a-resource",
				     "give hook2wave only the standard output of \"helm template\"",
				     REMEDY_NONE, NULL },
	[FINDING_NO_RESOURCES] = { "no-resources",
				   "check that the command that renders the chart succeeded",
				   REMEDY_NONE, NULL },
	[FINDING_SECRET_IN_OUTPUT] = { "secret-in-output",
				       "point the chart at an existing Secret or, if its data is "
				       "not secret, accept this",
				       REMEDY_IGNORE, NULL },
	[FINDING_STREAM_UNCHECKED] = { "stream-unchecked",
				       "run \"hook2wave check\" on the same input, or leave out "
				       "--stream",
				       REMEDY_NONE, NULL },
	[FINDING_DELETED_ON_EVERY_SYNC] = { "deleted-on-every-sync",
					    "make it an ordinary resource, as hook2wave does by "
					    "default",
					    REMEDY_RULE, "hooks: auto" },
	[FINDING_NEVER_APPLIED] = { "never-applied",
				    "convert the hook, as hook2wave does by default", REMEDY_RULE,
				    "hooks: auto" },
	[FINDING_JOB_CANNOT_RERUN] = { "job-cannot-rerun",
				       "add BeforeHookCreation, as hook2wave does by default",
				       REMEDY_RULE, "hooks: auto" },
	[FINDING_RUNS_TOO_EARLY] = { "runs-too-early",
				     "run it beside the ordinary resources, as hook2wave does by "
				     "default",
				     REMEDY_RULE, "hooks: auto" },
	[FINDING_UNHOOKED_NEED] = { "unhooked-need",
				    "un-hook both or neither; this leaves the resource a hook",
				    REMEDY_RULE, "hooks: auto\n    run: every-sync" },
	[FINDING_DROPPED_HOOKS] = { "dropped-hooks",
				    "do their work by hand before \"pulumi destroy\" if it "
				    "matters, and accept this",
				    REMEDY_IGNORE, NULL },
	[FINDING_PERMANENT_HELPER] = { "permanent-helper",
				       "review the rights that stay, and accept this",
				       REMEDY_IGNORE, NULL },
	[FINDING_UNKNOWN_SCOPE] = { "unknown-scope",
				    "pass --namespace with the provider's namespace; for a custom "
				    "resource, say \"cluster\" or \"namespaced\"",
				    REMEDY_RULE, "scope: namespaced" },
	[FINDING_CANNOT_LINK] = { "cannot-link",
				  "split the release or spread the wave over several with \"wave\" "
				  "rules; or give the resource a name without a comma or slash",
				  REMEDY_NONE, NULL },
};
