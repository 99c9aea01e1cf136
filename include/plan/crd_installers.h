/*
 * Which Job brings the CRD of a kind that the release uses and does not define. This is a guess.
 */
#ifndef HOOK2WAVE_PLAN_CRD_INSTALLERS_H
#define HOOK2WAVE_PLAN_CRD_INSTALLERS_H

#include "plan/scratch.h"

/* The Jobs that may install any CRD, earliest first. The list lasts for the pass. */
const step_list *crd_installers(struct plan *plan);

/* The first of them that is seen to bring this step's kind, or NULL. */
const struct step *crd_installer_of(struct plan *plan, const step_list *installers,
				    const struct step *step);

#endif
