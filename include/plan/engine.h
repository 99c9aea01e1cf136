/*
 * An engine is whoever applies the output. This is what the plan has to know of one.
 * The engines themselves are in engines/, and are static.
 */
#ifndef HOOK2WAVE_PLAN_ENGINE_H
#define HOOK2WAVE_PLAN_ENGINE_H

#include "plan/step.h"
#include "yaml/change.h"

/* FOR_AS_IS is Argo CD given the input unchanged. */
enum engine_bit { FOR_ARGOCD = 1, FOR_AS_IS = 2, FOR_HELM = 4, FOR_PULUMI = 8 };

/* How much of a resource may change. Beyond it, a correction becomes a warning. */
enum reach { REACH_NOTHING, REACH_METADATA, REACH_EVERYTHING };

/* An engine can make a finding less serious than it is under Argo CD, or more. */
enum severity_override { USUAL_SEVERITY, ONLY_A_NOTE, A_NOTE_IF_NO_HOOK, AN_ERROR };

struct engine {
	const char *name;
	enum engine_bit bit;
	enum reach reach;
	const enum severity_override *overrides; /* by finding, or NULL */
	const char *instead_of_detect;		 /* what happens under it; NULL if detect works */
	const char *harm_of_copies;		 /* of an object that is rendered more than once */
	bool keeps_helm_hooks;
	bool orders_everything; /* even Namespaces and CRDs, so it cannot stream */
	/* Writes a step's placement as annotations. Texts go into `arena`. */
	void (*annotate)(const struct step *step, struct change *annotations, struct arena *arena);
};

#endif
