/*
 * Expands an ApplicationSet into its Applications, as Argo CD's controller does.
 */
#ifndef HOOK2WAVE_APP_SET_H
#define HOOK2WAVE_APP_SET_H

#include "app/find.h"
#include "app/sources.h"

/*
 * Hands each Application to `finder`. If the failure is a skip, those of the other generators have
 * been handed on. After any other, Argo CD would make none of them.
 */
bool set_expand(struct yaml set, struct surroundings where, const struct finder *finder,
		struct arena *arena, struct failure *failure);

#endif
