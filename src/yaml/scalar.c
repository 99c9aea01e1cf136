#include "yaml/scalar.h"

#include "base/spelling.h"
#include "yaml/decode.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>

static const char *const nulls[] = { "", "~", "null", "Null", "NULL", NULL };
static const char *const trues[] = { "y",  "Y",	 "yes",	 "Yes",	 "YES",	 "on",
				     "On", "ON", "true", "True", "TRUE", NULL };
static const char *const falses[] = { "n",   "N",   "no",    "No",    "NO",    "off",
				      "Off", "OFF", "false", "False", "FALSE", NULL };
static const char *const infinities[] = { ".inf", ".Inf", ".INF", NULL };
static const char *const nans[] = { ".nan", ".NaN", ".NAN", NULL };

/* No longer text fits a 64-bit integer or stays in a double's range without an exponent. */
enum { LONGEST_NUMBER = 400 };

struct number {
	bool negative;
	unsigned long long magnitude; /* of an integer */
	double value;
};

static bool is_among(struct str text, const char *const *words)
{
	return text.len <= 5 && spelling_find(text, words) >= 0;
}

static bool read_integer(const char *text, struct number *number)
{
	static const uint8_t bases[256] = { ['x'] = 16, ['o'] = 8, ['b'] = 2 };
	const char *digits = text + (*text == '-' || *text == '+');
	int base = *digits == '0' ? 8 : 10;
	char *end;

	if (*digits == '0' && is_any_of(digits[1], "xXoObB")) {
		base = bases[tolower((unsigned char)digits[1])];
		digits += 2;
	}
	if (!*digits ||
	    digits[strspn(digits, base == 16 ? "0123456789abcdefABCDEF" : "0123456789")])
		return false;
	errno = 0;
	number->magnitude = strtoull(digits, &end, base);
	number->negative = *text == '-' && number->magnitude;
	number->value = (number->negative ? -1.0 : 1.0) * (double)number->magnitude;
	return !*end && !errno && (!number->negative || number->magnitude <= 1ULL << 63);
}

static enum yaml_type resolve_number(struct str text, struct number *number)
{
	struct str unsigned_text = str_slice(text, strchr("+-", text.ptr[0]) ? 1 : 0, text.len);
	char digits[LONGEST_NUMBER + 1] = "", *end;
	size_t len = 0;

	number->value = text.ptr[0] == '-' ? -INFINITY : INFINITY;
	if (is_among(text, nans))
		number->value = NAN;
	if (is_among(text, nans) || is_among(unsigned_text, infinities))
		return TYPE_FLOAT;
	if (text.len > LONGEST_NUMBER)
		return TYPE_STRING;
	for (size_t at = 0; at < text.len; at++)
		if (text.ptr[at] != '_' || text.ptr[0] == '.')
			digits[len++] = text.ptr[at];
	digits[len] = '\0';
	if (read_integer(digits, number))
		return TYPE_INT;
	if (strspn(digits, "0123456789+-.eE") != len)
		return TYPE_STRING;
	number->value = strtod(digits, &end);
	return *end || isinf(number->value) ? TYPE_STRING : TYPE_FLOAT;
}

static enum yaml_type resolve(struct str text, struct number *number)
{
	char first = str_at(text, 0);

	if (isdigit((unsigned char)first) || first == '-' || first == '+' || first == '.')
		return resolve_number(text, number);
	if (text.len > 5 || !strchr("~nNyYoOtTfF", first))
		return TYPE_STRING;
	if (is_among(text, nulls))
		return TYPE_NULL;
	return is_among(text, trues) || is_among(text, falses) ? TYPE_BOOL : TYPE_STRING;
}

static enum yaml_type resolve_node(struct yaml node, struct number *number)
{
	enum yaml_kind kind = yaml_kind(node);

	if (kind == YAML_ABSENT)
		return TYPE_NULL;
	if (kind >= YAML_MAPPING)
		return TYPE_COLLECTION;

	unsigned flags = yaml_node(yaml_follow(node))->flags;

	if (flags & YAML_TAG_STRING || (kind != YAML_PLAIN && !(flags & YAML_TAG_RESOLVED)))
		return TYPE_STRING;
	return resolve(yaml_text(node), number);
}

enum yaml_type yaml_type(struct yaml node)
{
	struct number number;

	return resolve_node(node, &number);
}

static struct str raw_text(struct yaml scalar)
{
	const struct yaml_node *node = yaml_node(scalar);
	size_t quotes = node->kind == YAML_QUOTED ? 1 : 0;

	return str_slice(scalar.doc->text, node->start + quotes, node->end - quotes);
}

