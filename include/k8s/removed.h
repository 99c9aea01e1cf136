/*
 * The API versions that Kubernetes no longer serves.
 */
#ifndef HOOK2WAVE_K8S_REMOVED_H
#define HOOK2WAVE_K8S_REMOVED_H

/* The first version of Kubernetes without it, such as "1.25", which is static; or NULL. */
const char *api_removed_in(const char *api_version, const char *kind);

#endif
