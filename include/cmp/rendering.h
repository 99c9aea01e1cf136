/*
 * What Helm has rendered for an Application, and how that wants it rewritten.
 *
 * Texts are borrowed from the run's arena or its arguments, and any may be NULL.
 */
#ifndef HOOK2WAVE_CMP_RENDERING_H
#define HOOK2WAVE_CMP_RENDERING_H

#include <stdbool.h>

/* The Application's author is not the admin, so its files must stay inside `root`. */
struct app_config {
	const char *root, *path;
	const char *text, *text_name; /* inline, and laid over the file */
};

struct rendering {
	int fd; /* of Helm's output; the caller closes it */
	struct app_config config;
	const char *namespace, *release;
	int operation; /* 1 + an enum operation, or 0 if it is not given */
	int strict;    /* an enum answer */
	bool allows_empty, is_openshift;
	const char *ignored_keys; /* see release/ignored_keys.h */
};

#endif
