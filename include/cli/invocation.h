/*
 * One run: its options, config and log, and what every command does with them.
 */
#ifndef HOOK2WAVE_CLI_INVOCATION_H
#define HOOK2WAVE_CLI_INVOCATION_H

#include "cli/log.h"
#include "release/release.h"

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
	struct release release;
	int input; /* read when there are no files */
	const char *input_name;
};

/* Loads the config, chooses the engine and starts an empty release. */
bool invocation_prepare(struct invocation *run);

bool invocation_read_inputs(struct invocation *run, chunk_handler handle, void *context);

/* Reads one more file into a release other than the run's. */
bool invocation_read_file(struct invocation *run, const char *path, struct release *release);

/* Reads every input into the run's release, and finishes its plan. */
bool invocation_plan(struct invocation *run);

/* Logs a plan's findings, and says whether they stop a rewrite, and with which status. */
enum status invocation_judge(struct invocation *run, struct plan *plan);

void invocation_free(struct invocation *run);

/* The commands. */
enum status run_rewrite(struct invocation *run);
enum status run_stream(struct invocation *run);
enum status run_report(struct invocation *run);
enum status run_cmp(struct invocation *run);

#endif
