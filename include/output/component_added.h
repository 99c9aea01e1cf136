/*
 * The resources that a Component adds to the chart's: copies, and the gates.
 */
#ifndef HOOK2WAVE_OUTPUT_COMPONENT_ADDED_H
#define HOOK2WAVE_OUTPUT_COMPONENT_ADDED_H

#include "output/kustomization.h"
#include "output/to_folder.h"

/* Lists their files, and notes which steps are copied. */
bool component_add_resources(struct component *component, output_files *files);

/* Comes after the patches of the chart's own resources. */
void component_keep_added_with_chart(struct component *component);

#endif
