/*
 * Helm's and Argo CD's words for hooks, and how each of them reads those words.
 */
#ifndef HOOK2WAVE_K8S_HOOKS_H
#define HOOK2WAVE_K8S_HOOKS_H

#include "base/buf.h"

#define HELM_HOOK "helm.sh/hook"
#define HELM_HOOK_WEIGHT HELM_HOOK "-weight"
#define HELM_DELETE_POLICY HELM_HOOK "-delete-policy"
#define HELM_FILENAME "postrenderer.helm.sh/postrender-filename"
#define ARGO_PREFIX "argocd.argoproj.io/"
#define ARGO_HOOK ARGO_PREFIX "hook"
#define ARGO_DELETE_POLICY ARGO_PREFIX "hook-delete-policy"
#define ARGO_WAVE ARGO_PREFIX "sync-wave"
#define ARGO_SYNC_OPTIONS ARGO_PREFIX "sync-options"
#define ARGO_COMPARE_OPTIONS ARGO_PREFIX "compare-options"
/* On what hook2wave itself adds to a release: "marker", "done" or "gate". */
#define OWN_ROLE "hook2wave/role"
/* On a held Job: "install" or "upgrade". */
#define HASHED "hook2wave/hashed"
#define HELD_FOR "hook2wave/held-for"
/* Follows the release's name in that of a marker. */
#define MARKER_SUFFIX "hook2wave-installed"
#define DEPENDS_ON "config.kubernetes.io/depends-on"

/* Leaves room to add an offset a hundred times as large within 64 bits. */
#define LARGEST_WEIGHT INT64_C(1000000000000000)

enum event {
	PRE_INSTALL = 1 << 0,
	POST_INSTALL = 1 << 1,
	PRE_UPGRADE = 1 << 2,
	POST_UPGRADE = 1 << 3,
	PRE_DELETE = 1 << 4,
	POST_DELETE = 1 << 5,
	ROLLBACK = 1 << 6,
	TEST = 1 << 7,
	ARGO_PRE_SYNC = 1 << 8,
	ARGO_SYNC = 1 << 9,
	ARGO_POST_SYNC = 1 << 10,
	ARGO_PRE_DELETE = 1 << 11,
	ARGO_POST_DELETE = 1 << 12,
	ARGO_NO_SYNC = 1 << 13, /* SyncFail and Skip */
	UNKNOWN_EVENT = 1 << 14,

	ON_INSTALL = PRE_INSTALL | POST_INSTALL,
	ON_UPGRADE = PRE_UPGRADE | POST_UPGRADE,
	PRE_EVENTS = PRE_INSTALL | PRE_UPGRADE,
	POST_EVENTS = POST_INSTALL | POST_UPGRADE,
	HELM_SYNC_EVENTS = ON_INSTALL | ON_UPGRADE,
	DELETE_EVENTS = PRE_DELETE | POST_DELETE,
};

enum policy { BEFORE_CREATION = 1, ON_SUCCESS = 2, ON_FAILURE = 4 };

enum phase { PHASE_PRE = -1, PHASE_SYNC, PHASE_POST, PHASE_NEVER };

struct hook_keyword {
	const char *name;
	unsigned bit;
};

/* Each list ends with a NULL name. */
extern const struct hook_keyword helm_events[], argo_events[], helm_policies[], argo_policies[];

/* The bits of a comma-separated list, with UNKNOWN_EVENT for any other word. NULL gives 0. */
unsigned keywords_read(const struct hook_keyword *keywords, const char *list, bool ignore_case);

/* Appends the words for `bits`, separated by commas. */
void keywords_write(struct buf *out, const struct hook_keyword *keywords, unsigned bits);

/* When Argo CD first applies a resource with these two annotations, each NULL if absent. */
enum phase argo_phase(const char *helm_hook, const char *argo_hook);

/* Whether Argo CD takes such a resource for a hook. */
bool argo_is_hook(const char *helm_hook, const char *argo_hook);

/* Whether it is a hook that no install, upgrade or sync is meant to run. */
bool hook_is_idle(const char *helm_hook, const char *argo_hook);

/* Whether a sync-options or compare-options list, which may be NULL, holds `option`. */
bool options_have(const char *list, const char *option);

/* Adds the options of `added` to `list`, each replacing one of the same name. */
void options_merge(struct buf *list, const char *added);

#endif
