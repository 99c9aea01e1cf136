/*
 * One ApplicationSet, while it is expanded. For src/app/set alone.
 *
 * A generator gives rows, and a row is the map of parameters for one Application. Without
 * goTemplate that map is flat, with keys such as "path.basename".
 */
#ifndef HOOK2WAVE_APP_EXPANSION_H
#define HOOK2WAVE_APP_EXPANSION_H

#include "app/go_template.h"
#include "app/sources.h"

/* All that it makes is in `arena`. */
struct expansion {
	struct surroundings where;
	bool uses_go;
	enum missing_key missing_key;
	const char *listed;	       /* the checkout that the next two are of, or NULL */
	struct value *files, *folders; /* lists of paths from its root */
	bool lacks_clusters;	       /* a generator asked for them, and none is known */
	struct arena *arena;
	struct failure *failure;
};

/* The rows of one entry of spec.generators. `kind` is a member of it, such as "git". */
bool generator_rows(struct expansion *set, const struct value *generator, const struct value *kind,
		    const struct value **rows);

/* Each adds to `rows`, without the generator's `values`. */
bool git_rows(struct expansion *set, const struct value *spec, struct value *rows);
bool cluster_rows(struct expansion *set, const struct value *spec, struct value *rows);

/* Gives a row a parameter, or without goTemplate one for each scalar in it. */
void row_set(const struct expansion *set, struct value *row, const char *key,
	     const struct value *value);

/* A flat map of texts, with keys such as "a.b.0". */
struct value *row_flatten(const struct value *row, struct arena *arena);

/* As Argo CD makes a DNS name of a text. */
const char *row_normalize(const char *name, struct arena *arena);

/* Sets `fits` to whether a label selector takes a map of texts. */
bool selector_test(const struct value *selector, const struct value *labels, bool *fits,
		   struct failure *failure);

/* A tree in which each text and each key is a template, and the row to fill it in with. */
struct filling {
	const struct value *template, *row;
};

typedef VEC(struct filling) fillings;

/* `filled` and `arena` last for the call, unless `keeps` puts them into the expansion's arena. */
struct filled_handler {
	bool (*take)(void *context, size_t index, const struct value *filled, struct arena *arena);
	void *context;
	bool keeps;
	bool are_generators; /* the second of a matrix, whose `values` are filled in again later */
};

bool fill_templates(struct expansion *set, const fillings *all, struct filled_handler handler);

#endif
