#include "cli/options.h"

#include "cmp/parameters.h"
#include "cmp/wrapper.h"

#include <ctype.h>

enum { INDENT = 28, WIDTH = 80 };

/* Adds `text` as the right-hand column of the line that starts at `line`. */
static void add_column(struct buf *out, size_t line, struct str text)
{
	bool is_in_the_way = out->len - line >= INDENT;

	for (struct str word; str_split(&text, ' ', &word); is_in_the_way = false) {
		if (is_in_the_way || out->len - line + 1 + word.len > WIDTH) {
			buf_putc(out, '\n');
			line = out->len;
		}
		buf_repeat(out, ' ', out->len - line < INDENT ? INDENT - (out->len - line) : 1);
		buf_add(out, word);
	}
	buf_putc(out, '\n');
}

static void add_option(struct buf *out, const struct option_type *type)
{
	struct buf meaning = { 0 };
	size_t line = out->len;

	if (type->letter)
		buf_printf(out, "  -%c, %s", type->letter, type->name);
	else
		buf_printf(out, "      %s", type->name);
	if (type->value)
		buf_printf(out, " %s", type->value);
	/* The choices come before any remark on them. */
	size_t remark = type->choices ? strcspn(type->meaning, ";") : strlen(type->meaning);

	buf_add(&meaning, (struct str){ type->meaning, remark });
	for (const char *const *choice = type->choices; choice && *choice; choice++)
		buf_join(&meaning, choice == type->choices ? ": " : ", ", str_of(*choice));
	buf_puts(&meaning, type->meaning + remark);
	add_column(out, line, buf_str(&meaning));
	buf_free(&meaning);
}

static void add_options(struct buf *out, enum command command)
{
	buf_puts(out, "\nOptions:\n");
	for (enum option option = 0; option < OPTION_COUNT; option++)
		if (option_types[option].commands & 1U << command)
			add_option(out, &option_types[option]);
	if (command == COMMAND_CMP) {
		buf_puts(out, "\nParameters, from the Application:\n");
		parameters_describe(out);
	}
}

static void add_overview(struct buf *out)
{
	buf_puts(out,
		 "Usage: hook2wave [COMMAND] [OPTIONS] [FILE...]\n\n"
		 "Turns Helm hooks into Argo CD sync waves, and leaves every other byte alone.\n"
		 "Start with `hook2wave audit`. `hook2wave --help FINDING` explains a finding.\n"
		 "A FILE may be a folder. Without one, standard input is read.\n\nCommands, of "
		 "which `hook2wave --help COMMAND` says more:\n");
	for (const struct command_type *type = command_types; type < command_types + COMMAND_COUNT;
	     type++) {
		size_t line = out->len;

		buf_printf(out, "  %s%s%s", type->word, *type->word ? " " : "", type->arguments);
		add_column(out, line, str_of(type->summary));
	}
}

const char *options_usage(enum command command, struct arena *arena)
{
	const struct command_type *type = &command_types[command];
	struct buf text = { 0 }, *out = &text;

	if (command == COMMAND_REWRITE)
		add_overview(out);
	else
		buf_printf(out, "Usage: hook2wave %s %s%s\n\n%c%s.\n", type->word,
			   command == COMMAND_HELM ? "" : "[OPTIONS] ", type->arguments,
			   toupper((unsigned char)*type->summary), type->summary + 1);
	if (command == COMMAND_HELM)
		buf_puts(out, wrapper_help);
	else
		add_options(out, command);
	buf_printf(out, "\nExample:\n  %s\n", type->example);
	if (command == COMMAND_REWRITE)
		buf_printf(out, "  %s\n", command_types[COMMAND_HELM].example);
	buf_puts(out,
		 "\nExit status: 0 done; 1 findings or dangers; 2 the job could not be done.\n");
	return arena_take(arena, out);
}
