/*
 * The parts that gates.c puts together. All that they return is in the plan's arena or scratch.
 *
 * Under the wrapper, the release's namespace need not be the one that Argo CD applies to. So the
 * gates of Jobs that name a namespace name one too, and the others do not. Each such set has its
 * own account, probe and marker.
 */
#ifndef HOOK2WAVE_PASSES_GATE_SET_H
#define HOOK2WAVE_PASSES_GATE_SET_H

#include "plan/correct.h"

/* What the cluster keeps from sync to sync is named after these. */
struct state_names {
	const char *release;
	const char *job_suffix;	    /* keeps a Job's gate apart from another release's Job */
	const char *marker;	    /* NULL until it is added */
	const char *release_marker; /* one that stands for every chart of the release, or NULL */
};

struct grant {
	const char *namespace; /* NULL for the one that Argo CD applies to */
	const char *rule;      /* of a Role, as YAML */
	bool is_cluster_wide;  /* it goes in a ClusterRole, and the namespace is NULL */
};

struct gate_set {
	step_list *jobs;       /* in the order of the sync */
	const char *namespace; /* NULL if they name none */
	const char *account;   /* also the name of the ConfigMap of defaults */
	const char *user;      /* NULL where the cluster picks one */
	const char *probe, *second_marker;
	VEC(struct grant) *grants;
	struct sync_position start; /* of the probe */
};

/* The shortest name is the likeliest to be there in every version of the chart. */
int by_name_length(const struct step *a, const struct step *b);

struct state_names marker_names(struct plan *plan);
void marker_add(struct plan *plan, struct state_names *names, const struct gate_set *unnamed,
		struct gate_set *named);

/* Lets the set's account use those verbs on one object. */
void rights_grant(struct plan *plan, const struct gate_set *set, const char *namespace,
		  struct kind kind, const char *plural, const char *name, const char *verbs);
void rights_add(struct plan *plan, const struct gate_set *set);

/* Adds the probe, which is scheduled and pulled as the first gate is, and the defaults it sets. */
void probe_add(struct plan *plan, const struct gate_set *set);

/* The lines of a pod's spec, and of its containers, that a gate shares with the probe. */
const char *gate_pod_lines(struct plan *plan, const struct gate_set *set, const struct step *job);
const char *gate_container_lines(struct plan *plan);

/* Whether that pod needs a resource of the release. */
bool gate_pod_has_needs(struct plan *plan, const struct gate_set *set, const struct step *job);

#endif
