/*
 * The config's layers: the built-in rules, the base, the file, and the command line's rules.
 *
 * They are read once, and serve many runs. An app that opts in derives a config of its own.
 */
#ifndef HOOK2WAVE_RUN_LAYERS_H
#define HOOK2WAVE_RUN_LAYERS_H

#include "config/matcher.h"
#include "render/request.h"

/* A --strip or an --annotate. */
struct shorthand {
	bool (*add)(struct config *config, const char *argument, struct failure *failure);
	const char *argument;
};

typedef VEC(struct shorthand) shorthand_list;

/* Set the first three, which are borrowed, and zero the rest. It must not move. */
struct layers {
	const char *base_path, *path; /* either may be NULL */
	shorthand_list shorthands;
	struct config base, all;
	struct matcher matcher; /* of `all` */
};

bool layers_load(struct layers *layers, const char *namespace, struct failure *failure);

/* The app's file takes the place of `path`. Free `config` whatever the result. */
bool layers_derive(const struct layers *layers, const struct request *request,
		   struct config *config, struct failure *failure);

void layers_free(struct layers *layers);

#endif
