/*
 * What is known of the Application that deploys a release. A zeroed setup knows nothing.
 *
 * It owns its two containers, and borrows its texts.
 */
#ifndef HOOK2WAVE_PLAN_SETUP_H
#define HOOK2WAVE_PLAN_SETUP_H

#include "base/table.h"
#include "plan/step.h"

/* One field of an entry of ignoreDifferences. The first two are globs, and NULL fits any. */
struct ignored_field {
	const char *group, *kind, *namespace;
	const char *path; /* see k8s/field_path.h */
	uint32_t next;	  /* with the same name, and a path of the same shape */
};

/* In place of a path, for an entry with managedFieldsManagers. */
#define FIELDS_OF_OTHERS "/~managed"

struct setup {
	const char *name; /* NULL if no Application is known */
	bool applies_on_server, replaces, prunes_last, skips_dry_run, respects_ignored;
	enum answer diffs_on_server; /* by its compare-options */
	VEC(struct ignored_field) ignored;
	struct table first_ignored;
};

/* `name` is "" for any. */
void setup_add_ignored(struct setup *setup, struct ignored_field field, struct str name,
		       const char *path);

/* The widest ignored path that takes in `path`, or NULL. */
const char *setup_ignores(const struct setup *setup, const struct step *step, struct str path);

/* `paths` are one to a line. */
bool setup_ignores_all(const struct setup *setup, const struct step *step, const char *paths);

/* Appends an entry of ignoreDifferences, as JSON. */
void setup_write_entry(struct buf *json, const struct step *step, struct str paths);

bool setup_diffs_on_server(const struct setup *setup, const struct config *config);

void setup_free(struct setup *setup);

#endif
