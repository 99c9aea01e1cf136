/*
 * One run: its options, config and log, and what every command does with them.
 */
#ifndef HOOK2WAVE_CLI_INVOCATION_H
#define HOOK2WAVE_CLI_INVOCATION_H

#include "cli/log.h"
#include "cmp/rendering.h"
#include "release/application.h"

enum status { STATUS_DONE, STATUS_FINDINGS, STATUS_FAILED };

/* Owns all that it holds. A command that fails leaves the cause in `failure`. */
struct invocation {
	struct options options;
	struct log log;
	struct failure failure;
	struct arena arena;
	struct config config;
	struct matcher matcher;
	struct plan_options planning;
	struct release release, second_render, install_render;
	struct application application; /* of --app, or the one that is edited */
	const struct setup *setup;	/* borrowed; NULL if no Application is known */
	bool is_openshift;		/* by the cluster's API versions */
	int input;			/* read when there are no files */
	const char *input_name;
	bool has_misnamed_config;
	bool joins_inputs;     /* several files are read */
	struct app_config app; /* under Argo CD */
};

/* Standard streams and signals. */
void invocation_set_up_process(void);

/* Each layer, from the built-in rules to the command line's. */
bool invocation_load_config(struct invocation *run);

/* Takes what an Application says of its render, and then prepares. */
bool invocation_prepare_for_app(struct invocation *run, const struct rendering *rendering);

/* Loads the config, chooses the engine and starts an empty release. */
bool invocation_prepare(struct invocation *run);

bool invocation_read_inputs(struct invocation *run, chunk_handler handle, void *context);

/* Reads one more file into a release other than the run's. */
bool invocation_read_file(struct invocation *run, const char *path, struct release *release);

/* Reads an Application, whose names count where the options give none. */
bool invocation_read_application(struct invocation *run, const char *path);

/* Reads every input into the run's release, and finishes its plan. */
bool invocation_plan(struct invocation *run);

/* Logs a plan's findings, and says whether they stop a rewrite, and with which status. */
enum status invocation_judge(struct invocation *run, struct plan *plan);

/* Adds what --second-render shows to the plan's findings, if that is given. */
bool invocation_compare_renders(struct invocation *run);

/* For a rewrite that has no resources to write. */
bool invocation_accepts_empty(struct invocation *run);

/* Writes a rewritten release where the options say. */
bool invocation_write(struct invocation *run, struct release *release);

/* Writes the rest of a page, and frees it. */
bool invocation_print(struct invocation *run, struct page *page);

/* Adds a part of what was written to `sections`, whose descriptor is that of a temporary file. */
bool invocation_copy_section(struct invocation *run, const struct page *sections, uint64_t start,
			     uint64_t end, struct page *page);

void invocation_free(struct invocation *run);

/* The commands. */
enum status run_rewrite(struct invocation *run);
enum status run_planned_rewrite(struct invocation *run);
enum status run_stream(struct invocation *run);
enum status run_report(struct invocation *run);
enum status run_each(struct invocation *run);
enum status run_diff(struct invocation *run);
enum status run_audit(struct invocation *run);
enum status run_patches(struct invocation *run);
enum status run_cmp(struct invocation *run);
enum status run_application(struct invocation *run);

/* `arguments` are Helm's, without its name. It returns Helm's status, if it returns at all. */
int run_helm(struct invocation *run, const char *const *arguments);

#endif
