/*
 * Helm and Kustomize write into an app's folder, and a checkout is never written to. So they get a
 * copy of it that has only what that app refers to. No link in the copy leads out of it.
 */
#ifndef HOOK2WAVE_RENDER_PARTIAL_COPY_H
#define HOOK2WAVE_RENDER_PARTIAL_COPY_H

#include "base/table.h"
#include "render/repository.h"
#include "yaml/value.h"

/* Set the first two, which are borrowed, and zero the rest. Free `done`. */
struct partial_copy {
	const struct repository *repository;
	const char *root;    /* a folder that takes the place of the repository's */
	const char *outside; /* a file that is referred to but is not in the checkout, or NULL */
	text_list *listed;   /* if `root` is NULL, nothing is copied, and this gets the files */
	struct table done;
};

/* Where the app's folder is in the copy. */
const char *partial_copy_folder(const struct repository *repository, const char *root);

/* The whole chart, and its file:// dependencies. */
bool partial_copy_chart(struct partial_copy *copy, struct failure *failure);

/* The kustomization, and what it or `settings` names. */
bool partial_copy_kustomization(struct partial_copy *copy, const struct value *settings,
				struct failure *failure);

/* The name of a folder's kustomization, or NULL. */
const char *kustomization_in(const char *folder, struct arena *arena);

#endif
