/*
 * The arguments of `helm template`, as Argo CD's own Helm support passes them.
 * Whatever comes from the Application is only ever the value of a flag.
 */
#ifndef HOOK2WAVE_RENDER_ARGUMENTS_H
#define HOOK2WAVE_RENDER_ARGUMENTS_H

#include "render/request.h"

/*
 * Makes it a REQUEST_CHART, from its repository and its chart's settings. Inline values are not
 * among the arguments: Helm is told to read those from its standard input.
 */
bool arguments_for_template(struct request *request, struct failure *failure);

/* The source's own, or else the cluster's. The first may be NULL. */
const char *arguments_kube_version(const struct request *request);
struct texts arguments_api_versions(const struct request *request);

/* Substitutes Argo CD's build variables. Any other counts as empty, as the sidecar's own must. */
const char *arguments_substitute(const struct request *request, const char *text);

/* The same for a path, which may start with another source's $NAME. The plugin refuses any other
 * variable there. */
bool arguments_substitute_path(const struct request *request, const char **path, const char *what,
			       struct failure *failure);

#endif
