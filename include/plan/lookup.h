/*
 * Questions about the whole release. Each index is built at the first question of a pass, and lasts
 * for that pass. A step that is asked for may be NULL.
 */
#ifndef HOOK2WAVE_PLAN_LOOKUP_H
#define HOOK2WAVE_PLAN_LOOKUP_H

#include "plan/scratch.h"

/* The earliest applied step that a link of `asker` names, or that makes what it names. */
const struct step *plan_target(struct plan *plan, const struct step *asker,
			       const struct link *link);

/* Whether the release holds or produces a Secret that `user` needs. */
bool plan_has_secret(struct plan *plan, const struct step *user, const char *name);

/* The CRD of a step's kind, or the template from which an operator makes one. */
const struct step *plan_definition_of(struct plan *plan, const struct step *step);

/* Of the workloads that a Service selects, the one that a sync reaches first. */
const struct step *plan_server_of(struct plan *plan, const struct step *service);

/* What answers at a host: the workload behind that Service, or the database that makes it. */
const struct step *plan_host_of(struct plan *plan, const struct step *asker,
				const struct link *host);

/* The workload that answers a webhook of `holder`. */
const struct step *plan_webhook_server(struct plan *plan, const struct step *holder,
				       const struct webhook *webhook);

/* For a custom resource without a CRD in the release: the last package that may bring one. */
const struct step *plan_package_of(struct plan *plan, const struct step *step);

/* The Secrets, or else the other steps, for which step_has_certificate() holds. */
const step_list *plan_certificates(struct plan *plan, bool of_secrets);

/* Why a workload is taken for the operator of a custom resource, from the weakest reason. */
enum operator_reason {
	OPERATOR_NOT_FOUND,
	OPERATOR_OF_SOMETHING, /* its name says "operator" */
	OPERATOR_BESIDE_CRD,   /* the release defines the kind; `workload` may yet be NULL */
	OPERATOR_BY_NAME,      /* it is named as k8s/kinds.def says */
};

struct operator_guess {
	const struct step *workload;
	enum operator_reason reason;
};

struct operator_guess plan_operator_of(struct plan *plan, const struct step *step);

/* Its PreSync Jobs, which can only leave that phase together; or NULL. */
const struct remedy_part *plan_pre_sync_jobs(struct plan *plan);

/* The app's own namespace: that of --namespace, or else the only one that is named, or NULL. */
const char *plan_home_namespace(const struct plan *plan);

/* Whether an init container appears to wait until a pod of that Job has succeeded. */
bool plan_counts_pods_of(struct plan *plan, const struct step *job);

/* Whether it is a sign of a running app, or a CRD of a release that has no better one. */
bool plan_is_sign(struct plan *plan, const struct step *step);

/* Whether the probe for a Job can look for that step as such a sign; and for any. */
bool plan_can_see_sign(struct plan *plan, const struct step *job, const struct step *sign);
bool plan_has_sign_for(struct plan *plan, const struct step *job);

/* Pulumi goes by a namespace that is written, whatever the kind. */
enum scope plan_scope_of(struct plan *plan, const struct step *step, bool *is_guess);

/* By step index, the first user that needs each step. */
const struct step **plan_first_users(struct plan *plan, step_filter is_user);

/*
 * Shows `visit` each need of the steps that plan_steps_for() gives, once for each class of user,
 * with the earliest such user. Without `class_of`, all are of one class.
 */
void plan_visit_needs(struct plan *plan, enum finding_id id, step_filter is_user,
		      unsigned (*class_of)(const struct step *user),
		      void (*visit)(struct plan *plan, const struct step *user,
				    const struct step *need));

#endif
