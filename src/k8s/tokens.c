#include "k8s/tokens.h"

#include "base/table.h"
#include "yaml/scalar.h"

#include <ctype.h>

typedef VEC(uint64_t) hashes;

static const char *const waiting_words[] = { "wait", "check", "until", "pending", "status" };
static const char *const waiting_prefixes[] = { "wait-for-", "wait-", "await-" };

uint64_t token_hash(struct str word)
{
	return table_key(0, word);
}

static int by_value(const void *a, const void *b)
{
	return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool tokens_have(struct token_set set, const char *word)
{
	uint64_t hash = token_hash(str_of(word));

	return set.len && bsearch(&hash, set.items, set.len, sizeof(hash), by_value);
}

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '-' || byte == '.' || byte == '_';
}

static void add_word(hashes *all, struct str word)
{
	while (word.len && word.ptr[word.len - 1] == '.')
		word.len--;
	if (!word.len || word.ptr[0] == '-')
		return;
	for (size_t at = 0; at < word.len; at++)
		if (isupper((unsigned char)word.ptr[at]) || word.ptr[at] == '_')
			return;
	VEC_PUSH(all, token_hash(word));
}

static void add_words(hashes *all, struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		size_t start = at;

		/* The default in ${NAME:-default}. */
		if (text.ptr[at] == '-' && at && text.ptr[at - 1] == ':')
			continue;
		while (at < text.len && is_word_byte(text.ptr[at]))
			at++;
		add_word(all, str_slice(text, start, at));
	}
}

/* Sorts and frees `all`. */
static struct token_set keep(hashes *all, struct arena *arena)
{
	size_t distinct = 0;

	VEC_SORT(all, by_value);
	VEC_EACH(hash, all)
		if (!distinct || all->items[distinct - 1] != *hash)
			all->items[distinct++] = *hash;
	all->len = distinct;

	struct token_set set = { ARENA_COPY_VEC(arena, all), distinct };

	free(all->items);
	return set;
}

static void append(struct buf *text, struct yaml scalar)
{
	yaml_append_text(text, scalar);
	buf_putc(text, '\n');
}

static void append_command(struct buf *text, struct yaml container)
{
	YAML_EACH_ITEM(argument, yaml_get(container, "command"))
		append(text, argument);
	YAML_EACH_ITEM(argument, yaml_get(container, "args"))
		append(text, argument);
	append(text, yaml_get(container, "source"));
}

static void add_container_words(hashes *all, struct yaml container, struct buf *text)
{
	text->len = 0;
	append_command(text, container);
	YAML_EACH_ITEM(variable, yaml_get(container, "env"))
		append(text, yaml_get(variable, "value"));
	add_words(all, buf_str(text));
}

static bool speaks_of_migrations(struct yaml container, struct buf *text)
{
	text->len = 0;
	append(text, yaml_get(container, "name"));
	append_command(text, container);
	return str_contains_nocase(buf_str(text), "migrat");
}

static void read_init_container(struct pod *pod, hashes *words, struct yaml container,
				struct buf *text)
{
	struct str name = yaml_text(yaml_get(container, "name"));

	add_container_words(words, container, text);
	ARRAY_EACH(prefix, waiting_prefixes)
		if (str_starts(name, *prefix))
			add_word(words, str_slice(name, strlen(*prefix), name.len));
	/* One that runs the migrations itself waits for nothing. */
	if (speaks_of_migrations(container, text))
		ARRAY_EACH(word, waiting_words)
			pod->waits_for_migrations |= str_contains_nocase(buf_str(text), *word);
}

static bool has_secret_variables(struct yaml container)
{
	YAML_EACH_ITEM(variable, yaml_get(container, "env"))
		if (yaml_dig(variable, "valueFrom.secretKeyRef").doc)
			return true;
	YAML_EACH_ITEM(source, yaml_get(container, "envFrom"))
		if (yaml_get(source, "secretRef").doc)
			return true;
	return false;
}

const struct pod *tokens_read_pod(struct yaml spec, const struct resource *resource,
				  struct summary_options options)
{
	struct pod pod = { .is_migration = str_contains_nocase(str_of(resource->name), "migrat") };
	hashes init_tokens = { 0 }, words = { 0 };
	struct buf text = { 0 };

	YAML_EACH_ITEM(container, yaml_get(spec, "initContainers"))
		read_init_container(&pod, &init_tokens, container, &text);
	if (resource->is_task || options.wants_mentions) {
		VEC_EACH(word, &init_tokens)
			VEC_PUSH(&words, *word);
		YAML_EACH_ITEM(container, yaml_get(spec, "containers")) {
			add_container_words(&words, container, &text);
			pod.is_migration |= speaks_of_migrations(container, &text);
			pod.takes_credentials |= has_secret_variables(container);
		}
		YAML_EACH_ITEM(workflow_step, yaml_get(spec, "templates")) {
			add_container_words(&words, yaml_get(workflow_step, "container"), &text);
			add_container_words(&words, yaml_get(workflow_step, "script"), &text);
		}
	}
	pod.init_tokens = keep(&init_tokens, options.arena);
	pod.tokens = keep(&words, options.arena);
	buf_free(&text);
	return arena_copy(options.arena, &pod, sizeof(pod));
}

static void add_lines_about_jobs(hashes *all, struct yaml data)
{
	struct buf text = { 0 };

	YAML_EACH_KEY(key, data) {
		text.len = 0;
		append(&text, key);
		text.data[text.len - 1] = ' ';
		append(&text, yaml_next(key));
		for (struct str rest = buf_str(&text), line; str_split(&rest, '\n', &line);)
			if (str_contains_nocase(line, "job"))
				add_words(all, line);
	}
	buf_free(&text);
}

struct token_set tokens_read_mentions(struct yaml node, struct kind kind, struct arena *arena)
{
	hashes all = { 0 };

	if (kind_equal(kind, KIND_CONFIG_MAP))
		add_lines_about_jobs(&all, yaml_get(node, "data"));
	if (kind_equal(kind, KIND_ROLE) || kind_equal(kind, KIND_CLUSTER_ROLE))
		YAML_EACH_ITEM(rule, yaml_get(node, "rules"))
			YAML_EACH_ITEM(name, yaml_get(rule, "resourceNames"))
				add_word(&all, yaml_text(name));
	return keep(&all, arena);
}
