/*
 * The fields that Kubernetes lets no update change.
 */
#ifndef HOOK2WAVE_K8S_IMMUTABLE_H
#define HOOK2WAVE_K8S_IMMUTABLE_H

#include "k8s/kinds.h"
#include "yaml/doc.h"

/* Digests of one resource, to compare it with another version. */
struct fingerprint {
	uint32_t node; /* its index in its document */
	double size;   /* in bytes, if its kind has one that cannot shrink */
	uint64_t whole, data;
	uint64_t fields[MOST_IMMUTABLE];
};

struct fingerprint fingerprint_of(struct yaml node, const struct kind_row *row);

#endif
