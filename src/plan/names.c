#include "plan/names.h"

#include "plan/correct.h"

#include <ctype.h>
#include <inttypes.h>

/* A Job's name becomes a label's value. */
enum { LONGEST_NAME = 63, DIGEST_DIGITS = 10, SHORT_DIGITS = 6 };

struct table *names_taken(struct plan *plan)
{
	struct table *taken = plan_table(plan);

	ALL_STEPS(step, plan)
		table_add(taken, text_key(str_of(step_name(step))));
	return taken;
}

static struct str cut(struct str base, size_t longest)
{
	if (base.len > longest)
		base.len = longest;
	while (base.len && !isalnum((unsigned char)str_at(base, base.len - 1)))
		base.len--;
	return base;
}

static bool is_free(const struct table *taken, const char *name)
{
	return strlen(name) <= LONGEST_INDEXED_NAME && !strchr(name, '.') &&
	       !table_has(taken, text_key(str_of(name)));
}

const char *names_derive(struct plan *plan, struct table *taken, const char *base,
			 const char *suffix)
{
	const char *name =
		arena_printf(&plan->arena, "%.*s-%s", STR_ARG(cut(str_of(base), SIZE_MAX)), suffix);
	struct buf start = { 0 };

	buf_add(&start,
		cut(str_of(base), LONGEST_INDEXED_NAME - strlen(suffix) - SHORT_DIGITS - 2));
	for (size_t at = 0; at < start.len; at++)
		start.data[at] = (char)(start.data[at] == '.' ? '-' : start.data[at]);
	/* The table also counts the tries for each name, so that many alike stay linear. */
	for (struct key tries = key_and(text_key(str_of(base)), str_of(suffix));
	     !is_free(taken, name);)
		name = arena_printf(&plan->arena, "%s-%0*" PRIx64 "-%s", buf_text(&start),
				    SHORT_DIGITS,
				    str_hash(str_of(base), ++*table_slot(taken, tries)) >>
					    (64 - 4 * SHORT_DIGITS),
				    suffix);
	table_add(taken, text_key(str_of(name)));
	buf_free(&start);
	return name;
}

const char *names_derive_long(struct plan *plan, const struct table *taken, const char *base,
			      const char *suffix)
{
	const char *name = arena_printf(&plan->arena, "%s-%s", base, suffix);

	for (unsigned number = 2; table_has(taken, text_key(str_of(name))); number++)
		name = arena_printf(&plan->arena, "%s-%s-%u", base, suffix, number);
	return name;
}

const char *names_with_digest(struct plan *plan, const char *base, uint64_t digest)
{
	struct str start = cut(str_of(base), LONGEST_NAME - 1 - DIGEST_DIGITS);

	return arena_printf(&plan->arena, "%.*s%s%0*" PRIx64, STR_ARG(start), start.len ? "-" : "",
			    DIGEST_DIGITS,
			    str_hash(str_of(base), digest) >> (64 - 4 * DIGEST_DIGITS));
}

bool names_has_digest(struct plan *plan, const char *name, uint64_t digest)
{
	size_t len = strlen(name);

	if (len <= DIGEST_DIGITS)
		return false;

	/* A generateName had a dash at its end. */
	const char *base = arena_text(&plan->arena, (struct str){ name, len - DIGEST_DIGITS - 1 }),
		   *dashed = arena_printf(&plan->arena, "%s-", base);

	return same_text(names_with_digest(plan, base, digest), name) ||
	       same_text(names_with_digest(plan, dashed, digest), name);
}

void names_give(struct plan *plan, const struct step *step, const char *name)
{
	plan_add_edit(plan, step, (struct edit){ EDIT_TEXT, "metadata", "name", name });
	plan_add_edit(plan, step, (struct edit){ EDIT_TEXT, "metadata", "generateName", NULL });
}
