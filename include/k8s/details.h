/*
 * Reads what only some kinds have: definitions, rights, webhooks and selectors.
 */
#ifndef HOOK2WAVE_K8S_DETAILS_H
#define HOOK2WAVE_K8S_DETAILS_H

#include "k8s/summary.h"

/* Static, or in the arena of `options`. */
const struct details *details_read(struct yaml node, const struct kind_row *row,
				   struct summary_options options);

/* A token in `struct rights`. */
uint64_t rights_token(enum writable kind, uint64_t name);

/* Whether it is too short to be a certificate, so that something else must fill it in. */
bool ca_bundle_is_placeholder(struct yaml ca_bundle);

/* Appends the field path of an item of `webhooks`. */
void webhook_add_path(struct buf *path, struct yaml webhook, size_t index);

#endif
