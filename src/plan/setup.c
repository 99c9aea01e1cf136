#include "plan/setup.h"

#include "base/escape.h"

#include <ctype.h>
#include <fnmatch.h>

/* From this version, server-side apply turns server-side diff on. */
enum { APPLY_IMPLIES_DIFF = ARGOCD_VERSION(3, 6) };

void setup_add_ignored(struct setup *setup, struct ignored_field field, struct str name,
		       struct str pointer)
{
	uint32_t *first = table_slot(&setup->first_ignored, key_and(text_key(name), pointer));

	field.next = *first;
	*first = (uint32_t)setup->ignored.len;
	VEC_PUSH(&setup->ignored, field);
}

static bool fits(const struct ignored_field *field, const struct step *step)
{
	if (field->namespace && *step->namespace && !same_text(field->namespace, step->namespace))
		return false;
	return !fnmatch(field->group, step->resource->kind.group, 0) &&
	       !fnmatch(field->kind, step->resource->kind.name, 0);
}

static bool has_entry(const struct setup *setup, const struct step *step, struct str pointer)
{
	const char *names[] = { step_name(step), "" };

	ARRAY_EACH(name, names) {
		uint32_t index =
			table_get(&setup->first_ignored, key_and(text_key(str_of(*name)), pointer));

		for (; index != TABLE_NONE; index = setup->ignored.items[index].next)
			if (fits(&setup->ignored.items[index], step))
				return true;
	}
	return false;
}

bool setup_ignores(const struct setup *setup, const struct step *step, struct str pointer)
{
	struct buf exact = { 0 }, starred = { 0 };
	bool ignores = has_entry(setup, step, pointer);
	struct str key;

	/* To ignore a mapping is to ignore all that is in it. */
	for (str_split(&pointer, '/', &key); !ignores && str_split(&pointer, '/', &key);) {
		buf_printf(&exact, "/%.*s", STR_ARG(key));
		buf_putc(&starred, '/');
		buf_add(&starred, isdigit((unsigned char)str_at(key, 0)) ? str_of("*") : key);
		ignores = has_entry(setup, step, buf_str(&exact)) ||
			  has_entry(setup, step, buf_str(&starred));
	}
	buf_free(&exact);
	buf_free(&starred);
	return ignores;
}

bool setup_ignores_all(const struct setup *setup, const struct step *step, const char *pointers)
{
	if (!setup->ignored.len)
		return false;
	for (struct str rest = str_of(pointers), pointer; str_split(&rest, '\n', &pointer);) {
		bool is_absent = str_is(pointer, "/stringData") && !step->resource->has_string_data;

		if (!is_absent && !setup_ignores(setup, step, pointer))
			return false;
	}
	return true;
}

static void write_member(struct buf *json, const char *key, const char *value)
{
	buf_printf(json, "\"%s\": ", key);
	escape_quoted(json, str_of(value));
	buf_puts(json, ", ");
}

void setup_write_entry(struct buf *json, const struct step *step, struct str pointers)
{
	const char *separator = "";

	buf_putc(json, '{');
	write_member(json, "group", step->resource->kind.group);
	write_member(json, "kind", step->resource->kind.name);
	write_member(json, "name", step_name(step));
	if (step->resource->namespace && *step->namespace)
		write_member(json, "namespace", step->namespace);
	buf_puts(json, "\"jsonPointers\": [");
	for (struct str pointer; str_split(&pointers, '\n', &pointer); separator = ", ") {
		buf_puts(json, separator);
		escape_quoted(json, pointer);
	}
	buf_puts(json, "]}");
}

bool setup_diffs_on_server(const struct setup *setup, const struct config *config)
{
	if (setup->diffs_on_server)
		return setup->diffs_on_server == ANSWER_YES;
	return setup->applies_on_server &&
	       (!config->argocd_version || config->argocd_version >= APPLY_IMPLIES_DIFF);
}

void setup_free(struct setup *setup)
{
	free(setup->ignored.items);
	table_free(&setup->first_ignored);
}
