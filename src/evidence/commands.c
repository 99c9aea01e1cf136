#include "evidence/commands.h"

#include "evidence/hosts.h"
#include "evidence/writes.h"

enum { MOST_TARGETS = 64, MOST_WRITTEN = 512 };

/* A host named schema-registry says nothing of what its caller does. The result is in `copy`. */
static struct str without_hosts(struct str command, struct buf *copy)
{
	copy->len = 0;
	buf_add(copy, command);
	hosts_blank_out(copy);
	return buf_str(copy);
}

unsigned commands_signs(struct str command, unsigned wanted)
{
	struct buf copy = { 0 };
	unsigned signs = words_in_command(without_hosts(command, &copy), wanted);

	buf_free(&copy);
	return signs;
}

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
	if (signs & SIGN_LABELS && !(signs & (SIGN_CREATES | SIGN_NAMES_DATA)))
		signs &= ~(unsigned)SIGN_WRITES;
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

/* KEY=VALUE, unless it follows an option and so is a selector. */
static void add_labels(token_list *keys, struct str command)
{
	struct str before = { 0 };

	for (struct str word; str_split(&command, ' ', &word); before = word) {
		size_t start = is_any_of(str_at(word, 0), "\"'"),
		       equals = str_find(word, start, '=');

		if (equals < word.len && !str_is_among(before, "-l --selector"))
			VEC_PUSH(keys, token_hash(str_slice(word, start, equals)));
	}
}

struct lists {
	token_list targets, deleted, labelled, labels, values, member_services;
	struct writes writes;
	unsigned signs, with_variables;
	struct str end_of_manifest; /* the word that ends a here-document which is applied */
};

static struct str end_of_here_document(struct str command)
{
	size_t at = str_find(command, 0, '<');

	if (str_at(command, at + 1) != '<')
		return str_of("");
	while (is_any_of(str_at(command, at), "<-'\" "))
		at++;

	size_t end = at;

	while (end < command.len && !is_any_of(command.ptr[end], "'\" |\n"))
		end++;
	return str_slice(command, at, end);
}

static void read_manifest_line(struct lists *lists, struct str line)
{
	struct str text = str_trim(line), key;

	if (str_equal(text, lists->end_of_manifest)) {
		lists->end_of_manifest.len = 0;
		line = str_of("---");
	}
	writes_read_manifest(&lists->writes, line);
	if (str_is(text, "kind: CustomResourceDefinition"))
		lists->signs |= SIGN_HANDLES_CRDS;
	if (str_split(&text, ':', &key) && str_count(key, '/'))
		VEC_PUSH(&lists->labels, token_hash(key));
}

static token_list *list_for_objects(struct lists *lists, unsigned signs, bool only_deletes)
{
	if (only_deletes)
		return &lists->deleted;
	return signs & SIGN_LABELS && !(signs & SIGN_WRITES) ? &lists->labelled : &lists->targets;
}

static void read_command(struct lists *lists, struct str command, unsigned own)
{
	bool only_deletes = own & SIGN_DELETES && !(own & SIGN_REMAKES);

	if (own & SIGN_CALLS_API)
		add_objects(list_for_objects(lists, own, only_deletes), command);
	else if (is_assignment(command))
		tokens_add_text(&lists->values, command);
	if (own & SIGN_LABELS)
		add_labels(&lists->labels, command);
	if (own & SIGN_WRITES && !only_deletes) {
		writes_read_command(&lists->writes, command);
		lists->end_of_manifest = end_of_here_document(command);
	}
	if (own & (SIGN_STOPS_WORKLOADS | SIGN_LABELS) && own & SIGN_TOLERATES_FAILURE)
		own |= SIGN_CHECKS_FIRST;
	if (str_count(command, '$'))
		lists->with_variables |= only_deletes ? SIGN_DELETES : own;
	if (lists->signs & SIGN_ASKS_CLUSTER && own & SIGN_MAY_QUIT)
		own |= SIGN_CHECKS_FIRST;
	lists->signs |= own;
}

static void merge(struct token_set *set, struct token_set more, size_t most, struct arena *arena)
{
	token_list all = { 0 };

	if (!more.len)
		return;
	tokens_add_set(&all, *set);
	tokens_add_set(&all, more);
	*set = tokens_keep(&all, most, arena);
}

/* A command with a variable may name whatever any variable holds. */
static void add_values(struct commands *commands, const struct commands *user, struct arena *arena)
{
	size_t most = (size_t)2 * MOST_TARGETS;
	token_list written = { 0 };

	if (user->with_variables & SIGN_CALLS_API)
		merge(&commands->targets, commands->values, most, arena);
	if (user->with_variables & SIGN_DELETES)
		merge(&commands->deleted, commands->values, most, arena);
	VEC_EACH(value, &commands->values)
		writes_add_object(&written, user->written_by_variable, *value);
	merge(&commands->written, (struct token_set){ written.items, written.len }, SIZE_MAX,
	      arena);
	free(written.items);
}

static struct commands read_lines(struct str text, struct str variables, struct arena *arena)
{
	struct script_rows rows = words_rows_of_script(text);
	struct lists lists = { .signs = 0 };
	struct buf copy = { 0 };

	tokens_add_text(&lists.values, variables);
	hosts_add_member_services(&lists.member_services, variables);
	hosts_add_member_services(&lists.member_services, text);
	for (struct str command; next_command(&text, &command);) {
		if (lists.end_of_manifest.len)
			read_manifest_line(&lists, command);
		else
			read_command(&lists, command,
				     signs_of_line(without_hosts(command, &copy), &rows));
	}
	buf_free(&copy);
	writes_read_manifest(&lists.writes, str_of("---"));

	struct commands commands = {
		lists.signs,
		.targets = tokens_keep(&lists.targets, MOST_TARGETS, arena),
		.written = tokens_keep(&lists.writes.objects, MOST_WRITTEN, arena),
		.keys = tokens_keep(&lists.writes.keys, MOST_WRITTEN, arena),
		.deleted = tokens_keep(&lists.deleted, MOST_TARGETS, arena),
		.labelled = tokens_keep(&lists.labelled, MOST_TARGETS, arena),
		.labels = tokens_keep(&lists.labels, MOST_TARGETS, arena),
		.member_services = tokens_keep(&lists.member_services, MOST_TARGETS, arena),
		.values = tokens_keep(&lists.values, MOST_TARGETS, arena),
		.with_variables = lists.with_variables,
		.written_by_variable = lists.writes.by_variable
	};

	add_values(&commands, &commands, arena);
	return commands;
}

void commands_add_script(struct commands *commands, const struct commands *script,
			 struct arena *arena)
{
	commands->signs |= script->signs;
	merge(&commands->tokens, script->tokens, SIZE_MAX, arena);
	merge(&commands->targets, script->targets, SIZE_MAX, arena);
	merge(&commands->written, script->written, SIZE_MAX, arena);
	merge(&commands->deleted, script->deleted, SIZE_MAX, arena);
	merge(&commands->labelled, script->labelled, SIZE_MAX, arena);
	merge(&commands->labels, script->labels, SIZE_MAX, arena);
	merge(&commands->member_services, script->member_services, SIZE_MAX, arena);
	merge(&commands->keys, script->keys, SIZE_MAX, arena);
	add_values(commands, script, arena);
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
	merge(&commands.tokens, commands.written, SIZE_MAX, arena);
	return commands;
}
