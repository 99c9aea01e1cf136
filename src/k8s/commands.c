#include "k8s/commands.h"

#include <ctype.h>

enum {
	MOST_TARGETS = 64,
	/* Beside the deeds, for one line. */
	LINE_WRITES = 1 << 16,
	LINE_TOLERATES = 1 << 17,
	LINE_ASKS = 1 << 18,
	LINE_QUITS = 1 << 19,
	ALL_DEEDS = LINE_WRITES - 1,
};

#define JOINERS "-_.|&"
#define KUBECTL " kubectl "
#define WRITES (DEED_CALLS_API | LINE_WRITES)

/* A line shows the deeds if it holds these parts in this order. Its words stand between spaces. */
static const struct phrase {
	unsigned deeds;
	const char *parts[3];
} phrases[] = {
	{ DEED_CALLS_API, { KUBECTL } },
	{ WRITES | DEED_CREATES, { KUBECTL, " apply " } },
	{ WRITES | DEED_CREATES, { KUBECTL, " create " } },
	{ WRITES | DEED_CREATES, { KUBECTL, " replace " } },
	{ WRITES | DEED_CREATES, { KUBECTL, " delete ", " secret" } },
	{ WRITES, { KUBECTL, " patch " } },
	{ WRITES | DEED_CREATES, { " curl ", "post ", " namespaces " } },
	{ WRITES | DEED_CREATES, { " curl ", "put ", " namespaces " } },
	{ WRITES, { " curl ", "patch ", " namespaces " } },
	{ DEED_CREATES, { " create secret " } },
	{ DEED_CREATES, { " create configmap " } },
	{ DEED_CREATES, { "create_namespaced_" } },
	{ DEED_CHECKS_FIRST, { " if ", KUBECTL, " get " } },
	{ DEED_CHECKS_FIRST, { KUBECTL, " get ", " || " } },
	{ DEED_CHECKS_FIRST, { KUBECTL, " get ", " && exit " } },
	{ DEED_CHECKS_FIRST, { "read_namespaced_" } },
	{ LINE_ASKS, { KUBECTL, " get " } },
	{ LINE_ASKS, { " curl ", " namespaces " } },
	{ LINE_QUITS, { " exit 0 " } },
	{ LINE_QUITS, { " if ", " -z " } },
	{ LINE_QUITS, { " if ", " -n " } },
	{ LINE_QUITS, { " if ", " 404 " } },
	{ LINE_TOLERATES, { " || true " } },
	{ LINE_TOLERATES, { " || echo " } },
	{ LINE_TOLERATES, { " --ignore-not-found" } },
	{ DEED_STOPS, { KUBECTL, " scale " } },
	{ DEED_STOPS, { KUBECTL, " patch ", " replicas 0 " } },
	{ DEED_STOPS, { KUBECTL, " delete ", " deploy" } },
	{ DEED_STOPS, { KUBECTL, " delete ", " statefulset" } },
	{ DEED_STOPS, { KUBECTL, " delete ", " sts " } },
	{ DEED_STOPS, { KUBECTL, " delete ", " daemonset" } },
	{ DEED_STOPS, { KUBECTL, " delete ", " ds " } },
	{ DEED_STOPS, { KUBECTL, " delete ", " pod" } },
	{ DEED_FORCES_INIT, { " init ", " --yes " } },
	{ DEED_FORCES_INIT, { " init ", " -y " } },
	{ DEED_FORCES_INIT, { "init", " --force " } },
	{ DEED_FORCES_INIT, { "format ", "-force " } },
	{ DEED_FORCES_INIT, { " bootstrap ", " --force " } },
	{ DEED_FORCES_INIT, { " reset ", " --force " } },
	{ DEED_FORCES_INIT, { " drop database " } },
	{ DEED_FORCES_INIT, { " drop schema " } },
	{ DEED_FORCES_INIT, { " dropdb " } },
	{ DEED_FORCES_INIT, { " db reset " } },
	{ DEED_FORCES_INIT, { " db schema load " } },
	{ DEED_FORCES_INIT, { " migrate fresh " } },
	{ DEED_FORCES_INIT, { " flushall " } },
	{ DEED_MIGRATES | DEED_SETS_UP_SCHEMA, { "migrat" } },
	{ DEED_SETS_UP_SCHEMA, { " create table " } },
	{ DEED_SETS_UP_SCHEMA, { "schema" } },
	{ DEED_SETS_UP_SCHEMA, { "initdb" } },
	{ DEED_SETS_UP_SCHEMA, { " init db " } },
	{ DEED_SETS_UP_SCHEMA, { " db init" } },
	{ DEED_SETS_UP_SCHEMA, { " db ", "prepare " } },
	{ DEED_SETS_UP_SCHEMA, { " db setup " } },
	{ DEED_SETS_UP_SCHEMA, { " db sync " } },
	{ DEED_SETS_UP_SCHEMA, { " db upgrade " } },
	{ DEED_SETS_UP_SCHEMA, { " alembic " } },
	{ DEED_SETS_UP_SCHEMA, { " liquibase " } },
	{ DEED_INITIALISES, { " init " } },
	{ DEED_INITIALISES, { " bootstrap" } },
	{ DEED_INITIALISES, { " create cluster " } },
	{ DEED_INITIALISES, { "cluster create " } },
	{ DEED_INITIALISES, { "rs.initiate" } },
	{ DEED_HANDLES_CRDS, { "crd" } },
	{ DEED_HANDLES_CRDS, { "customresourcedefinition" } },
	{ DEED_CLOSES_WEBHOOK, { "failurepolicy fail " } },
	{ DEED_CLOSES_WEBHOOK, { "failurepolicy value fail " } },
	{ DEED_CLOSES_WEBHOOK, { "failure-policy fail " } },
};

