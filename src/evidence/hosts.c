#include "evidence/hosts.h"

#include "base/spelling.h"
#include "evidence/words.h"
#include "yaml/scalar.h"

#include <ctype.h>

enum { MOST_HOSTS = 256 };

static bool is_host_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '-' || byte == '.';
}

/* NAME, NAME.NAMESPACE, or [POD.]NAME.NAMESPACE.svc and so on. Any other is outside the cluster. */
static void add_host(struct link_collector *c, struct str host)
{
	struct str labels[4] = { 0 };
	size_t count = 0;

	while (count < COUNT_OF(labels) && str_split(&host, '.', &labels[count]))
		count++;

	size_t first = str_is(labels[3], "svc");

	if (count <= 2 || str_is(labels[first + 2], "svc"))
		references_add(c, LINK_CONNECTS, &KIND_SERVICE, labels[first],
			       count > 1 ? arena_text(c->arena, labels[first + 1]) : NULL);
}

static bool is_host_option(struct str word)
{
	return (word.ptr[0] == '-' || word.ptr[0] == 'h') &&
	       str_is_among(word, "-h -host --host --hostname host -z -zv -vz");
}

struct host_finder {
	struct str text;
	size_t at;
	bool expects_host;
};

/* A host stands after "//", "@" or an option for hosts, or before a port. */
static bool next_host(struct host_finder *finder, struct str *word)
{
	struct str text = finder->text;

	while (finder->at < text.len) {
		size_t start = finder->at, end = start;

		while (end < text.len && is_host_byte(text.ptr[end]))
			end++;
		finder->at = end + 1;
		if (end == start)
			continue;
		*word = str_slice(text, start, end);

		struct str before = str_slice(text, 0, start);
		char after = str_at(text, end);
		bool has_port = after == ':' && isdigit((unsigned char)str_at(text, end + 1));
		bool is_user = after == '@' || (after == ':' && !has_port);
		bool is_in_url = str_ends(before, "//") || str_ends(before, "@");
		bool stands_as_host = finder->expects_host || has_port || is_in_url;

		if (after != ',')
			finder->expects_host = is_host_option(*word);
		if (stands_as_host && !is_user && islower((unsigned char)word->ptr[0]))
			return true;
	}
	return false;
}

static void add_hosts(struct link_collector *c, struct str text, bool expects_host)
{
	struct host_finder finder = { text, .expects_host = expects_host };

	for (struct str host; c->links.len < MOST_HOSTS && next_host(&finder, &host);)
		add_host(c, host);
}

void hosts_blank_out(struct buf *text)
{
	struct host_finder finder = { .text = buf_str(text) };

	for (struct str host; next_host(&finder, &host);)
		memset(text->data + (host.ptr - text->data), 'x', host.len);
}

void hosts_read_script(struct link_collector *collector, struct str script)
{
	/* A Job that makes a certificate only writes its hosts into it. */
	if (!words_in_command(script, SIGN_MAKES_CERTIFICATE))
		add_hosts(collector, script, false);
}

static void add_hosts_of_variable(struct link_collector *c, struct yaml variable,
				  struct str command)
{
	size_t first = c->links.len;

	if (words_in_name(yaml_text(yaml_get(variable, "name")), NAME_OF_HOST))
		add_hosts(c, yaml_text(yaml_get(variable, "value")), true);
	for (size_t i = first; i < c->links.len; i++)
		c->links.items[i].is_in_variable =
			!str_contains(command, yaml_copy(variable, "name", c->arena));
}

void hosts_read(struct link_collector *collector, struct yaml container)
{
	const char *const lists[] = { "command", "args" };
	struct buf text = { 0 };

	ARRAY_EACH(list, lists) {
		YAML_EACH_ITEM(argument, yaml_get(container, *list)) {
			yaml_append_text(&text, argument);
			buf_putc(&text, ' ');
		}
	}
	hosts_read_script(collector, buf_str(&text));
	YAML_EACH_ITEM(variable, yaml_get(container, "env"))
		add_hosts_of_variable(collector, variable, buf_str(&text));
	buf_free(&text);
}

/* Whether a text ends in a dash and an ordinal, which may be a variable or a placeholder. */
static bool ends_in_ordinal(struct str text)
{
	enum { LONGEST_ORDINAL = 24 };
	size_t dash = text.len;

	while (dash && text.len - dash < LONGEST_ORDINAL && !is_any_of(text.ptr[dash - 1], "- \n"))
		dash--;

	struct str ordinal = str_slice(text, dash, text.len);
	int64_t number;

	return dash > 1 && text.ptr[dash - 1] == '-' &&
	       (str_to_int(ordinal, &number) || is_any_of(str_at(ordinal, 0), "$%{"));
}

void hosts_add_member_services(token_list *services, struct str text)
{
	for (size_t dot = str_find(text, 0, '.'); dot < text.len;
	     dot = str_find(text, dot + 1, '.')) {
		size_t end = dot + 1;

		while (is_host_byte(str_at(text, end)) && text.ptr[end] != '.')
			end++;
		if (ends_in_ordinal(str_slice(text, 0, dot)))
			tokens_add_word(services, str_slice(text, dot + 1, end));
	}
}
