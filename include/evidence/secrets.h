/*
 * Judges a Secret's values without keeping them.
 */
#ifndef HOOK2WAVE_EVIDENCE_SECRETS_H
#define HOOK2WAVE_EVIDENCE_SECRETS_H

#include "evidence/evidence.h"

/* Sets the flags about its values. */
void secret_read(struct yaml node, struct evidence *evidence);

#endif
