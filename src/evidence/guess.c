#include "evidence/guess.h"

#include "evidence/words.h"

#include <ctype.h>

const char *guess_plural(const struct resource *resource, struct arena *arena)
{
	struct buf plural = { 0 };

	if (resource->row->plural)
		return resource->row->plural;
	for (const char *letter = resource->kind.name; *letter; letter++)
		buf_putc(&plural, (char)tolower((unsigned char)*letter));
	if (str_ends(buf_str(&plural), "y") && !str_ends(buf_str(&plural), "ay")) {
		plural.len--;
		buf_putc(&plural, 'i');
	}
	if (str_ends(buf_str(&plural), "s") || str_ends(buf_str(&plural), "i"))
		buf_putc(&plural, 'e');
	buf_putc(&plural, 's');
	return arena_take(arena, &plural);
}

bool guess_cluster_scope(struct kind kind)
{
	return str_starts(str_of(kind.name), "Cluster") && !same_text(kind.name, "Cluster");
}

enum likeness guess_likeness(const char *workload, const struct kind_row *row)
{
	struct str name = str_of(workload);

	if (row->operator_name && words_are_in_name(name, row->operator_name))
		return LIKE_ITS_OPERATOR;
	if (words_in_name(name, NAME_OF_OPERATOR))
		return LIKE_OPERATOR;
	if (words_in_name(name, NAME_OF_CONTROLLER))
		return LIKE_CONTROLLER;
	return words_in_name(name, NAME_OF_MANAGER) ? LIKE_MANAGER : LIKE_NOTHING;
}
