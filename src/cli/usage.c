#include "cli/options.h"

#include "cmp/own_parameters.h"
#include "cmp/parameters.h"
#include "wording/reference.h"

#include <ctype.h>

enum { INDENT = 28, WIDTH = 80 };

static void add_option(struct page *page, const struct option_type *type)
{
	struct buf label = { 0 }, meaning = { 0 };

	if (type->letter)
		buf_printf(&label, "  -%c, %s", type->letter, type->name);
	else
		buf_printf(&label, "      %s", type->name);
	if (type->value)
		buf_printf(&label, " %s", type->value);
	/* The choices come before any remark on them. */
	size_t remark = type->choices ? strcspn(type->meaning, ";") : strlen(type->meaning);

	buf_add(&meaning, (struct str){ type->meaning, remark });
	for (const char *const *choice = type->choices; choice && *choice; choice++)
		buf_join(&meaning, choice == type->choices ? ": " : ", ", str_of(*choice));
	buf_puts(&meaning, type->meaning + remark);
	page_add_entry(page, buf_text(&label), INDENT, buf_str(&meaning));
	buf_free(&label);
	buf_free(&meaning);
}

static void add_options(struct page *page, enum command command)
{
	struct buf *out = &page->text;

	buf_puts(out, "\nOptions:\n");
	for (enum option option = 0; option < OPTION_COUNT; option++)
		if (option_types[option].commands & 1U << command)
			add_option(page, &option_types[option]);
	if (command == COMMAND_CMP) {
		buf_puts(out, "\nParameters, from the Application:\n");
		parameters_describe(out);
	}
}

static void add_overview(struct page *page)
{
	buf_puts(&page->text,
		 "Usage: hook2wave [COMMAND] [OPTIONS] [FILE...]\n\n"
		 "Turns Helm hooks into Argo CD sync waves, and leaves every other byte alone.\n"
		 "Start with `hook2wave audit`. `hook2wave --help FINDING` explains a finding.\n"
		 "A FILE may be a folder. Without one, standard input is read.\n\nCommands, of "
		 "which `hook2wave --help COMMAND` says more:\n");
	for (const struct command_type *type = command_types; type < command_types + COMMAND_COUNT;
	     type++) {
		struct buf label = { 0 };

		buf_printf(&label, "  %s%s%s", type->word, *type->word ? " " : "", type->arguments);
		page_add_entry(page, buf_text(&label), INDENT, str_of(type->summary));
		buf_free(&label);
	}
}

void options_usage(struct page *page, enum command command)
{
	const struct command_type *type = &command_types[command];
	struct buf *out = &page->text;

	page->width = WIDTH;
	if (command == COMMAND_REWRITE)
		add_overview(page);
	else
		buf_printf(out, "Usage: hook2wave %s %s%s\n\n%c%s.\n", type->word,
			   command == COMMAND_HELM ? "" : "[OPTIONS] ", type->arguments,
			   toupper((unsigned char)*type->summary), type->summary + 1);
	if (command == COMMAND_HELM)
		buf_puts(out, own_parameters_help);
	else
		add_options(page, command);
	buf_printf(out, "\nExample:\n  %s\n", type->example);
	if (command == COMMAND_REWRITE)
		buf_printf(out, "  %s\n", command_types[COMMAND_HELM].example);
	buf_puts(out,
		 "\nExit status: 0 done; 1 findings or dangers; 2 the job could not be done.\n");
}

void options_explain_finding(struct page *page, enum finding_id id)
{
	struct buf text = { 0 };

	buf_printf(&text, "%s: ", finding_ids[id]);
	reference_of_finding(&text, id);
	buf_puts(&text, "\n\n`hook2wave check` gives the lines to paste for your own resources. "
			"The manual's page findings.md has an example.");
	for (size_t i = 0; i < text.len; i++)
		if (text.data[i] == '`')
			text.data[i] = '"';
	for (struct str rest = buf_str(&text), line; str_split(&rest, '\n', &line);)
		if (str_starts(line, "    "))
			buf_printf(&page->text, "%.*s\n", STR_ARG(line));
		else
			page_add_prose(page, line);
	buf_free(&text);
}
