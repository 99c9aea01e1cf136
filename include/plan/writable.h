/*
 * For src/plan alone. Everyone else gets steps as constants, and asks the plan to change them.
 */
#ifndef HOOK2WAVE_PLAN_WRITABLE_H
#define HOOK2WAVE_PLAN_WRITABLE_H

#include "plan/step.h"

static inline struct step *writable(const struct step *step)
{
	return (struct step *)step;
}

#endif
