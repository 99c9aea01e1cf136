/*
 * Looks a word up among the valid ones, and suggests the nearest when it is not.
 * Lists of valid words end with NULL.
 */
#ifndef HOOK2WAVE_BASE_SPELLING_H
#define HOOK2WAVE_BASE_SPELLING_H

#include "base/failure.h"

#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The index of `word`, or -1. */
int spelling_find(struct str word, const char *const *valid);

/* Finds `word`, or fails with 'unknown `what` "word"; did you mean ...'. */
bool spelling_choose(struct str word, const char *const *valid, const char *what,
		     struct position at, int *index, struct failure *failure);

/* NULL if none is near enough to be meant. */
const char *spelling_nearest(struct str word, const char *const *valid);

#endif
