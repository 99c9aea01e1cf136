/*
 * Reads what an output folder holds already, to tell what a render would take from it or add to it.
 * The folder is only read. What is returned is in the plan's arena.
 */
#ifndef HOOK2WAVE_OUTPUT_FOLDER_CONTENTS_H
#define HOOK2WAVE_OUTPUT_FOLDER_CONTENTS_H

#include "plan/plan.h"

/* Fills in `plan->in_folder`. */
void folder_read_secrets(const char *folder, struct plan *plan);

/* Fails if to remove those files, beside which `kept` stay, would lose data or most of the app. */
bool folder_check_removal(const char *folder, const text_list *names, const text_list *kept,
			  struct plan *plan, struct failure *failure);

#endif
