#include "evidence/writes.h"

#include "k8s/details.h"

#include <ctype.h>

/* Of kubectl, those that take the next word as their value. */
static const char valued_flags[] = "-n --namespace -o --output -p --patch --patch-file -f "
				   "--filename --type -l --selector --context --kubeconfig";

void writes_add_object(token_list *objects, unsigned kinds, uint64_t name)
{
	if (kinds)
		VEC_PUSH(objects, name);
	for (unsigned kind = 1; kind <= kinds; kind <<= 1)
		if (kinds & kind)
			VEC_PUSH(objects, rights_token((enum writable)kind, name));
}

static void add_names(struct writes *writes, unsigned kinds, struct str text)
{
	token_list names = { 0 };

	tokens_add_text(&names, text);
	VEC_EACH(name, &names)
		writes_add_object(&writes->objects, kinds, *name);
	if (str_count(text, '$'))
		writes->by_variable |= kinds;
	free(names.items);
}

static bool is_key_byte(char byte)
{
	return isalnum((unsigned char)byte) || is_any_of(byte, "-._");
}

static bool next_word(struct str *rest, struct str *word)
{
	size_t start = 0, end;

	while (start < rest->len && !is_key_byte(rest->ptr[start]))
		start++;
	for (end = start; is_key_byte(str_at(*rest, end));)
		end++;
	*word = str_slice(*rest, start, end);
	*rest = str_slice(*rest, end, rest->len);
	return word->len;
}

static void add_keys(struct writes *writes, struct str text)
{
	for (struct str word; next_word(&text, &word);)
		VEC_PUSH(&writes->keys, token_hash(word));
}

/* As kubectl, a manifest or a URL spells it. */
static unsigned kinds_named(struct str word)
{
	static const struct {
		const char *name;
		unsigned kinds;
	} spellings[] = {
		{ "secret", WRITES_SECRETS },
		{ "configmap", WRITES_CONFIG_MAPS },
		{ "cm", WRITES_CONFIG_MAPS },
		{ "validatingwebhookconfiguration", WRITES_WEBHOOKS },
		{ "mutatingwebhookconfiguration", WRITES_WEBHOOKS },
		{ "list", WRITES_ANYTHING },
	};
	struct str kind = str_of("");

	if (str_count(word, '$'))
		return WRITES_ANYTHING;
	next_word(&word, &kind);
	kind.len = str_find(kind, 0, '.');
	kind.len -= str_ends(kind, "s");
	ARRAY_EACH(spelling, spellings)
		if (str_is_nocase(kind, spelling->name))
			return spelling->kinds;
	return 0;
}

static bool next_argument(struct str *rest, struct str *argument)
{
	while (str_split(rest, ' ', argument)) {
		*argument = str_trim(*argument);
		if (str_is_among(*argument, valued_flags))
			str_split(rest, ' ', argument);
		else if (argument->len && !is_any_of(*argument->ptr, "-\\<>"))
			return true;
	}
	return false;
}

struct call {
	struct str verb, kind, name;
};

/* kubectl VERB KIND NAME, or KIND/NAME. What is missing is empty. */
static struct call read_kubectl(struct str rest)
{
	struct call call = { str_of(""), str_of(""), str_of("") };
	struct str word;

	while (!call.verb.len && next_argument(&rest, &word))
		if (str_is_among(word, "get create apply replace patch delete"))
			call.verb = word;
	if (!call.verb.len || !next_argument(&rest, &word))
		return call;
	str_split(&word, '/', &call.kind);
	if (word.ptr)
		call.name = word;
	while (!call.name.len && next_argument(&rest, &word))
		if (!str_is_among(word, "generic tls docker-registry"))
			call.name = word;
	return call;
}

