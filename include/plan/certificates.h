/*
 * Pairs a Secret that holds a certificate with the caBundles that trust it.
 */
#ifndef HOOK2WAVE_PLAN_CERTIFICATES_H
#define HOOK2WAVE_PLAN_CERTIFICATES_H

#include "plan/plan.h"

/* The remedy that ignores those fields, and the other half of each pair: half of one breaks TLS. */
struct remedy certificates_ignore_together(struct plan *plan, const struct step *step,
					   const char *pointers);

#endif
