/*
 * The engines: what each can do, and how it is told where a step is placed.
 */
#ifndef HOOK2WAVE_ENGINES_ENGINES_H
#define HOOK2WAVE_ENGINES_ENGINES_H

#include "plan/engine.h"

extern const struct engine engine_argocd, engine_helm, engine_pulumi, engine_as_is;

/* As-is too, but of sources some of which are rewritten already. */
extern const struct engine engine_after_rewrite;

/* `name` must be one of ENGINE_NAMES. */
const struct engine *engine_named(const char *name);

#endif
