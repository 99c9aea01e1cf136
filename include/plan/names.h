/*
 * Names for what passes add. They stay the same from run to run, and fit a Job.
 * They are in the plan's arena.
 */
#ifndef HOOK2WAVE_PLAN_NAMES_H
#define HOOK2WAVE_PLAN_NAMES_H

#include "plan/scratch.h"

/* An Indexed Job's pod has the Job's name and "-0" as its host name. */
enum { LONGEST_INDEXED_NAME = 61 };

/* The names that the release uses, whatever the kind. It lasts for the pass. */
struct table *names_taken(struct plan *plan);

/* BASE-SUFFIX, with a hash between the two if that is too long or taken. It is then taken too. */
const char *names_derive(struct plan *plan, struct table *taken, const char *base,
			 const char *suffix);

/* BASE-SUFFIX at any length, for what is not a Job; with a number after it if that is taken. */
const char *names_derive_long(struct plan *plan, const struct table *taken, const char *base,
			      const char *suffix);

/* BASE-HASH, where the hash covers all of `base` and `digest`. Users' Jobs have these names. */
const char *names_with_digest(struct plan *plan, const char *base, uint64_t digest);

/* Whether that has given `name`, from a name that it did not have to cut. */
bool names_has_digest(struct plan *plan, const char *name, uint64_t digest);

void names_give(struct plan *plan, const struct step *step, const char *name);

#endif
