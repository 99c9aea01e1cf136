#include "evidence/words.h"

#include "base/mem.h"

#include <ctype.h>

#define WORDS(...)                                                                                 \
	{                                                                                          \
		__VA_ARGS__                                                                        \
	}

struct row {
	unsigned signs;
	const char *entries[3];
};

#define IN_COMMAND(signs, words, like, unlike) { signs, words },
#define IN_NAME(...)
static const struct row command_rows[] = {
#include "evidence/words.def"
};
#undef IN_COMMAND
#undef IN_NAME

#define IN_COMMAND(...)
#define IN_NAME(signs, words, like, unlike) { signs, words },
static const struct row name_rows[] = {
#include "evidence/words.def"
};

_Static_assert(COUNT_OF(command_rows) <= MOST_SIGN_ROWS, "raise MOST_SIGN_ROWS");

enum { LONGEST_SPELLING = 63 };

enum reading { AS_COMMAND, AS_NAME, AS_SCRIPT };

/* A text with one space for each run of punctuation, and one at each end. */
struct line {
	char *cased; /* owned, and `lower` with it */
	const char *lower;
	enum reading reading;
};

static bool joins_words(char byte)
{
	return byte == '-' || byte == '_' || byte == '.' || byte == '|' || byte == '&';
}

static struct line line_of(struct str text, enum reading reading)
{
	size_t room = text.len + strlen("  ") + 1, len = 1;
	char *cased = mem_alloc(2, room), *lower = cased + room;

	cased[0] = lower[0] = ' ';
	for (size_t at = 0; at < text.len; at++) {
		char byte = text.ptr[at];

		if (!isalnum((unsigned char)byte) && !(reading != AS_NAME && joins_words(byte)))
			byte = ' ';
		if (byte == ' ' && cased[len - 1] == ' ')
			continue;
		cased[len] = byte;
		lower[len++] = (char)tolower((unsigned char)byte);
	}
	cased[len] = lower[len] = ' ';
	return (struct line){ cased, lower, reading };
}

/* Whether one part of a compound ends just before `at`, as in "db-init", "db2" or "CRDList". */
static bool is_joint(const char *at)
{
	unsigned char before = (unsigned char)at[-1], after = (unsigned char)at[0];

	if (isdigit(before) && isdigit(after))
		return false;
	if (!isalpha(before) || !isalpha(after))
		return true;
	return isupper(after) && (islower(before) || islower((unsigned char)at[1]));
}

struct spelling {
	char text[LONGEST_SPELLING + 1];
	size_t len;
	bool may_end_compound, may_start_compound, is_first;
};

static void spelling_read(struct spelling *spelling, struct str text, enum reading reading)
{
	bool has_start_mark = text.ptr[0] == '~' || text.ptr[0] == '^';
	bool has_end_mark = text.ptr[text.len - 1] == '~';

	spelling->is_first = text.ptr[0] == '^' && reading != AS_SCRIPT;
	spelling->may_end_compound = text.ptr[0] == '~' || reading == AS_NAME;
	spelling->may_start_compound = has_end_mark || reading == AS_NAME;
	spelling->len = text.len - has_start_mark - has_end_mark;
	if (spelling->len > LONGEST_SPELLING)
		abort();
	memcpy(spelling->text, text.ptr + has_start_mark, spelling->len);
	spelling->text[spelling->len] = '\0';
}

static bool stands_whole(const struct line *line, size_t at, const struct spelling *spelling)
{
	const char *start = line->cased + at, *end = start + spelling->len;

	if (spelling->is_first && at != 1)
		return false;
	if (start[-1] != ' ' && !(spelling->may_end_compound && is_joint(start)))
		return false;
	return *end == ' ' || (spelling->may_start_compound && is_joint(end));
}

/* Where the first of an entry's spellings at or after `from` ends, or SIZE_MAX. */
static size_t find_entry(const struct line *line, size_t from, const char *entry)
{
	size_t first_end = SIZE_MAX;
	struct spelling spelling;

	for (struct str rest = str_of(entry), text; str_split(&rest, ',', &text);) {
		spelling_read(&spelling, text, line->reading);

		const char *found = strstr(line->lower + from, spelling.text);

		while (found && !stands_whole(line, (size_t)(found - line->lower), &spelling))
			found = strstr(found + 1, spelling.text);
		if (found && (size_t)(found - line->lower) + spelling.len < first_end)
			first_end = (size_t)(found - line->lower) + spelling.len;
	}
	return first_end;
}

static bool shows(const struct line *line, const struct row *row)
{
	size_t at = 0;

	ARRAY_EACH(entry, row->entries)
		if (*entry && at != SIZE_MAX)
			at = find_entry(line, at, *entry);
	return at != SIZE_MAX;
}

/* Frees the line. */
static unsigned signs_of(struct line line, const struct row *rows, size_t count, unsigned wanted)
{
	unsigned signs = 0;

	for (const struct row *row = rows; row < rows + count; row++)
		if (row->signs & wanted & ~signs && shows(&line, row))
			signs |= row->signs;
	free(line.cased);
	return signs & wanted;
}

unsigned words_in_command(struct str command, unsigned wanted)
{
	return signs_of(line_of(command, AS_COMMAND), command_rows, COUNT_OF(command_rows), wanted);
}

unsigned words_in_name(struct str name, unsigned wanted)
{
	return signs_of(line_of(name, AS_NAME), name_rows, COUNT_OF(name_rows), wanted);
}

unsigned words_suggested_by_name(struct str name)
{
	return signs_of(line_of(name, AS_NAME), command_rows, COUNT_OF(command_rows),
			SIGN_MIGRATES | SIGN_SETS_UP_SCHEMA | SIGN_INITIALISES | SIGN_HANDLES_CRDS);
}

bool words_are_in_name(struct str name, const char *words)
{
	struct line sought = line_of(str_of(words), AS_NAME);
	char *entry = sought.cased + 1;

	entry[strlen(entry) - 1] = '\0';

	bool found = signs_of(line_of(name, AS_NAME), &(struct row){ 1, { entry } }, 1, 1);

	free(sought.cased);
	return found;
}

struct script_rows words_rows_of_script(struct str script)
{
	struct line whole = line_of(script, AS_SCRIPT);
	struct script_rows rows = { .len = 0 };

	for (size_t index = 0; index < COUNT_OF(command_rows); index++)
		if (shows(&whole, &command_rows[index]))
			rows.items[rows.len++] = (uint8_t)index;
	free(whole.cased);
	return rows;
}

unsigned words_in_script_line(const struct script_rows *rows, struct str command)
{
	unsigned signs = 0;

	if (!rows->len)
		return 0;

	struct line line = line_of(command, AS_COMMAND);

	for (size_t i = 0; i < rows->len; i++)
		if (shows(&line, &command_rows[rows->items[i]]))
			signs |= command_rows[rows->items[i]].signs;
	free(line.cased);
	return signs;
}
