/* A client-side apply replaces a custom resource's list of finalizers whole. */
#include "audit/between.h"

struct children {
	struct table by_key;
	VEC(struct claim) lacking;
	struct arena arena;
};

static void collect(void *context, const struct result *result)
{
	struct children *all = context;

	VEC_EACH(claim, &result->claims) {
		struct claim kept = *claim;

		if (claim->type != LACKS_FINALIZERS)
			continue;
		kept.what = arena_text(&all->arena, str_of(claim->what));
		*table_slot(&all->by_key, number_key(claim->key)) = (uint32_t)all->lacking.len;
		VEC_PUSH(&all->lacking, kept);
	}
}

static void report(void *context, struct result *result, struct arena *arena)
{
	const struct children *all = context;

	VEC_EACH(claim, &result->claims) {
		uint32_t index = table_get(&all->by_key, number_key(claim->key));

		if (claim->type != APPLIES_CHILD || index == TABLE_NONE)
			continue;

		const struct claim *child = &all->lacking.items[index];
		struct outside_finding finding = { FINDING_CHILD_FINALIZER, claim->what,
						   .is_old = claim->is_old && child->is_old };

		finding.text =
			arena_printf(arena,
				     "%s: for its delete hooks Argo CD adds finalizers that its "
				     "manifest does not list, and each sync removes them: %s",
				     claim->what, child->what);
		result_add_finding(result, finding, arena);
	}
}

bool child_finalizer(struct results *results, struct failure *failure)
{
	struct children all = { 0 };
	bool ok = results_visit(results, collect, &all, failure) &&
		  (!all.lacking.len || results_amend(results, report, &all, failure));

	free(all.lacking.items);
	table_free(&all.by_key);
	arena_free(&all.arena);
	return ok;
}
