/* Helm refuses a second release of an object. Under Argo CD each sync takes it from the other. */
#include "audit/between.h"

enum { MOST_NAMED = 5 };

/* Of the apps that claim one object, two that differ in their names. */
struct owners {
	const char *names[2];
	bool are_old; /* all of their claims */
};

struct objects {
	VEC(uint64_t) keys;
	struct table contested; /* into `owners` */
	VEC(struct owners) owners;
	struct arena arena;
};

static void collect(void *context, const struct result *result)
{
	struct objects *all = context;

	VEC_EACH(claim, &result->claims)
		if (claim->type == CLAIMS_OBJECT)
			VEC_PUSH(&all->keys, claim->key);
}

static int by_value(const void *a, const void *b)
{
	return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void find_contested(struct objects *all)
{
	VEC_SORT(&all->keys, by_value);
	for (size_t i = 1; i < all->keys.len; i++) {
		struct key key = number_key(all->keys.items[i]);

		if (key.number != all->keys.items[i - 1] || table_has(&all->contested, key))
			continue;
		*table_slot(&all->contested, key) = (uint32_t)all->owners.len;
		VEC_PUSH(&all->owners, (struct owners){ .are_old = true });
	}
}

static struct owners *owners_of(const struct objects *all, const struct claim *claim)
{
	uint32_t index = table_get(&all->contested, number_key(claim->key));

	return claim->type == CLAIMS_OBJECT && index != TABLE_NONE ? &all->owners.items[index]
								   : NULL;
}

/* Two rows of one name are two versions of one app, or belong to two Argo CDs. */
static void name_owners(void *context, const struct result *result)
{
	struct objects *all = context;

	VEC_EACH(claim, &result->claims) {
		struct owners *owners = owners_of(all, claim);

		if (!owners)
			continue;
		owners->are_old &= claim->is_old;
		if (!owners->names[1] && !same_text(owners->names[0], result->name))
			owners->names[owners->names[0] != NULL] =
				arena_text(&all->arena, str_of(result->name));
	}
}

static void report(void *context, struct result *result, struct arena *arena)
{
	struct outside_finding finding = { FINDING_SHARED_OBJECT, .is_old = true };
	struct buf list = { 0 };
	size_t count = 0;

	VEC_EACH(claim, &result->claims) {
		const struct owners *owners = owners_of(context, claim);

		if (!owners || !owners->names[1])
			continue;
		finding.is_old &= owners->are_old;
		if (!count)
			finding.subject = claim->what;
		if (count++ < MOST_NAMED)
			buf_join_printf(&list, ", ", "%s with %s", claim->what,
					owners->names[same_text(owners->names[0], result->name)]);
	}
	buf_end_list(&list, count, MOST_NAMED);
	finding.text =
		arena_printf(arena,
			     "it shares objects with another app, so each sync takes them from "
			     "the other, and to delete either app deletes them: %s",
			     buf_text(&list));
	if (count)
		result_add_finding(result, finding, arena);
	buf_free(&list);
}

bool shared_object(struct results *results, struct failure *failure)
{
	struct objects all = { 0 };
	bool ok = results_visit(results, collect, &all, failure);

	find_contested(&all);
	if (ok && all.owners.len)
		ok = results_visit(results, name_owners, &all, failure) &&
		     results_amend(results, report, &all, failure);
	free(all.keys.items);
	free(all.owners.items);
	table_free(&all.contested);
	arena_free(&all.arena);
	return ok;
}
