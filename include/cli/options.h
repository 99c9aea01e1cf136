/*
 * The command line, by the table in cli/options.def. Its texts are borrowed from argv.
 */
#ifndef HOOK2WAVE_CLI_OPTIONS_H
#define HOOK2WAVE_CLI_OPTIONS_H

#include "report/report.h"
#include "run/run.h"

#define COMMAND(constant, ...) COMMAND_##constant,
#define OPTION(...)
enum command {
#include "cli/options.def"
	COMMAND_COUNT
};
#undef COMMAND
#undef OPTION

#define COMMAND(...)
#define OPTION(constant, ...) OPTION_##constant,
enum option {
#include "cli/options.def"
	OPTION_COUNT
};
#undef COMMAND
#undef OPTION

extern const struct command_type {
	enum purpose purpose;
	const char *word, *arguments, *summary, *example;
} command_types[];

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order of the table's columns */
extern const struct option_type {
	const char *name;
	char letter;
	const char *value; /* its placeholder, or NULL for a flag */
	const char *const *choices;
	unsigned commands; /* one bit for each */
	const char *meaning;
} option_types[];

/* Owns its vectors. */
struct options {
	enum command command;
	enum format format;
	text_list files;
	shorthand_list shorthands;
	text_list repositories, values;
	const char *given[OPTION_COUNT]; /* NULL if it is not, and "" for a flag */
	int choice[OPTION_COUNT];	 /* the index among its choices, or 0 */
};

/* Call options_free() whatever the result. `command` is set as far as it could be read. */
bool options_parse(struct options *options, int argc, const char *const *argv,
		   struct failure *failure);

void options_free(struct options *options);

bool options_go_with(enum option option, enum command command);

/* Adds the text of --help. */
void options_usage(struct page *page, enum command command);

/* For `--help FINDING`, as plain text. */
void options_explain_finding(struct page *page, enum finding_id id);

/* Adds to a failure, if that is about a missing file which may be a misspelled command. */
void options_suggest_command(const struct options *options, struct failure *failure);

#endif