static bool needs_decoding(struct yaml scalar, struct str raw)
{
	const struct yaml_node *node = yaml_node(scalar);

	if (node->kind == YAML_BLOCK || node->flags & YAML_TAG_BINARY)
		return true;
	if (node->kind == YAML_PLAIN)
		return memchr(raw.ptr, '\n', raw.len);
	for (size_t at = 0; at < raw.len; at++)
		if (raw.ptr[at] == '\n' || raw.ptr[at] == '\\' || raw.ptr[at] == '\'' ||
		    raw.ptr[at] & 0x80)
			return true;
	return false;
}

static bool is_scalar(struct yaml node)
{
	return node.doc && yaml_kind(node) < YAML_MAPPING;
}

void yaml_append_text(struct buf *out, struct yaml node)
{
	if (!is_scalar(node))
		return;
	node = yaml_follow(node);

	const struct yaml_node *scalar = yaml_node(node);
	struct str raw = raw_text(node);
	size_t start = out->len;

	if (!needs_decoding(node, raw))
		buf_add(out, raw);
	else if (scalar->kind == YAML_BLOCK)
		decode_block_scalar(out, raw, scalar->indent);
	else
		decode_flow_scalar(out, raw,
				   (char)(scalar->kind == YAML_QUOTED ? raw.ptr[-1] : '\0'));
	if (scalar->flags & YAML_TAG_BINARY)
		decode_base64(out, start);
}

struct str yaml_text(struct yaml node)
{
	if (!is_scalar(node))
		return str_of("");
	node = yaml_follow(node);

	struct str raw = raw_text(node);
	struct buf text = { 0 };

	if (!needs_decoding(node, raw))
		return raw;
	yaml_append_text(&text, node);

	struct str kept = { arena_text(&node.doc->decoded, buf_str(&text)), text.len };

	buf_free(&text);
	return kept;
}

const char *yaml_format_number(double value, enum number_format format, struct arena *arena)
{
	int lowest = format == AS_JSON ? -6 : -4, highest = format == AS_JSON ? 20 : 5;
	char text[32];
	int decimals = 0;

	if (format == AS_HELM_STRING)
		value = (float)value;
	if (isnan(value))
		return "NaN";
	if (isinf(value))
		return value < 0 ? "-Inf" : "+Inf";
	/* The fewest digits that read back as the same number. */
	for (;; decimals++) {
		(void)snprintf(text, sizeof(text), "%.*e", decimals, value);
		if (value == (format == AS_HELM_STRING ? strtof(text, NULL) : strtod(text, NULL)))
			break;
	}

	int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);

	if (exponent < lowest || exponent > highest)
		return arena_text(arena, str_of(text));
	return arena_printf(arena, "%.*f", decimals > exponent ? decimals - exponent : 0,
			    strtod(text, NULL));
}

struct str yaml_string(struct yaml node)
{
	struct number number = { 0 };

	switch (resolve_node(node, &number)) {
	case TYPE_STRING:
		return yaml_text(node);
	case TYPE_BOOL:
		return str_of(yaml_is_true(node) ? "true" : "false");
	case TYPE_INT:
		return str_of(arena_printf(&node.doc->decoded, "%s%llu", number.negative ? "-" : "",
					   number.magnitude));
	case TYPE_FLOAT:
		return str_of(yaml_format_number(number.value, AS_HELM_STRING, &node.doc->decoded));
	default:
		return str_of("");
	}
}

const char *yaml_keep(struct yaml node, struct arena *arena)
{
	struct str text = yaml_string(node);

	return str_at(text, 0) ? arena_text(arena, text) : NULL;
}

bool yaml_is_true(struct yaml node)
{
	return yaml_type(node) == TYPE_BOOL && is_among(yaml_text(node), trues);
}

double yaml_number(struct yaml node)
{
	struct number number = { 0 };

	resolve_node(node, &number);
	return number.value;
}

bool yaml_is_plain_safe(struct str text)
{
	struct number number;

	if (!isalpha((unsigned char)str_at(text, 0)))
		return false;
	for (size_t at = 0; at < text.len; at++)
		if (!isalnum((unsigned char)text.ptr[at]) && !is_any_of(text.ptr[at], "./_-"))
			return false;
	return resolve(text, &number) == TYPE_STRING;
}

bool yaml_is_zero(struct yaml node)
{
	switch (yaml_type(node)) {
	case TYPE_NULL:
		return true;
	case TYPE_COLLECTION:
		return !yaml_first(node).doc;
	case TYPE_BOOL:
		return !yaml_is_true(node);
	case TYPE_STRING:
		return !yaml_text(node).len;
	default:
		return str_is(yaml_text(node), "0");
	}
}
