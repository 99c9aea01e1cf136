#include "diff/diff.h"

#include "diff/fingerprints.h"
#include "diff/versions.h"

static bool read_version(struct version *version, struct release *release, struct failure *failure)
{
	version->plan = &release->plan;
	version->reader = (struct step_reader){ release, .reads_output = true };
	version->prints = mem_alloc(release->plan.steps.len, sizeof(*version->prints));
	VEC_EACH(step, &release->plan.steps)
		if (step_is_applied(*step))
			*table_slot(&version->applied, step_identity(*step, step_name(*step))) =
				(*step)->index;
	return fingerprints_read(release, version->prints, failure);
}

const char *diff_release_of_marker(const struct plan *plan, struct arena *arena)
{
	EACH_IN(step, &plan->steps) {
		const char *name = step->resource->name, *suffix = strstr(name, "-" MARKER_SUFFIX);

		if (step_has_own_role(step, "marker") && suffix)
			return arena_text(arena, (struct str){ name, (size_t)(suffix - name) });
	}
	return NULL;
}

/* Within a wave, pruning comes first. */
static int in_sync_order(const void *left, const void *right)
{
	const struct sync_change *a = left, *b = right;
	int order = sync_position_compare(a->at, b->at);

	order = order ? order : COMPARE(a->action != ACTION_PRUNE, b->action != ACTION_PRUNE);
	return order ? order : step_compare(a->step, b->step);
}

static void put_in_words(struct sync_change *change, const struct version *old,
			 const struct version *new)
{
	const struct step *step = change->step, *before = version_find(old, step);

	change->identity = identity_of(step, step_name(step));
	change->is_of_hook = step->place.is_hook;
	change->is_as_before = change->is_of_hook && before &&
			       old->prints[before->index].whole == new->prints[step->index].whole;
}

bool diff_releases(struct release *old, struct release *new, sync_changes *changes,
		   struct failure *failure)
{
	struct version versions[2] = { 0 };
	bool ok = read_version(&versions[0], old, failure) &&
		  read_version(&versions[1], new, failure) &&
		  diff_add_applied(&versions[0], &versions[1], changes, failure);

	if (ok) {
		diff_add_pruned(&versions[0], &versions[1], changes);
		VEC_SORT(changes, in_sync_order);
		VEC_EACH(change, changes)
			put_in_words(change, &versions[0], &versions[1]);
	}
	ARRAY_EACH(version, versions) {
		free(version->prints);
		table_free(&version->applied);
		step_reader_free(&version->reader);
	}
	return ok;
}
