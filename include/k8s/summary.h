/*
 * Reads a resource's summary from its document.
 */
#ifndef HOOK2WAVE_K8S_SUMMARY_H
#define HOOK2WAVE_K8S_SUMMARY_H

#include "k8s/resource.h"

struct summary_options {
	struct arena *arena;
	bool wants_mentions;	  /* to find what names a Job that is renamed */
	bool is_for_gates;	  /* to place a gate as its task is, and to name the release */
	bool wants_data_digests;  /* to name a Job after what it mounts */
	struct type_meta implied; /* for a resource that names no kind */
};

/* Summarises `node`, a mapping with a kind. Fails if its metadata is malformed. */
bool resource_read(struct yaml node, const char *template, struct summary_options options,
		   struct resource *resource, struct failure *failure);

#endif
