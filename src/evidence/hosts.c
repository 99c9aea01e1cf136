#include "evidence/hosts.h"

#include "base/spelling.h"
#include "evidence/words.h"
#include "yaml/scalar.h"

#include <ctype.h>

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
	return spelling_find(word, CHOICES("-h", "-host", "--host", "host", "-z")) >= 0;
}

/* A host stands after "//", "@" or an option for hosts, or before a port. */
static void add_hosts(struct link_collector *c, struct str text, bool expects_host)
{
	for (size_t at = 0; at < text.len; at++) {
		size_t start = at;
		struct str before = str_slice(text, 0, start);

		while (at < text.len && is_host_byte(text.ptr[at]))
			at++;
		if (at == start)
			continue;

		struct str word = str_slice(text, start, at);
		char after = str_at(text, at);
		bool has_port = after == ':' && isdigit((unsigned char)str_at(text, at + 1));
		bool is_user = after == '@' || (after == ':' && !has_port);
		bool is_in_url = str_ends(before, "//") || str_ends(before, "@");
		bool stands_as_host = expects_host || has_port || is_in_url;

		if (stands_as_host && !is_user && islower((unsigned char)word.ptr[0]))
			add_host(c, word);
		if (after != ',')
			expects_host = is_host_option(word);
	}
}

void hosts_read(struct link_collector *collector, struct yaml container)
{
	const char *const lists[] = { "command", "args" };
	struct buf text = { 0 };

	YAML_EACH_ITEM(variable, yaml_get(container, "env")) {
		if (words_in_name(yaml_text(yaml_get(variable, "name")), NAME_OF_HOST))
			add_hosts(collector, yaml_text(yaml_get(variable, "value")), true);
	}
	ARRAY_EACH(list, lists) {
		YAML_EACH_ITEM(argument, yaml_get(container, *list)) {
			yaml_append_text(&text, argument);
			buf_putc(&text, ' ');
		}
	}
	/* A Job that makes a certificate only writes its hosts into it. */
	if (!words_in_command(buf_str(&text), SIGN_MAKES_CERTIFICATE))
		add_hosts(collector, buf_str(&text), false);
	buf_free(&text);
}
