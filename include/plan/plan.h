/*
 * The plan: for each resource what it becomes, when it is applied, and why.
 *
 * It is data and touches no bytes. Rewriting, `explain` and `check` all read it.
 * The plan owns its steps and findings. Summaries and treatments are borrowed,
 * usually from the plan's own arena.
 */
#ifndef HOOK2WAVE_PLAN_PLAN_H
#define HOOK2WAVE_PLAN_PLAN_H

#include "config/matcher.h"
#include "k8s/hooks.h"

/* What a resource is in the input. */
enum role {
	ROLE_ORDINARY,
	ROLE_TASK,
	ROLE_HELPER,
	ROLE_LASTING,
	ROLE_ARGO_HOOK,
	ROLE_IDLE, /* a hook that no sync runs */
};

/* What becomes of its hook annotations. */
enum output_mode { OUTPUT_AS_IS, OUTPUT_SYNC_HOOK, OUTPUT_ORDINARY, OUTPUT_DROPPED };

enum operation { OPERATION_ANY, OPERATION_INSTALL, OPERATION_UPGRADE };

struct sync_position {
	enum phase phase;
	int64_t wave;
};

struct step {
	const struct resource *resource;
	const struct matched_rules *rules;
	const struct rule *placed_by; /* the rule that fixed its moment, or NULL */
	const char *new_name;	      /* or NULL */
	const char *depends_on;	      /* references to add, or NULL */
	struct sync_position moment;
	int64_t weight; /* or the existing wave that stands in for it */
	uint32_t index;
	unsigned events : 16; /* Helm's that count under the operation, and Argo CD's own */
	unsigned policies : 3;
	enum role role;
	enum output_mode form;
	int side : 2;		  /* -1 before the ordinary resources, 1 after them, 0 among them */
	bool is_hook : 1;	  /* to Argo CD, in the output */
	bool is_fixed : 1;	  /* no correction may move it */
	bool stands_for_hook : 1; /* a Helm hook, or the twin that one was merged into */
	bool writes_wave : 1;
	bool drops_ttl : 1;
	bool drops_namespace : 1;
	bool quotes_annotations : 1;
	bool protects_backups : 1;
	bool applies_server_side : 1;
	bool skips_dry_run : 1;
};

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

struct finding {
	enum finding_id id;
	enum severity severity;
	bool is_corrected;
	const struct step *step, *other; /* either may be NULL */
	const struct rule *rule;	 /* the cause, or NULL */
	/* Static. {other}, {detail} and {wave} are filled in when it is shown. */
	const char *text;
	const char *detail;
	const char *fields; /* for ignoreDifferences: JSON pointers, one to a line */
	int64_t wave;
	struct position at;	  /* the step's, if left out */
	bool is_missed_by_stream; /* a correction that --stream could not make */
};

/* A correction that was made, and that asks nothing of the user. */
static inline bool finding_is_settled(const struct finding *finding)
{
	return finding->is_corrected && finding->severity == SEVERITY_NOTE;
}

struct plan_options {
	const struct config *config;
	const struct engine *engine;
	enum operation operation;
	const char *namespace; /* or NULL */
};

typedef VEC(struct step *) step_list;

struct plan {
	struct plan_options options;
	struct arena arena;
	step_list steps; /* in the order of the input */
	VEC(struct finding) findings;
	int64_t offset;	     /* between the groups of waves */
	struct graph *graph; /* built on first use */
};

enum { DEFAULT_OFFSET = 1000 };

void plan_init(struct plan *plan, struct plan_options options);

/* Adds a step, and decides all that the resource alone decides. */
struct step *plan_add(struct plan *plan, const struct resource *resource,
		      const struct matched_rules *rules);

/* Makes the whole-release corrections. `--stream` leaves this out. */
void plan_correct_release(struct plan *plan);

/* Makes the corrections and findings that depend on each step's final form. */
void plan_finish(struct plan *plan);

/* Records a finding, unless the config ignores it for its step or the other. */
void plan_report(struct plan *plan, struct finding finding);

/* Puts the findings in the order of the input. */
void plan_sort_findings(struct plan *plan);

size_t plan_count_findings(const struct plan *plan, enum severity severity);

void plan_free(struct plan *plan);

#endif
