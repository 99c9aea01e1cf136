#include "cli/options.h"

#include "base/file.h"

#define COMMAND(constant, ...) { __VA_ARGS__ },
#define OPTION(...)
const struct command_type command_types[] = {
#include "cli/options.def"
};
#undef COMMAND
#undef OPTION

#define FOR(command) (1U << COMMAND_##command)
#define ANY_COMMAND (~0U)
#define COMMAND(...)
#define OPTION(constant, ...) { __VA_ARGS__ },
const struct option_type option_types[] = {
#include "cli/options.def"
};

static const enum option exclusive[][2] = {
	{ OPTION_OUTPUT_FILE, OPTION_OUTPUT_DIR },
	{ OPTION_STREAM, OPTION_OUTPUT_FILE },
	{ OPTION_STREAM, OPTION_OUTPUT_DIR },
	{ OPTION_STREAM, OPTION_SECOND_RENDER },
	{ OPTION_AS_IS, OPTION_ENGINE },
	{ OPTION_EACH, OPTION_APP },
	{ OPTION_FOR, OPTION_OUTPUT_DIR },
	{ OPTION_FOR, OPTION_CHECK },
	{ OPTION_EACH, OPTION_SECOND_RENDER },
	{ OPTION_REPO, OPTION_SECOND_RENDER },
	{ OPTION_REPO, OPTION_STREAM },
	{ OPTION_REPO, OPTION_NAMESPACE },
};

struct parser {
	struct options *options;
	struct failure *failure;
	const char *const *rest; /* ends with NULL */
};

/* `-config` is a long option that lacks a dash, not `-c onfig`. */
static bool is_short_form(const char *argument, const struct option_type *type)
{
	return argument[1] == type->letter && (!argument[2] || type->value) &&
	       !same_text(argument + 1, type->name + 2);
}

/* Not getopt_long(): it accepts abbreviations, which a new option would then break. */
static bool find_option(struct parser *parser, const char *argument, int *option,
			const char **attached)
{
	const char *names[OPTION_COUNT + 1] = { 0 };
	struct str name = str_of(argument);

	for (*option = 0; *option < OPTION_COUNT; ++*option) {
		names[*option] = option_types[*option].name;
		if (is_short_form(argument, &option_types[*option])) {
			*attached = argument[2] ? argument + 2 + (argument[2] == '=') : NULL;
			return true;
		}
	}
	name.len = str_find(name, 0, '=');
	*attached = argument[name.len] ? argument + name.len + 1 : NULL;
	return spelling_choose(name, names, "option", NOWHERE, option, parser->failure);
}

static bool read_option(struct parser *parser, const char *argument)
{
	struct options *options = parser->options;
	const char *value;
	int option;

	if (!find_option(parser, argument, &option, &value))
		return false;
	if (!option_types[option].value) {
		options->given[option] = "";
		return !value || FAIL(parser->failure, NOWHERE, "%s takes no value",
				      option_types[option].name);
	}
	if (!value && *parser->rest && !str_starts(str_of(*parser->rest), "--"))
		value = *parser->rest++;
	if (!value || !*value)
		return FAIL(parser->failure, NOWHERE, "%s needs a value",
			    option_types[option].name);
	if (option == OPTION_STRIP || option == OPTION_ANNOTATE)
		VEC_PUSH(&options->shorthands,
			 (struct shorthand){ option == OPTION_STRIP ? config_add_strip
								    : config_add_annotate,
					     value });
	else if (option == OPTION_REPO)
		VEC_PUSH(&options->repositories, value);
	else if (option == OPTION_VALUES)
		VEC_PUSH(&options->values, value);
	else if ((option == OPTION_CONFIG || option == OPTION_BASE_CONFIG) &&
		 options->given[option])
		return FAIL(parser->failure, NOWHERE, "%s is given twice, and only one is read",
			    option_types[option].name);
	options->given[option] = value;
	return true;
}

static bool read_command(struct options *options, const char *argument)
{
	for (enum command command = 1;
	     !options->command && !options->files.len && command < COMMAND_COUNT; command++) {
		if (same_text(argument, command_types[command].word)) {
			options->command = command;
			return true;
		}
	}
	return false;
}

static bool read_arguments(struct parser *parser)
{
	bool past_options = false;

	while (*parser->rest) {
		const char *argument = *parser->rest++;

		if (!past_options && same_text(argument, "--")) {
			past_options = true;
		} else if (!past_options && argument[0] == '-' && argument[1]) {
			if (!read_option(parser, argument))
				return false;
		} else if (past_options || !read_command(parser->options, argument)) {
			VEC_PUSH(&parser->options->files, argument);
		}
	}
	return true;
}

bool options_go_with(enum option option, enum command command)
{
	return option_types[option].commands & 1U << command;
}

