/*
 * Where warnings and errors go: standard error, --log-file, and under Helm 4,
 * which discards a plugin's standard error, the terminal or else a log of its own.
 */
#ifndef HOOK2WAVE_CLI_LOG_H
#define HOOK2WAVE_CLI_LOG_H

#include "cli/options.h"

/* Owns its descriptors, which are -1 when unused. */
struct log {
	int file, for_helm;
	const char *app; /* borrowed; under Argo CD, it starts each line of the file */
	bool is_quiet, is_under_helm;
};

/* The log is usable even if this fails. */
bool log_open(struct log *log, const struct options *options, struct failure *failure);

/* The warnings and errors of a plan. */
void log_findings(struct log *log, const struct plan *plan);

/* The same for --log-file alone, when the report on standard output has them. */
void log_findings_to_file(struct log *log, const struct plan *plan);

void log_failure(struct log *log, const struct failure *failure);

/* One line that is no warning. --quiet hides it. */
void log_note(struct log *log, const char *text);

void log_close(struct log *log);

/* A page for `fd`, as wide as its terminal, with colour if it is one and NO_COLOR is not set. */
struct page page_for(int fd);

/* The same, but in a log each message is one line, for grep and for Argo CD to show. */
struct page page_for_messages(int fd);

#endif
