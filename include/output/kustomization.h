/*
 * A Component in the making, and the pieces of text that its kustomization is written from.
 * For src/output alone. Each function appends to `out`.
 */
#ifndef HOOK2WAVE_OUTPUT_KUSTOMIZATION_H
#define HOOK2WAVE_OUTPUT_KUSTOMIZATION_H

#include "release/reader.h"

#define PATCH_INDENT "      "

/* It borrows the first three, and owns the rest. */
struct component {
	struct release *release;
	const char *const *reasons;
	struct failure *failure;
	struct step_reader reader;
	bool *is_copied;	   /* by step */
	struct table other_groups; /* the kinds and names that a group other than the core has */
	bool has_known_hooks;
	struct buf resources, patches, replacements;
};

/* `more` is further fields, each after a comma. */
void kustomization_add_selector(struct buf *out, const struct step *step,
				void (*add_value)(struct buf *, struct str), const char *more);

/* Its operations follow, each at PATCH_INDENT. */
void kustomization_begin_patch(struct buf *out, const struct step *step, const char *more);

void kustomization_add_merge_patch(struct buf *out, const struct step *step,
				   const char *first_line);

/* A comment that says why the step changes. */
void kustomization_add_reason(struct buf *out, const struct component *component,
			      const struct step *step);

/* Whether a replacement can tell it from every other resource. */
bool kustomization_can_be_source(const struct component *component, const struct step *step);

/* A replacement, and then each of its targets. */
void kustomization_begin_replacement(struct buf *out, const struct step *source,
				     const char *field_path);
void kustomization_add_target(struct buf *out, const struct step *added, const char *field_path);

#endif
