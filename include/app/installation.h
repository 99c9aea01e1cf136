/*
 * What is known of Argo CD itself: the keys of argocd-cm and argocd-cmd-params-cm, and its
 * clusters. The config's key `argocd` wins over them.
 */
#ifndef HOOK2WAVE_APP_INSTALLATION_H
#define HOOK2WAVE_APP_INSTALLATION_H

#include "app/spec.h"
#include "render/request.h"

#define LOCAL_CLUSTER "in-cluster"
#define LOCAL_SERVER "https://kubernetes.default.svc"

/* Values by key, and where each was found. */
struct knowledge {
	struct value *values, *origins;
};

/* Set `config`, which is borrowed, and zero the rest. Free `arena`, which holds all else. */
struct installation {
	struct config *config;
	struct knowledge settings, clusters;
	struct arena arena;
};

/* What is kept of such a ConfigMap or Secret, as a map for installation_learn(); or NULL. */
const struct value *installation_settings_in(const struct value *resource, struct arena *arena);
const struct value *installation_cluster_in(const struct value *resource, struct arena *arena);

/*
 * Where two disagree, the one whose `origin` sorts first counts, whichever was found first. Both
 * have to be in the installation's arena. Returns whether any value has changed.
 */
bool installation_learn(struct installation *installation, struct knowledge *knowledge,
			const struct value *entries, const char *origin);

/* "" if it is not set. */
const char *installation_setting(const struct installation *installation, const char *key);

/* What tells an app's cluster from others: its server, or else its name, or else "". */
const char *installation_cluster_of(const struct installation *installation, struct yaml app,
				    struct arena *arena);

/* Adds its settings to an app's, and its tracking to the config. */
bool installation_apply(const struct installation *installation, struct yaml app,
			struct arena *arena, struct app_settings *settings,
			struct failure *failure);

/* The options of `kustomize build`. `version` is that of the source, or "". */
void installation_set_build_options(const struct installation *installation, const char *version,
				    struct request *request);

/* "helm" or "kustomize" if the config says that a plugin only runs that, and else NULL. */
const char *installation_tool_of_plugin(const struct installation *installation, const char *name);

#endif
