/*
 * The command line, by the table in cli/options.def. Its texts are borrowed from argv.
 */
#ifndef HOOK2WAVE_CLI_OPTIONS_H
#define HOOK2WAVE_CLI_OPTIONS_H

#include "report/report.h"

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

/* A --strip or an --annotate. */
struct shorthand {
	enum option option;
	const char *argument;
};

/* Owns its vectors. */
struct options {
	enum command command;
	text_list files;
	VEC(struct shorthand) shorthands;
	text_list repositories;
	const char *given[OPTION_COUNT]; /* NULL if it is not, and "" for a flag */
	int choice[OPTION_COUNT];	 /* the index among its choices, or 0 */
};

/* Call options_free() whatever the result. `command` is set as far as it could be read. */
bool options_parse(struct options *options, int argc, const char *const *argv,
		   struct failure *failure);

void options_free(struct options *options);

bool options_go_with(enum option option, enum command command);

/* The text is in `arena`. */
const char *options_usage(enum command command, struct arena *arena);

/* Adds to the failure to open `path`, if that may be a misspelled command. */
void options_suggest_command(const struct options *options, const char *path,
			     struct failure *failure);

#endif
