/*
 * The fields that Kubernetes lets no update change.
 */
#ifndef HOOK2WAVE_K8S_IMMUTABLE_H
#define HOOK2WAVE_K8S_IMMUTABLE_H

#include "k8s/kinds.h"
#include "yaml/doc.h"

enum { MOST_IMMUTABLE = 5 };

/* Digests of one resource, to compare it with another version. */
struct fingerprint {
	uint64_t whole, data;
	uint64_t fields[MOST_IMMUTABLE];
};

struct fingerprint fingerprint_of(struct yaml node, struct kind kind);

/* The static path of the first such field that differs, or NULL. */
const char *fingerprint_refused_field(const struct fingerprint *old, const struct fingerprint *new,
				      struct kind kind);

#endif
