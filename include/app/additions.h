/*
 * Adds to an Application what its release needs, and says what was done.
 */
#ifndef HOOK2WAVE_APP_ADDITIONS_H
#define HOOK2WAVE_APP_ADDITIONS_H

#include "app/file.h"
#include "render/request.h"

enum addition_state {
	ADDITION_MADE,
	ADDITION_LEFT_ALONE, /* to add it could do harm */
	ADDITION_TO_MEND,    /* a warning: the user has to edit the Application */
};

/* Its texts last as long as the plan and the Application. */
struct addition {
	enum addition_state state;
	const char *text;
	const struct finding *cause; /* or NULL */
};

/* The caller frees `items`. */
typedef VEC(struct addition) additions;

/* Lists one, whose text is made as by printf(). */
#define ADDITION(list, arena, state, ...)                                                          \
	VEC_PUSH(list, (struct addition){ state, .text = arena_printf(arena, __VA_ARGS__) })

/* What a release needs of its Application. All is borrowed. */
struct needs {
	const struct plan *rewritten;
	const struct plan *alone; /* if Argo CD gets the release as it is; or NULL */
	const request_list *sources;
};

/* Adds what is missing to the Application's change, and lists it. */
additions application_merge(struct application *app, struct needs needs);

#endif
