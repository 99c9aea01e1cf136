/*
 * The Helm parameters by which an app opts in to the wrapper, and which Helm never sees.
 */
#ifndef HOOK2WAVE_CMP_OWN_PARAMETERS_H
#define HOOK2WAVE_CMP_OWN_PARAMETERS_H

#include "render/request.h"

enum own_parameter {
	OWN_ENABLED,
	OWN_OPERATION,
	OWN_CONFIG,
	OWN_INLINE_CONFIG,
	OWN_STRICT,
	OWN_IGNORED_KEYS,
	OWN_REQUIRED,
	OWN_PARAMETER_COUNT
};

extern const char *const own_parameter_names[];

/* Zeroed, none is given. The values are borrowed. */
struct own_parameters {
	const char *values[OWN_PARAMETER_COUNT];
};

/* For --help. */
extern const char own_parameters_help[];

/* Whether it is meant as one, if perhaps misspelled. */
bool own_parameters_include(struct str key);

/* `flag` is the one that gives it to Helm, such as --set. `value` still has its backslashes. */
bool own_parameters_take(struct own_parameters *own, struct str flag, struct str key,
			 struct str value, struct arena *arena, struct failure *failure);

/* Sets the request's `opt_in`. `chart` is the chart's path, from the request's folder. */
bool own_parameters_decide(const struct own_parameters *own, const char *chart,
			   struct request *request, struct failure *failure);

#endif
