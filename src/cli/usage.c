#include "cli/options.h"

enum { INDENT = 28, WIDTH = 80 };

static const char examples[] =
	"\nExamples:\n"
	"  helm template shop ./chart | hook2wave > shop.yaml\n"
	"  helm template shop ./chart | hook2wave explain\n"
	"  hook2wave --output-dir rendered/shop shop.yaml\n"
	"  hook2wave --annotate Cluster:argocd.argoproj.io/sync-options=Prune=false db.yaml\n"
	"  hook2wave check --as-is shop.yaml\n"
	"\nExit status: 0 done; 1 findings (check, --strict); 2 the job could not be done.\n";

/* Adds `text` as the right-hand column of the line that starts at `line`. */
static void add_column(struct buf *out, size_t line, struct str text)
{
	for (struct str word; str_split(&text, ' ', &word);) {
		if (out->len - line + 1 + word.len > WIDTH) {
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
		buf_printf(out, "  -%c, %s %s", type->letter, type->name, str_of(type->value).ptr);
	else
		buf_printf(out, "      %s %s", type->name, str_of(type->value).ptr);
	buf_puts(&meaning, type->meaning);
	for (const char *const *choice = type->choices; choice && *choice; choice++)
		buf_join(&meaning, choice == type->choices ? ": " : ", ", str_of(*choice));
	add_column(out, line, buf_str(&meaning));
	buf_free(&meaning);
}

const char *options_usage(struct arena *arena)
{
	struct buf text = { 0 }, *out = &text;
	buf_puts(out,
		 "Usage: hook2wave [COMMAND] [OPTIONS] [FILE...]\n\n"
		 "Turns Helm hooks into Argo CD sync waves, and leaves every other byte alone.\n"
		 "Reads standard input if there is no FILE.\n\nCommands:\n");
	for (const struct command_type *type = command_types; type < command_types + COMMAND_COUNT;
	     type++) {
		size_t line = out->len;

		buf_printf(out, "  %s%s%s", type->word, *type->word ? " " : "", type->arguments);
		add_column(out, line, str_of(type->summary));
	}
	buf_puts(out, "\nOptions:\n");
	for (enum option option = 0; option < OPTION_COUNT; option++)
		add_option(out, &option_types[option]);
	buf_puts(out, examples);
	return arena_take(arena, out);
}
