/*
 * What a resource's names, images and scripts suggest. None of it is proof.
 *
 * It is static, or in the arena of the resource's summary.
 */
#ifndef HOOK2WAVE_EVIDENCE_EVIDENCE_H
#define HOOK2WAVE_EVIDENCE_EVIDENCE_H

#include "evidence/commands.h"
#include "evidence/data_keys.h"
#include "k8s/summary.h"

typedef SLICE(struct link) host_list;

struct script {
	uint64_t name; /* a token */
	struct commands commands;
	host_list hosts;
};

struct evidence {
	struct commands commands; /* of all its containers; read for Jobs, or on request */
	struct token_set init_tokens, images;
	host_list hosts; /* of a Job, or of a workload's init containers */
	SLICE(struct script) scripts;
	data_keys keys;
	struct token_set crd_groups;  /* of the CRDs whose text a ConfigMap holds */
	struct token_set mentions;    /* on request: names on a ConfigMap's lines about Jobs */
	const char *versioned_claims; /* field paths of labels of claim templates, one to a line */
	const char *versioned_selector; /* the label's key */
	bool waits_for_migrations, init_names_jobs, init_counts_pods;
	bool serves_data; /* a Service on the port of a database or a broker */
	bool serves_database;
	bool has_long_value, looks_generated; /* any key of a Secret */
};

/* Sets the `evidence` of a resource that has been summarised from `node`. */
void evidence_read(struct yaml node, struct summary_options options, struct resource *resource);

#endif
