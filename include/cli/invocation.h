/*
 * One call of the program: its options and its log, and what every command does with them.
 */
#ifndef HOOK2WAVE_CLI_INVOCATION_H
#define HOOK2WAVE_CLI_INVOCATION_H

#include "app/file.h"
#include "audit/queue.h"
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
	struct fleet fleet;		/* of `audit`, or around the app of --repo */
	struct run_settings settings;
	struct workspace workspace; /* open from the first render to the last */
	request_list sources; /* of the Application; without --repo they have only their `opt_in` */
	request_list requests; /* of the files, or of Argo CD's call */
	struct run run;
};

/* Records why a command fails, and is its status. */
#define FAILED(call, ...) (failure_set(&(call)->failure, NOWHERE, __VA_ARGS__), STATUS_FAILED)

/* Standard streams and signals. */
void invocation_set_up_process(void);

/* Reads the Application and the configs, and turns the options into `settings`. */
bool invocation_prepare(struct invocation *call);

/* Sets an audit up for those paths, and runs it once they are in the fleet. */
bool invocation_open_fleet(struct invocation *call, struct texts paths, struct audit *audit);
bool invocation_run_audit(struct invocation *call, struct audit *audit);

/* The paths of `audit`; and its failure if they lead to nothing. */
struct texts invocation_fleet_paths(struct invocation *call);
bool invocation_fail_for_no_app(struct invocation *call);

/* With --repo: the Application of --app, which another app or a set may bring. */
bool invocation_find_app(struct invocation *call);

/* A request for those files, with what the Application asks of hook2wave. */
bool invocation_request(struct invocation *call, struct texts paths, struct request *request);

/* Makes the command line's files the one request. */
bool invocation_request_files(struct invocation *call);

/* Renders are made between these two. */
bool invocation_open_workspace(struct invocation *call);
void invocation_close_workspace(struct invocation *call);

/* Finds the Application's sources, if there is one. With --repo it opens the workspace. */
bool invocation_open_app(struct invocation *call);

/* The first of the Application's sources that opts in, or NULL. */
const struct request *invocation_opted_in(const struct invocation *call);

/* Whether a report judges the app as it is deployed, since no option asks what a rewrite would do.
 */
bool invocation_takes_app_as_deployed(const struct invocation *call);

/* Plans the app of --repo, or else the requests, or else the command line's files, into `run`. */
bool invocation_plan(struct invocation *call);

/* The status of a run's refusal, which becomes the failure. The second logs its findings first. */
enum status invocation_refuse(struct invocation *call, const struct run *run);
enum status invocation_judge(struct invocation *call, const struct run *run);

/* One line, if the output has gates that nobody has asked for. */
void invocation_mention_gates(struct invocation *call);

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
enum status command_review(struct invocation *call); /* `audit --base` */
enum status command_patches(struct invocation *call);

/* These prepare it themselves. */
enum status command_application(struct invocation *call);
enum status command_cmp(struct invocation *call);

/* `arguments` are Helm's, without its name. It returns Helm's status, if it returns at all. */
int command_helm(struct invocation *call, const char *const *arguments);

#endif
