/* Prints the tables of findings, rule keys and options as JSON, for tests/tables.py. */
#include "base/escape.h"
#include "cli/options.h"
#include "config/decode.h"
#include "wording/reference.h"

#include <stdio.h>

static struct buf out;

static void text(const char *key, const char *value)
{
	buf_printf(&out, ", \"%s\": ", key);
	if (value)
		escape_quoted(&out, str_of(value));
	else
		buf_puts(&out, "null");
}

static void list(const char *key, const char *const *values)
{
	buf_printf(&out, ", \"%s\": [", key);
	for (size_t i = 0; values && values[i]; i++)
		buf_printf(&out, "%s\"%s\"", i ? ", " : "", values[i]);
	buf_putc(&out, ']');
}

static void row(const char *table)
{
	buf_printf(&out, "%s{\"table\": \"%s\"", out.len ? "}\n" : "", table);
}

static void cure(enum finding_id id)
{
	struct buf words = { 0 };

	reference_of_cure(&words, id);
	text("cure", buf_text(&words));
	buf_free(&words);
}

static void print_findings(void)
{
#define FINDING(constant, id, pass, consequence, cause, ignorable, help, ...)                      \
	row("findings"), text("id", id), text("consequence", #consequence), text("cause", cause),  \
		text("ignorable", ignorable), text("help", help),                                  \
		text("correction", finding_entries[FINDING_##constant].correction),                \
		cure(FINDING_##constant);
#include "findings/table.def"
}

static void print_keys(void)
{
#define KEY(constant, name, type, choices, meaning)                                                \
	row("keys"), text("name", name), text("type", #type), list("choices", choices),            \
		text("meaning", meaning);
#include "config/rule_keys.def"
}

static void print_options(void)
{
	for (size_t i = 0; i < COMMAND_COUNT; i++) {
		const struct command_type *command = &command_types[i];

		row("commands");
		text("word", command->word);
		text("arguments", command->arguments);
		text("summary", command->summary);
		text("example", command->example);
	}
	for (size_t i = 0; i < OPTION_COUNT; i++) {
		const struct option_type *option = &option_types[i];

		row("options");
		text("name", option->name);
		text("letter", (char[]){ option->letter, '\0' });
		text("value", option->value);
		list("choices", option->choices);
		buf_printf(&out, ", \"commands\": %d", (int)option->commands);
		text("meaning", option->meaning);
	}
}

int main(void)
{
	print_findings();
	print_keys();
	print_options();
	row("choices");
	list("engines", ENGINE_NAMES);
	list("operations", OPERATION_NAMES);
	return printf("%s}\n", buf_text(&out)) < 0;
}
