/*
 * What a chart's templates ask for that `helm template` cannot give them. It is read from their
 * text, so that a chart that asks for nothing costs no more renders.
 */
#ifndef HOOK2WAVE_RENDER_CHART_FACTS_H
#define HOOK2WAVE_RENDER_CHART_FACTS_H

#include "config/config.h"
#include "render/workspace.h"

/* Its texts are in the arena that it was read into. */
struct chart_facts {
	bool names_operation; /* .Release.IsInstall or .Release.IsUpgrade */
	bool names_now;
	struct texts api_versions; /* that it asks the cluster for, but for removed ones */
	struct texts lookups;	   /* the templates that call `lookup` */
};

/* Reads the chart in `folder` with its subcharts, and `values`, which `tpl` may run. */
bool chart_facts_read(const char *folder, struct str values, const struct workspace *workspace,
		      struct arena *arena, struct chart_facts *facts, struct failure *failure);

/* The first template that `text` names and that calls `lookup`, in `arena`; or NULL. */
const char *chart_facts_lookup_in(const struct chart_facts *facts, struct str text,
				  struct arena *arena);

#endif
