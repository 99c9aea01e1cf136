/*
 * One call of the program: its options and its log, and what every command does with them.
 */
#ifndef HOOK2WAVE_CLI_INVOCATION_H
#define HOOK2WAVE_CLI_INVOCATION_H

#include "app/file.h"
#include "cli/log.h"
#include "run/run.h"

enum status { STATUS_DONE, STATUS_FINDINGS, STATUS_FAILED };

/* Owns all that it holds. A command that fails leaves the cause in `failure`. */
struct invocation {
	struct options options;
	struct log log;
	struct failure failure;
	struct arena arena;
	struct layers layers;
	struct application application; /* of --app, or the one that is edited */
	struct run_settings settings;
	request_list requests;
	struct run run;
};

/* Records why a command fails, and is its status. */
#define FAILED(call, ...) (failure_set(&(call)->failure, NOWHERE, __VA_ARGS__), STATUS_FAILED)

/* Standard streams and signals. */
void invocation_set_up_process(void);

/* Reads the Application and the configs, and turns the options into `settings`. */
bool invocation_prepare(struct invocation *call);

/* The files that those paths stand for, which last as long as the invocation. */
bool invocation_list_files(struct invocation *call, struct texts paths, struct texts *files);

/* Makes the command line's files the one request. */
bool invocation_request_files(struct invocation *call);

/* Plans the requests, or without any the command line's files, into `run`. */
bool invocation_plan(struct invocation *call);

/* Logs a run's findings, and says whether it was refused, and with which status. */
enum status invocation_judge(struct invocation *call, const struct run *run);

/* Judges `run`, and writes it where the options say. */
enum status invocation_write(struct invocation *call);

/* Writes the rest of a page, and frees it. Gives `status`, unless that fails. */
enum status invocation_print(struct invocation *call, struct page *page, enum status status);

void invocation_free(struct invocation *call);

/* These take an invocation that is prepared. */
enum status command_rewrite(struct invocation *call);
enum status command_report(struct invocation *call);
enum status command_each(struct invocation *call);
enum status command_diff(struct invocation *call);
enum status command_audit(struct invocation *call);
enum status command_patches(struct invocation *call);

/* These prepare it themselves. */
enum status command_application(struct invocation *call);
enum status command_cmp(struct invocation *call);

/* `arguments` are Helm's, without its name. It returns Helm's status, if it returns at all. */
int command_helm(struct invocation *call, const char *const *arguments);

#endif
