#include "evidence/commands.h"

enum { MOST_TARGETS = 64 };

static unsigned signs_of_line(struct str line, const struct script_rows *rows)
{
	unsigned signs = words_in_script_line(rows, line);
	bool has_more_commands =
		str_count(line, ';') || str_count(line, '|') || str_count(line, '&');

	if (str_starts(str_trim(line), "#") || (signs & SIGN_ONLY_PRINTS && !has_more_commands))
		return 0;
	/* Creating what exists fails and changes nothing, unless the result is then applied. */
	if (signs & SIGN_TOLERATES_FAILURE && !(signs & SIGN_REPLACES))
		signs &= ~(unsigned)SIGN_CREATES;
	/* Applying the same CRDs again is no harm. */
	if (signs & SIGN_HANDLES_CRDS && !(signs & SIGN_HANDLES_SECRETS))
		signs &= ~(unsigned)SIGN_CREATES;
	return signs;
}

/* Takes a line off `rest`, with those that a backslash or a pipe joins to it. */
static bool next_command(struct str *rest, struct str *command)
{
	if (!str_split(rest, '\n', command))
		return false;
	for (struct str more = *command;
	     (str_ends(str_trim(more), "\\") || str_ends(str_trim(more), "|")) &&
	     str_split(rest, '\n', &more);)
		command->len = (size_t)(more.ptr - command->ptr) + more.len;
	return true;
}

/* What follows an equals sign is a selector's or an option's value. */
static void add_objects(token_list *list, struct str command)
{
	for (struct str word; str_split(&command, ' ', &word);)
		if (str_find(word, 0, '=') == word.len)
			tokens_add_text(list, word);
}

static bool is_assignment(struct str line)
{
	size_t equals = str_find(line = str_trim(line), 0, '=');

	return equals < line.len &&
	       (str_find(line, 0, ' ') > equals || str_starts(line, "export "));
}

static struct commands read_lines(struct str text, struct str variables, struct arena *arena)
{
	token_list targets = { 0 }, written = { 0 }, values = { 0 };
	unsigned signs = 0, with_variables = 0;
	struct script_rows rows = words_rows_of_script(text);

	tokens_add_text(&values, variables);
	for (struct str command; next_command(&text, &command);) {
		unsigned own = signs_of_line(command, &rows);

		if (own & SIGN_CALLS_API)
			add_objects(&targets, command);
		else if (is_assignment(command))
			tokens_add_text(&values, command);
		if (own & SIGN_WRITES)
			add_objects(&written, command);
		if (own & SIGN_STOPS_WORKLOADS && own & SIGN_TOLERATES_FAILURE)
			own |= SIGN_CHECKS_FIRST;
		if (str_count(command, '$'))
			with_variables |= own;
		if (signs & SIGN_ASKS_CLUSTER && own & SIGN_MAY_QUIT)
			own |= SIGN_CHECKS_FIRST;
		signs |= own;
	}

	/* A command with a variable may name whatever any variable holds. */
	struct token_set named = { values.items, values.len };

	if (with_variables & SIGN_CALLS_API)
		tokens_add_set(&targets, named);
	if (with_variables & SIGN_WRITES)
		tokens_add_set(&written, named);
	free(values.items);
	return (struct commands){ signs, .targets = tokens_keep(&targets, MOST_TARGETS, arena),
				  .written = tokens_keep(&written, MOST_TARGETS, arena) };
}

struct commands commands_read(struct str text, struct str variables, struct arena *arena)
{
	struct commands commands = read_lines(text, variables, arena);
	token_list tokens = { 0 };

	tokens_add_text(&tokens, text);
	tokens_add_text(&tokens, variables);
	commands.tokens = tokens_keep(&tokens, SIZE_MAX, arena);
	return commands;
}

struct commands commands_read_script(struct str text, struct arena *arena)
{
	struct commands commands = read_lines(text, str_of(""), arena);

	commands.tokens = commands.targets;
	return commands;
}
