/*
 * Finds the scripts among the data of a ConfigMap or a Secret.
 */
#ifndef HOOK2WAVE_EVIDENCE_SCRIPTS_H
#define HOOK2WAVE_EVIDENCE_SCRIPTS_H

#include "evidence/evidence.h"

void scripts_read(struct yaml node, bool is_secret, struct arena *arena, struct evidence *evidence);
void scripts_read_mentions(struct yaml data, struct arena *arena, struct evidence *evidence);

#endif
