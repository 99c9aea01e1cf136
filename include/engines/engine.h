/*
 * An engine is whoever applies the output. It is a list of the passes that it wants,
 * and the annotations that it understands.
 */
#ifndef HOOK2WAVE_ENGINES_ENGINE_H
#define HOOK2WAVE_ENGINES_ENGINE_H

#include "plan/plan.h"
#include "yaml/change.h"

typedef void (*step_pass)(struct plan *plan, struct step *step);
typedef void (*release_pass)(struct plan *plan);

/* How much of a resource the engine may change. Beyond it, a correction becomes a warning. */
enum reach { REACH_NOTHING, REACH_METADATA, REACH_EVERYTHING };

struct engine {
	const char *name;
	step_pass treat;		    /* gives a classified step its form and moment */
	const release_pass *release_passes; /* in order, ending with NULL */
	const step_pass *step_passes;	    /* after those, ending with NULL */
	/* Says how the annotations express the step. Texts go into `arena`. */
	void (*annotate)(const struct step *step, struct change *annotations, struct arena *arena);
	enum reach reach;
	finding_set demoted; /* to notes, since they do not concern this engine */
	bool keeps_helm_hooks;
	bool orders_everything; /* even Namespaces and CRDs, so it cannot stream */
};

/* `engine_as_is` is Argo CD given the input unchanged, for --as-is. */
extern const struct engine engine_argocd, engine_helm, engine_pulumi, engine_as_is;

/* `name` must be one of config_engines. */
const struct engine *engine_named(const char *name);

#endif