static bool check_option(struct options *options, enum option option, struct failure *failure)
{
	const struct option_type *type = &option_types[option];

	if (!options_go_with(option, options->command))
		return FAIL(failure, NOWHERE, "%s does not go with %s%s", type->name,
			    options->command ? command_types[options->command].word : "a rewrite",
			    option == OPTION_OUTPUT && !options->command
				    ? "; did you mean --output-file?"
				    : "");
	ARRAY_EACH(pair, exclusive)
		if ((*pair)[0] == option && options->given[(*pair)[1]])
			return FAIL(failure, NOWHERE, "%s does not go with %s", type->name,
				    option_types[(*pair)[1]].name);
	return !type->choices ||
	       spelling_choose(str_of(options->given[option]), type->choices, type->name + 2,
			       NOWHERE, &options->choice[option], failure);
}

static bool check_app(struct options *options, struct failure *failure)
{
	text_list *files = &options->files;

	if (options->command == COMMAND_APPLICATION && !options->given[OPTION_APP]) {
		if (!files->len)
			return FAIL(failure, NOWHERE,
				    "application needs the Application's file, and then the render "
				    "or --repo DIR");
		options->given[OPTION_APP] = files->items[0];
		memmove(files->items, files->items + 1, --files->len * sizeof(*files->items));
	}
	if (options->values.len && !options->given[OPTION_REPO] &&
	    options->command != COMMAND_AUDIT)
		return FAIL(failure, NOWHERE,
			    "--values needs --app with a chart of Applications, and --repo DIR");
	if (!options->given[OPTION_REPO] || options->command == COMMAND_AUDIT)
		return true;
	if (!options->given[OPTION_APP])
		return FAIL(failure, NOWHERE, "--repo needs --app PATH, the Application to render");
	if (options->command == COMMAND_DIFF)
		return files->len == 1 ||
		       FAIL(failure, NOWHERE, "with --repo, diff takes only OLD, and renders NEW");
	return !files->len || FAIL(failure, NOWHERE,
				   "with --repo the app is rendered, so \"%s\" would not be read",
				   files->items[0]);
}

static bool check_files(struct options *options, struct failure *failure)
{
	if (options->command == COMMAND_HELM)
		return FAIL(failure, NOWHERE,
			    "\"helm\" must come first, and all that follows is Helm's");
	if (options->command == COMMAND_DIFF && !options->given[OPTION_REPO] &&
	    (options->files.len != 2 ||
	     (same_text(options->files.items[0], "-") && same_text(options->files.items[1], "-"))))
		return FAIL(failure, NOWHERE,
			    "diff needs two releases, OLD and NEW, of which one may be \"-\"");
	if (options->given[OPTION_AS_IS] && options->given[OPTION_OPERATION] &&
	    options->command != COMMAND_DIFF)
		return FAIL(failure, NOWHERE, "--as-is does not go with --operation");
	if (options->command == COMMAND_PATCHES && !options->given[OPTION_OUTPUT_DIR] &&
	    !options->given[OPTION_FOR])
		return FAIL(failure, NOWHERE, "patches needs --output-dir DIR, or --for chart");
	if (options->given[OPTION_EACH] && !options->files.len)
		return FAIL(failure, NOWHERE, "--each needs files or folders");
	if (options->format > FORMAT_MARKDOWN && options->command != COMMAND_CHECK)
		return FAIL(failure, NOWHERE, "only check writes %s",
			    options->given[OPTION_OUTPUT]);
	if (options->command == COMMAND_CMP) {
		if (options->files.len != 1 || !same_text(options->files.items[0], "generate"))
			return FAIL(failure, NOWHERE,
				    "the plugin's one command is \"cmp generate\"");
		options->files.len = 0;
	}
	return options->command != COMMAND_POST_RENDER || !options->files.len ||
	       FAIL(failure, NOWHERE,
		    "post-render takes no files; give each --post-renderer-args one argument, such "
		    "as --config=FILE");
}

bool options_parse(struct options *options, int argc, const char *const *argv,
		   struct failure *failure)
{
	const char *const *given = options->given;

	*options = (struct options){ 0 };
	if (!read_arguments(&(struct parser){ options, failure, argv + (argc > 0) }))
		return false;
	if (given[OPTION_HELP] || given[OPTION_VERSION] || given[OPTION_DEFAULT_CONFIG])
		return true;
	for (enum option option = 0; option < OPTION_COUNT; option++)
		if (given[option] && !check_option(options, option, failure))
			return false;
	options->format = (enum format)options->choice[OPTION_OUTPUT];
	return check_app(options, failure) && check_files(options, failure);
}

void options_suggest_command(const struct options *options, struct failure *failure)
{
	const char *path = failure->at.file, *words[COMMAND_COUNT] = { 0 };

	for (enum command command = 1; command < COMMAND_COUNT; command++)
		words[command - 1] = command_types[command].word;
	if (options->command || !options->files.len || path != options->files.items[0] ||
	    strpbrk(path, "./") || file_exists(path))
		return;

	const char *nearest = spelling_nearest(str_of(path), words);

	if (nearest)
		buf_printf(&failure->message, "; did you mean the command \"%s\"?", nearest);
}

void options_free(struct options *options)
{
	free(options->files.items);
	free(options->shorthands.items);
	free(options->repositories.items);
	free(options->values.items);
}
