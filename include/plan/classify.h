/*
 * What a resource is to Helm and to Argo CD, by its annotations alone.
 */
#ifndef HOOK2WAVE_PLAN_CLASSIFY_H
#define HOOK2WAVE_PLAN_CLASSIFY_H

#include "plan/step.h"

struct hook classify_hook(const struct resource *resource);

/* Where Argo CD puts it if nothing is changed. */
void classify_place_as_is(const struct step *step);

/* Whether it is a hook that has to last, as hook2wave writes one for Helm and Argo CD alike. */
bool classify_is_mirrored(const struct step *step);

/* Reads a weight or a wave, within LARGEST_WEIGHT. False, and 0, if it is no whole number. */
bool classify_weight(const char *text, int64_t *weight);

#endif
