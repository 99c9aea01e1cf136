#include "app/expansion.h"
#include "k8s/kinds.h"
#include "yaml/scalar.h"

#include <ctype.h>

/* As Go's %v. */
static struct str printed(const struct value *scalar, struct arena *arena)
{
	if (scalar->type == VALUE_NUMBER)
		return str_of(
			yaml_format_number(strtod(scalar->text.ptr, NULL), AS_GO_PRINTS, arena));
	return scalar->type == VALUE_NULL ? str_of("<nil>") : scalar->text;
}

static void flatten(struct value *flat, const char *prefix, const struct value *collection,
		    struct arena *arena)
{
	size_t index = 0;

	VALUE_EACH(member, collection) {
		const char *key = member->key ? arena_printf(arena, "%s%s", prefix, member->key)
					      : arena_printf(arena, "%s%zu", prefix, index++);

		if (member->type >= VALUE_LIST)
			flatten(flat, arena_printf(arena, "%s.", key), member, arena);
		else
			value_add(flat, key, value_of_text(printed(member, arena), arena), arena);
	}
}

struct value *row_flatten(const struct value *row, struct arena *arena)
{
	struct value *flat = value_new(VALUE_MAP, arena);

	flatten(flat, "", row, arena);
	return flat;
}

void row_set(const struct expansion *set, struct value *row, const char *key,
	     const struct value *value)
{
	struct value *one = value_new(VALUE_MAP, set->arena);

	value_add(one, key, value, set->arena);
	VALUE_EACH(member, set->uses_go ? one : row_flatten(one, set->arena))
		value_set(row, member->key, member, set->arena);
}

const char *row_normalize(const char *name, struct arena *arena)
{
	struct buf text = { 0 };

	/* One dash for each other character, however many bytes it has. */
	for (; *name && text.len < LONGEST_DNS_NAME; name++)
		if (isalnum((unsigned char)*name) || *name == '.')
			buf_putc(&text, (char)tolower((unsigned char)*name));
		else if ((*name & 0xc0) != 0x80)
			buf_putc(&text, '-');
	while (str_ends(buf_str(&text), "-") || str_ends(buf_str(&text), "."))
		text.len--;
	name = arena_take(arena, &text);
	return name + strspn(name, "-.");
}

static bool refuse_selector(struct failure *failure, const char *cause)
{
	return FAIL(failure, NOWHERE, "Argo CD refuses a selector %s", cause);
}

static bool test_expression(const struct value *expression, const struct value *labels, bool *fits,
			    struct failure *failure)
{
	const struct value *label = value_get(labels, value_text(expression, "key")),
			   *choices = value_get(expression, "values");
	struct str test = str_of(value_text(expression, "operator"));
	bool holds = label && !value_first(choices);

	if (!str_is_among(test, value_first(choices) ? "In NotIn" : "Exists DoesNotExist"))
		return refuse_selector(failure,
				       "whose operator is neither In or NotIn with values, "
				       "nor Exists or DoesNotExist without");
	VALUE_EACH(choice, choices) {
		if (choice->type != VALUE_TEXT)
			return refuse_selector(failure,
					       "with a value that is no text; put it in quotes");
		holds |= label && str_equal(label->text, choice->text);
	}
	*fits &= holds == str_is_among(test, "In Exists");
	return true;
}

bool selector_test(const struct value *selector, const struct value *labels, bool *fits,
		   struct failure *failure)
{
	*fits = true;
	VALUE_EACH(wanted, value_get(selector, "matchLabels")) {
		const struct value *label = value_get(labels, wanted->key);

		if (wanted->type != VALUE_TEXT)
			return refuse_selector(failure,
					       "with a value that is no text; put it in quotes");
		*fits &= label && str_equal(label->text, wanted->text);
	}
	VALUE_EACH(expression, value_get(selector, "matchExpressions"))
		if (!test_expression(expression, labels, fits, failure))
			return false;
	return true;
}