/* .../namespaces/NAMESPACE/KINDS/NAME. Without a name, the body has it. */
static void read_curl(struct writes *writes, struct str command)
{
	struct str rest = command, step;

	while (str_split(&rest, '/', &step)) {
		struct str kind = str_slice(step, 0, str_find(step, 0, ' '));
		bool has_name = kind.len == step.len && rest.ptr;

		if (str_count(kind, '$') || !kinds_named(kind))
			continue;
		add_names(writes, kinds_named(kind),
			  has_name ? str_slice(rest, 0, str_find(rest, 0, ' ')) : command);
		return;
	}
}

/* Of a manifest that is written out in the command, or else any. */
static unsigned kinds_in_text(struct str text)
{
	for (struct str word; next_word(&text, &word);)
		if ((str_is(word, "kind") || str_is(word, "nkind")) && next_word(&text, &word))
			return kinds_named(word);
	return WRITES_ANYTHING;
}

/* What follows an equals sign is a selector's or an option's value. */
static void add_all_words(struct writes *writes, unsigned kinds, struct str text)
{
	for (struct str word; str_split(&text, ' ', &word);)
		if (!str_count(word, '='))
			add_names(writes, kinds, word);
}

static bool next_part(struct str *rest, struct str *part)
{
	size_t end = 0;

	while (end < rest->len && !is_any_of(rest->ptr[end], "|;&("))
		end++;
	*part = str_slice(*rest, 0, end);
	*rest = str_slice(*rest, smaller(end + 1, rest->len), rest->len);
	return part->len || rest->len;
}

void writes_read_command(struct writes *writes, struct str command)
{
	struct call source = { .kind = str_of("") }; /* whose output may be piped to an apply */
	const char *after_source = command.ptr;

	add_keys(writes, command);
	for (struct str rest = command, part; next_part(&rest, &part);) {
		struct call call = read_kubectl(part);

		if (str_contains(part, "curl "))
			read_curl(writes, command);
		if (!str_contains(part, "kubectl") || !call.verb.len)
			continue;

		bool is_substituted = part.ptr > command.ptr && part.ptr[-1] == '(';
		struct str piped = { after_source, (size_t)(part.ptr - after_source) };

		if (call.kind.len && !str_is(call.verb, "get")) {
			add_names(writes, kinds_named(call.kind), call.name);
		} else if (!call.kind.len && source.kind.len) {
			add_names(writes, kinds_named(source.kind), source.name);
			add_all_words(writes, kinds_named(source.kind), piped);
		} else if (!call.kind.len) {
			add_all_words(writes, kinds_in_text(command), piped);
		}
		if (call.kind.len && !is_substituted) {
			source = call;
			after_source = part.ptr + part.len;
		}
	}
}

static void end_manifest(struct writes *writes)
{
	add_names(writes, writes->manifest.has_kind ? writes->manifest.kinds : WRITES_ANYTHING,
		  writes->manifest.name);
	writes->manifest.name.len = 0;
}

/* Only the name in its own metadata is written. Any other refers to something. */
void writes_read_manifest(struct writes *writes, struct str line)
{
	struct str text = str_trim(line), value = text, key = text;
	size_t indent = (size_t)(text.ptr - line.ptr) + 1;

	add_keys(writes, line);
	str_split(&value, ':', &key);
	if (str_is(text, "---")) {
		end_manifest(writes);
		writes->manifest.has_kind = writes->manifest.is_in_metadata = false;
	} else if (str_is(key, "kind") && value.ptr && !writes->manifest.has_kind) {
		writes->manifest.has_kind = true;
		writes->manifest.kinds = kinds_named(value);
	} else if (str_is(key, "metadata") && value.ptr) {
		end_manifest(writes);
		writes->manifest.is_in_metadata = true;
		writes->manifest.indent = 0;
		/* All on this line, in braces. */
		writes->manifest.name = value;
	} else if (writes->manifest.is_in_metadata) {
		if (!writes->manifest.indent)
			writes->manifest.indent = indent;
		writes->manifest.is_in_metadata = indent >= writes->manifest.indent || !text.len;
		if (indent == writes->manifest.indent && str_is(key, "name") && value.ptr)
			writes->manifest.name = value;
	}
}
