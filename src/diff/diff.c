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
	}
	ARRAY_EACH(version, versions) {
		free(version->prints);
		table_free(&version->applied);
		step_reader_free(&version->reader);
	}
	return ok;
}
