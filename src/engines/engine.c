#include "engines/engine.h"

static const struct engine *const engines[] = { &engine_argocd, &engine_helm, &engine_pulumi };

const struct engine *engine_named(const char *name)
{
	ARRAY_EACH(engine, engines)
		if (same_text((*engine)->name, name))
			return *engine;
	return NULL;
}
