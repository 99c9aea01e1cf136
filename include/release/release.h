/*
 * A release as it was read: the plan of its resources, and its text in a spool.
 * It owns both. Only one document is ever parsed at a time.
 */
#ifndef HOOK2WAVE_RELEASE_RELEASE_H
#define HOOK2WAVE_RELEASE_RELEASE_H

#include "k8s/manifest.h"
#include "plan/plan.h"
#include "release/spool.h"
#include "yaml/excerpt.h"
#include "yaml/split.h"

struct document {
	uint64_t offset; /* of its marker in the spool, which its body follows */
	uint64_t patch_offset;
	uint32_t marker_len, body_len, patch_len;
	struct excerpt
		part; /* of the body: its metadata, and once patched what the patch replaces */
	uint32_t first_step, step_count;
	struct position at;
	enum manifest_type type;
	bool is_blank;	 /* only comments and white space, perhaps of several documents */
	bool is_skimmed; /* a CRD whose schema was not parsed: see yaml/skim.c */
	bool starts_input, is_patched, is_dropped;
};

struct release {
	struct plan plan;
	struct spool spool;
	struct yaml_parser parser;
	VEC(struct document) documents;
	size_t counted;	       /* towards the limit on documents */
	bool joins_inputs;     /* several files or renders were read */
	bool is_resource_list; /* a KRM function's input, which must come out as one document */
	text_list results;     /* for that: JSON objects, in the plan's arena */
};

void release_init(struct release *release, struct plan_options options);

/* Adds the resources of a parsed document to the plan, without keeping its text. */
bool release_summarise(struct release *release, struct yaml_doc *doc, struct manifest *manifest,
		       struct failure *failure);

/*
 * The handler that spools a chunk for a release, which is its context. Parsing comes
 * later, so that an input with too many documents is refused at once.
 */
bool release_add_chunk(void *context, const struct chunk *chunk, struct failure *failure);

/* Parses each spooled document, and adds its resources to the plan. */
bool release_read(struct release *release, struct failure *failure);

/* The same for one document that the caller has parsed. */
bool release_read_document(struct release *release, struct document *document, struct yaml_doc *doc,
			   struct failure *failure);

/*
 * Parses a part of a document's body. `doc` borrows from `text` or from the spool, and so
 * lasts until either grows. Free it whatever the result.
 */
bool release_parse(struct release *release, const struct document *document, struct excerpt part,
		   struct buf *text, struct yaml_doc *doc, struct failure *failure);

/* The document that holds a step of the input. */
const struct document *release_document_of(const struct release *release, const struct step *step);

void release_free(struct release *release);

#endif
