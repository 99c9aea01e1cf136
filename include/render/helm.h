/*
 * Finds and runs the real Helm: $HOOK2WAVE_HELM, or else the first on PATH that is not hook2wave.
 *
 * Each `argv` starts with "helm" and ends with NULL.
 */
#ifndef HOOK2WAVE_RENDER_HELM_H
#define HOOK2WAVE_RENDER_HELM_H

#include "render/child.h"

/* Whether the next argument is the value of that flag. */
bool helm_flag_takes_value(const char *flag);

/* Whether what a hook2wave took for Helm has called hook2wave again. `arguments` lack "helm". */
bool helm_call_has_come_back(const char *const *arguments);

/* As child_run(). */
bool helm_run(struct child helm, int *output, struct failure *failure);

/* Returns only if it fails. */
void helm_replace_process(const char *const *argv, struct failure *failure);

#endif
