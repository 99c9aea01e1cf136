/*
 * What is known of the Application that deploys a release. A zeroed settings knows nothing.
 *
 * It owns its two containers, and borrows its texts.
 */
#ifndef HOOK2WAVE_PLAN_APP_SETTINGS_H
#define HOOK2WAVE_PLAN_APP_SETTINGS_H

#include "base/table.h"
#include "plan/step.h"

/* One field of an entry of ignoreDifferences. The first two are globs, and NULL fits any. */
struct ignored_field {
	const char *group, *kind, *namespace;
	const char *path; /* see k8s/field_path.h */
	uint32_t next;	  /* with the same name, and a path of the same shape */
};

/* In place of a path, for an entry with managedFieldsManagers: Kubernetes' own, and any other. */
#define FIELDS_OF_CONTROLLERS "/~controllers"
#define FIELDS_OF_OTHERS "/~managed"

/* Two globs. */
struct kind_pattern {
	const char *group, *kind;
};

typedef SLICE(struct kind_pattern) kind_patterns;

/* What Argo CD's own ConfigMaps say of the app. */
struct installed_settings {
	bool diffs_on_server;		  /* unless the app says */
	kind_patterns excluded, included; /* if any is included, only those are applied */
	kind_patterns with_health_check;
};

struct app_settings {
	const char *name;	  /* NULL if no Application is known */
	const char *sync_options; /* with commas between them, or NULL */
	const char *null_value;	  /* the path of the first null in a valuesObject, or NULL */
	struct position at;
	bool lacks_namespace; /* in its destination */
	bool respects_ignored;
	bool retries;		     /* a sync that has failed */
	enum answer diffs_on_server; /* by its compare-options */
	VEC(struct ignored_field) ignored;
	struct table first_ignored;
	struct installed_settings installed;
};

/* `name` is "" for any. */
void app_settings_add_ignored(struct app_settings *settings, struct ignored_field field,
			      struct str name, const char *path);

/* The widest ignored path that takes in `path`, or NULL. */
const char *app_settings_ignores(const struct app_settings *settings, const struct step *step,
				 struct str path);

/* `paths` are one to a line. */
bool app_settings_ignores_all(const struct app_settings *settings, const struct step *step,
			      const char *paths);

/* Appends an entry of ignoreDifferences, as JSON. */
void app_settings_write_entry(struct buf *json, const struct step *step, struct str paths);

/*
 * Whether a sync applies an option such as "Replace=true" to a step, by its own annotation or by
 * the Application's options.
 */
bool effective_sync_option(const struct step *step, const struct app_settings *app,
			   const char *option);

/* Whether Argo CD leaves that kind alone; and whether a script of the admin's judges its health. */
bool app_settings_excludes(const struct app_settings *settings, const struct step *step);
bool app_settings_checks_health(const struct app_settings *settings, const struct step *step);

bool app_settings_diffs_on_server(const struct app_settings *settings, const struct config *config);

void app_settings_free(struct app_settings *settings);

#endif
