#include "cli/options.h"

#include "base/spelling.h"
#include "report/format.h"

enum flag {
	CONFIG,
	STRIP,
	ANNOTATE,
	ENGINE,
	OPERATION,
	NAMESPACE,
	OUTPUT_FILE,
	OUTPUT_DIR,
	OUTPUT,
	SECOND_RENDER,
	LOG_FILE,
	/* The rest take no value. */
	STREAM,
	ALLOW_EMPTY,
	AS_IS,
	STRICT,
	QUIET,
	DEFAULT_CONFIG,
	VERSION,
	HELP,
	FLAG_COUNT
};

#define FOR(command) (1U << COMMAND_##command)
#define REPORTS (FOR(EXPLAIN) | FOR(CHECK))
#define ANY (~0U)

static const struct flag_type {
	const char *name;
	char letter;
	unsigned commands;
} flags[FLAG_COUNT] = {
	[CONFIG] = { "--config", 'c', ANY },
	[STRIP] = { "--strip", 0, ANY },
	[ANNOTATE] = { "--annotate", 0, ANY },
	[ENGINE] = { "--engine", 0, ~FOR(CMP) },
	[OPERATION] = { "--operation", 0, ANY },
	[NAMESPACE] = { "--namespace", 'n', ~FOR(CMP) },
	[OUTPUT_FILE] = { "--output-file", 0, FOR(REWRITE) },
	[OUTPUT_DIR] = { "--output-dir", 0, FOR(REWRITE) },
	[OUTPUT] = { "--output", 'o', REPORTS },
	[SECOND_RENDER] = { "--second-render", 0, REPORTS },
	[LOG_FILE] = { "--log-file", 0, ANY },
	[STREAM] = { "--stream", 0, FOR(REWRITE) | FOR(POST_RENDER) },
	[ALLOW_EMPTY] = { "--allow-empty", 0, FOR(REWRITE) },
	[AS_IS] = { "--as-is", 0, REPORTS },
	[STRICT] = { "--strict", 0, ANY },
	[QUIET] = { "--quiet", 'q', ANY },
	[DEFAULT_CONFIG] = { "--print-default-config", 0, ANY },
	[VERSION] = { "--version", 0, ANY },
	[HELP] = { "--help", 'h', ANY },
};

/* In the order of enum command, after the rewrite, which has no word. */
static const char *const command_words[] = { "explain", "check", "post-render", "cmp", NULL };
static const char *const formats[] = { "text", "json", "markdown", NULL };

struct parser {
	struct options *options;
	struct failure *failure;
	const char *const *rest;	/* ends with NULL */
	const char *values[FLAG_COUNT]; /* "" for a flag without one */
};

/* Not getopt_long(): it accepts abbreviations, which a new flag would then break. */
static bool find_flag(struct parser *parser, const char *argument, int *flag, const char **attached)
{
	const char *names[FLAG_COUNT + 1] = { 0 };
	struct str name = str_of(argument);

	for (*flag = 0; *flag < FLAG_COUNT; ++*flag) {
		names[*flag] = flags[*flag].name;
		if (argument[1] == flags[*flag].letter && (!argument[2] || *flag < STREAM) &&
		    spelling_find(str_of(argument + 1),
				  (const char *const[]){ "config", "namespace", "output", NULL }) <
			    0) {
			*attached = !argument[2] ? NULL : argument + (argument[2] == '=' ? 3 : 2);
			return true;
		}
	}
	name.len = str_find(name, 0, '=');
	*attached = argument[name.len] ? argument + name.len + 1 : NULL;
	return spelling_choose(name, names, "option", NOWHERE, flag, parser->failure);
}

static bool read_flag(struct parser *parser, const char *argument)
{
	const char *value;
	int flag;

	if (!find_flag(parser, argument, &flag, &value))
		return false;
	if (flag >= STREAM) {
		parser->values[flag] = "";
		return !value ||
		       FAIL(parser->failure, NOWHERE, "%s takes no value", flags[flag].name);
	}
	if (!value && *parser->rest && !str_starts(str_of(*parser->rest), "--"))
		value = *parser->rest++;
	if (!value || !*value)
		return FAIL(parser->failure, NOWHERE, "%s needs a value", flags[flag].name);
	if (flag == STRIP || flag == ANNOTATE)
		VEC_PUSH(&parser->options->shorthands, (struct shorthand){ flag == STRIP, value });
	else if (flag == CONFIG && parser->values[flag])
		return FAIL(parser->failure, NOWHERE,
			    "--config is given twice, and only one is read");
	parser->values[flag] = value;
	return true;
}

