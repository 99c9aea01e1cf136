/*
 * What has to hold before a Component is written.
 */
#ifndef HOOK2WAVE_OUTPUT_COMPONENT_CHECKS_H
#define HOOK2WAVE_OUTPUT_COMPONENT_CHECKS_H

#include "release/release.h"

/* The namespace that a patch's target gives for a step, or NULL. It is borrowed from the step. */
const char *component_namespace_of(const struct step *step);

/* Fails on what Kustomize cannot load, or what its patches cannot tell apart. */
bool component_check_loadable(struct release *release, struct failure *failure);

/* Fails if the folder's Component does its work, and one with the kustomization `text` would not.
 */
bool component_check_replacement(const char *folder, struct str text, struct arena *arena,
				 struct failure *failure);

#endif
