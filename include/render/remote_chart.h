/*
 * Fetches charts, with the credentials of the repositories that the user has added to Helm.
 */
#ifndef HOOK2WAVE_RENDER_REMOTE_CHART_H
#define HOOK2WAVE_RENDER_REMOTE_CHART_H

#include "render/workspace.h"
#include "yaml/value.h"

bool is_http_url(const char *url);

/* The entries of the user's repositories.yaml, or NULL. */
const struct value *added_repositories(struct arena *arena);

/* The one that `source` stands for, which is a URL, @NAME or alias:NAME; or NULL. */
const struct value *added_repository(const struct value *added, const char *source,
				     struct arena *arena);

/* `name` is NULL if the URL is the chart's own. */
struct chart_address {
	const char *url, *name, *version;
};

/* Each is fetched once for all workers. */
bool remote_chart_fetch(const struct workspace *workspace, struct chart_address address,
			struct arena *arena, const char **folder, struct failure *failure);

#endif
