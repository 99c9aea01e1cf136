/*
 * The arguments of `helm template`, as Argo CD's own Helm support passes them.
 * Whatever comes from the Application is only ever the value of a flag.
 */
#ifndef HOOK2WAVE_CMP_ARGUMENTS_H
#define HOOK2WAVE_CMP_ARGUMENTS_H

#include "cmp/parameters.h"
#include "cmp/repository.h"

/*
 * `argv` ends with NULL. The caller frees its `items`; the texts are in the repository's arena.
 * Inline values are not among them: Helm is told to read those from its standard input.
 */
bool arguments_for_template(const struct parameters *parameters,
			    const struct repository *repository, text_list *argv,
			    struct failure *failure);

/* Borrowed from the parameters or the environment. The namespace may be NULL. */
const char *arguments_namespace(const struct parameters *parameters);
const char *arguments_release_name(const struct parameters *parameters);

/* Substitutes Argo CD's build variables. Any other is refused, rather than dropped. */
bool arguments_substitute_path(const char **path, const char *what, struct arena *arena,
			       struct failure *failure);

#endif
