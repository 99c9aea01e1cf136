/*
 * Reads what only some kinds have: definitions, scripts, rights, webhooks and selectors.
 */
#ifndef HOOK2WAVE_K8S_DETAILS_H
#define HOOK2WAVE_K8S_DETAILS_H

#include "k8s/resource.h"

/* Of a caBundle, such as "Cg==". */
enum { LONGEST_PLACEHOLDER = 12 };

/* Static, or in the arena of `options`. */
const struct details *details_read(struct yaml node, struct kind kind,
				   struct summary_options options);

/* The tokens in `struct rights` and `struct webhook`. */
uint64_t rights_key(enum writable kind, uint64_t name);
uint64_t webhook_key(struct str group, struct str plural);

#endif