static bool read_arguments(struct parser *parser)
{
	struct options *options = parser->options;
	bool past_flags = false;

	while (*parser->rest) {
		const char *argument = *parser->rest++;
		int command = spelling_find(str_of(argument), command_words);

		if (!past_flags && same_text(argument, "--")) {
			past_flags = true;
		} else if (!past_flags && argument[0] == '-' && argument[1]) {
			if (!read_flag(parser, argument))
				return false;
		} else if (!past_flags && command >= 0 && !options->command &&
			   !options->files.len) {
			options->command = (enum command)(command + 1);
		} else {
			VEC_PUSH(&options->files, argument);
		}
	}
	return true;
}

static bool choose(struct parser *parser, enum flag flag, const char *const *words, int *index)
{
	return !parser->values[flag] ||
	       spelling_choose(str_of(parser->values[flag]), words, flags[flag].name + 2, NOWHERE,
			       index, parser->failure);
}

static bool check_command(struct parser *parser)
{
	struct options *options = parser->options;
	const char *word = options->command ? command_words[options->command - 1] : "a rewrite";

	for (int flag = 0; flag < FLAG_COUNT; flag++)
		if (parser->values[flag] && !(flags[flag].commands & 1U << options->command))
			return FAIL(parser->failure, NOWHERE, "%s does not go with %s%s",
				    flags[flag].name, word,
				    flag == OUTPUT && !options->command
					    ? "; did you mean --output-file?"
					    : "");
	if (options->command == COMMAND_CMP) {
		if (options->files.len != 1 || !same_text(options->files.items[0], "generate"))
			return FAIL(parser->failure, NOWHERE,
				    "the plugin's one command is \"cmp generate\"");
		options->files.len = 0;
	}
	return options->command != COMMAND_POST_RENDER || !options->files.len ||
	       FAIL(parser->failure, NOWHERE,
		    "post-render takes no files; give each --post-renderer-args one argument, "
		    "such as --config=FILE");
}

static bool check_combinations(struct parser *parser)
{
	static const enum flag exclusive[][2] = { { OUTPUT_FILE, OUTPUT_DIR },
						  { STREAM, OUTPUT_FILE },
						  { STREAM, OUTPUT_DIR },
						  { AS_IS, ENGINE },
						  { AS_IS, OPERATION } };

	for (size_t i = 0; i < COUNT_OF(exclusive); i++)
		if (parser->values[exclusive[i][0]] && parser->values[exclusive[i][1]])
			return FAIL(parser->failure, NOWHERE, "%s does not go with %s",
				    flags[exclusive[i][0]].name, flags[exclusive[i][1]].name);
	return true;
}

bool options_parse(struct options *options, int argc, const char *const *argv,
		   struct failure *failure)
{
	struct parser parser = { options, failure, argv + (argc > 0), { 0 } };
	const char **values = parser.values;
	int engine = 0, operation = 0, format = 0;

	*options = (struct options){ 0 };
	if (!read_arguments(&parser))
		return false;
	if (values[HELP] || values[VERSION] || values[DEFAULT_CONFIG]) {
		options->command = values[HELP]	     ? COMMAND_HELP
				   : values[VERSION] ? COMMAND_VERSION
						     : COMMAND_DEFAULT_CONFIG;
		return true;
	}
	options->config = values[CONFIG];
	options->engine = values[ENGINE];
	options->namespace = values[NAMESPACE];
	options->output_file = values[OUTPUT_FILE];
	options->output_dir = values[OUTPUT_DIR];
	options->second_render = values[SECOND_RENDER];
	options->log_file = values[LOG_FILE];
	options->streams = values[STREAM];
	options->allows_empty = values[ALLOW_EMPTY];
	options->is_strict = values[STRICT];
	options->is_quiet = values[QUIET];
	options->as_is = values[AS_IS];

	bool ok = check_command(&parser) && check_combinations(&parser) &&
		  choose(&parser, ENGINE, config_engines, &engine) &&
		  choose(&parser, OPERATION, operation_names, &operation) &&
		  choose(&parser, OUTPUT, formats, &format);

	options->operation = (enum operation)operation;
	options->format = (enum format)format;
	return ok;
}

void options_free(struct options *options)
{
	free(options->files.items);
	free(options->shorthands.items);
}