/* In lower case, with one space for each run of punctuation. `joiners` stay inside words. */
static void normalise(struct buf *out, struct str line, const char *joiners)
{
	char *next = buf_reserve(out, line.len + 3), *start = next;

	*next++ = ' ';
	for (size_t at = 0; at < line.len; at++) {
		if (isalnum((unsigned char)line.ptr[at]) ||
		    (line.ptr[at] != ' ' && is_any_of(line.ptr[at], joiners)))
			*next++ = (char)tolower((unsigned char)line.ptr[at]);
		else if (next[-1] != ' ')
			*next++ = ' ';
	}
	*next++ = ' ';
	out->len += (size_t)(next - start);
}

static bool shows(const char *line, const struct phrase *phrase)
{
	/* Two parts may share the space between them. */
	for (size_t i = 0; line && i < COUNT_OF(phrase->parts) && phrase->parts[i]; i++) {
		line = strstr(line, phrase->parts[i]);
		line = line ? line + strlen(phrase->parts[i]) - 1 : NULL;
	}
	return line;
}

/* The phrases that a text holds at all, which are few. Only those are sought in each line. */
struct candidates {
	const struct phrase *items[COUNT_OF(phrases)];
	size_t len;
};

static struct candidates find_candidates(struct str text, struct buf *scratch)
{
	struct candidates found = { .len = 0 };

	scratch->len = 0;
	normalise(scratch, text, JOINERS);

	const char *words = buf_text(scratch);

	ARRAY_EACH(phrase, phrases)
		if (shows(words, phrase))
			found.items[found.len++] = phrase;
	return found;
}

static unsigned deeds_of(struct str text, const struct candidates *candidates, struct buf *line)
{
	unsigned deeds = 0;

	if (!candidates->len)
		return 0;
	line->len = 0;
	normalise(line, text, JOINERS);

	const char *words = buf_text(line);

	if (str_starts(str_trim(text), "#") ||
	    (str_starts(buf_str(line), " echo ") && !strpbrk(words, "|&") &&
	     str_find(text, 0, ';') == text.len))
		return 0;
	for (size_t i = 0; i < candidates->len; i++)
		if (shows(words, candidates->items[i]))
			deeds |= candidates->items[i]->deeds;
	/* Creating what exists fails and changes nothing, unless the result is then applied. */
	if (deeds & LINE_TOLERATES && !strstr(words, " apply ") && !strstr(words, " delete "))
		deeds &= ~(unsigned)DEED_CREATES;
	/* Applying the same CRDs again is no harm. */
	if (deeds & DEED_HANDLES_CRDS && !strstr(words, " secret"))
		deeds &= ~(unsigned)DEED_CREATES;
	return deeds;
}

unsigned commands_deeds_of_name(const char *name)
{
	enum {
		SUGGESTED =
			DEED_MIGRATES | DEED_SETS_UP_SCHEMA | DEED_INITIALISES | DEED_HANDLES_CRDS
	};
	struct buf words = { 0 };
	unsigned deeds = 0;

	normalise(&words, str_of(name), "");
	ARRAY_EACH(phrase, phrases)
		if (phrase->deeds & SUGGESTED && shows(buf_text(&words), phrase))
			deeds |= phrase->deeds;
	buf_free(&words);
	return deeds & SUGGESTED;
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
	unsigned deeds = 0, with_variables = 0;
	struct buf line = { 0 };
	struct candidates candidates = find_candidates(text, &line);

	tokens_add_text(&values, variables);
	for (struct str command; next_command(&text, &command);) {
		unsigned own = deeds_of(command, &candidates, &line);

		if (own & DEED_CALLS_API)
			add_objects(&targets, command);
		else if (is_assignment(command))
			tokens_add_text(&values, command);
		if (own & LINE_WRITES)
			add_objects(&written, command);
		if (own & DEED_STOPS && own & LINE_TOLERATES)
			own |= DEED_CHECKS_FIRST;
		with_variables |= str_find(command, 0, '$') < command.len ? own : 0;
		deeds |= own | (deeds & LINE_ASKS && own & LINE_QUITS ? DEED_CHECKS_FIRST : 0);
	}

	struct token_set named = { values.items, values.len }, none = { 0 };

	tokens_add_set(&targets, with_variables & DEED_CALLS_API ? named : none);
	tokens_add_set(&written, with_variables & LINE_WRITES ? named : none);
	free(values.items);
	buf_free(&line);
	return (struct commands){ deeds & ALL_DEEDS,
				  .targets = tokens_keep(&targets, MOST_TARGETS, arena),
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
