/*
 * Finds the scripts among the data of a ConfigMap or a Secret.
 */
#ifndef HOOK2WAVE_EVIDENCE_SCRIPTS_H
#define HOOK2WAVE_EVIDENCE_SCRIPTS_H

#include "evidence/evidence.h"

void scripts_read(struct yaml node, bool is_secret, struct arena *arena, struct evidence *evidence);
void scripts_read_mentions(struct yaml data, struct arena *arena, struct evidence *evidence);

/* The groups of the CRDs that are written out in a ConfigMap's data. */
struct token_set scripts_read_crd_groups(struct yaml data, struct arena *arena);

#endif
