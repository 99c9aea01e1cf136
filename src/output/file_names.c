#include "output/file_names.h"

#include <ctype.h>
#include <inttypes.h>

/* Together well under 255 bytes, and under the 143 of eCryptfs. */
enum { LONGEST_SCOPE = 63, LONGEST_STEM = 120, HASH_DIGITS = 10 };

static bool is_safe(char byte)
{
	return (byte >= 'a' && byte <= 'z') || isdigit((unsigned char)byte) || byte == '-' ||
	       byte == '.';
}

/* Returns whether the part came through unchanged, but for a kind's capitals. */
static bool add_part(struct buf *name, const char *part, size_t longest, bool is_kind)
{
	bool exact = *part;

	for (size_t at = 0; part[at]; at++) {
		char byte = (char)tolower((unsigned char)part[at]);

		if (at == longest)
			return false;
		if (!is_safe(byte) || (byte == '.' && (!at || part[at - 1] == '.')))
			byte = '-';
		if (!name->len && byte == '-')
			byte = 'x';
		exact &= is_kind ? byte == tolower((unsigned char)part[at]) : byte == part[at];
		buf_putc(name, byte);
	}
	return exact;
}

static void add_stem(struct buf *name, const struct step *step)
{
	const struct resource *resource = step->resource;
	const char *namespace = resource->row->is_cluster_scoped ? NULL : resource->namespace;
	bool exact = true;

	if (namespace) {
		exact &= add_part(name, namespace, LONGEST_SCOPE, false);
		buf_putc(name, '_');
	}
	exact &= add_part(name, resource->kind.name, LONGEST_SCOPE / 2, true);
	if (!resource->row->is_built_in) {
		buf_putc(name, '.');
		exact &= add_part(name, resource->kind.group, LONGEST_STEM - 10 - name->len, false);
	}
	buf_putc(name, '_');
	exact &= add_part(name, step_name(step), LONGEST_STEM - name->len, false);
	if (exact)
		return;

	uint64_t hash = str_hash(str_of(resource->kind.group), str_hash(str_of(namespace), 0));

	hash = str_hash(str_of(step_name(step)), str_hash(str_of(resource->kind.name), hash));
	buf_printf(name, "+%0*" PRIx64, HASH_DIGITS, hash >> (64 - 4 * HASH_DIGITS));
}

const char *file_name_for(const struct step *step, struct table *taken, struct arena *arena)
{
	struct buf name = { 0 };

	add_stem(&name, step);

	uint32_t *copies = table_slot(taken, text_key(buf_str(&name)));

	*copies = *copies == TABLE_NONE ? 1 : *copies + 1;
	/* A tilde sorts after the dot, so the last copy is still the one that Argo CD keeps. */
	if (*copies > 1)
		buf_printf(&name, "~%u", *copies);
	buf_puts(&name, ".yaml");
	return arena_take(arena, &name);
}

bool file_name_is_ours(struct str name)
{
	for (size_t at = 0; at < name.len; at++)
		if (!is_safe(name.ptr[at]) && !is_any_of(name.ptr[at], "_+~"))
			return false;
	return str_ends(name, ".yaml") && isalnum((unsigned char)name.ptr[0]) &&
	       str_find(name, 0, '_') < name.len;
}
