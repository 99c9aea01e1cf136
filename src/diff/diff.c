#include "diff/diff.h"

#include "diff/fingerprints.h"
#include "release/fields.h"
#include "release/reader.h"

struct version {
	struct plan *plan;
	struct fingerprint *prints;
	struct step_reader reader;
	struct table applied; /* by identity, the last copy */
};

static const struct step *find(const struct version *version, const struct step *step)
{
	uint32_t index = table_get(&version->applied, step_identity(step, step_name(step)));

	return index == TABLE_NONE ? NULL : version->plan->steps.items[index];
}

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

static bool is_installed(const struct version *old, const struct version *new)
{
	const char *wanted = NULL;

	EACH_IN(step, &new->plan->steps)
		if (!wanted && step_has_own_role(step, "marker"))
			wanted = step->resource->name;
	/* A marker of the whole release counts for each of its charts. */
	EACH_IN(step, &old->plan->steps)
		if (step_has_own_role(step, "marker") &&
		    str_starts(str_of(wanted), step->resource->name))
			return true;
	return false;
}

/* False if it is held and skipped. */
static bool describe_hook(struct sync_change *change, const struct step *before, bool has_marker,
			  bool is_first_sync)
{
	const struct step *step = change->step;
	unsigned events = step->hook.events;
	bool is_for_install = events & ON_INSTALL && !(events & ON_UPGRADE);

	if (!step->resource->is_task) {
		change->action = before ? ACTION_RECREATE : ACTION_CREATE;
		if (before)
			change->danger = step->resource->row->loss;
		if (before && step_is_tracked(before) &&
		    !step_has_sync_option(before, "Prune=false"))
			change->danger = "it becomes a hook, so self-heal can prune it until the "
					 "next full sync";
		return true;
	}
	change->action = ACTION_RUN;
	if (step->place.is_held && is_for_install == has_marker)
		return false;
	if (step->place.is_held && is_for_install && !is_first_sync)
		change->danger = "it is for an install, and runs again unless you first give the "
				 "app its marker";
	else if (is_for_install && !is_first_sync &&
		 !step_silences(step, FINDING_INSTALL_TASK_RERUNS))
		change->danger = "Helm runs it only at install, but this sync runs it again";
	return true;
}

static bool is_generated(const struct step *secret)
{
	return secret->resource->evidence->looks_generated ||
	       (secret->hook.role == ROLE_LASTING && !(secret->hook.events & ON_UPGRADE));
}

/* False if nothing happens to it. */
static bool describe_update(struct sync_change *change, const struct step *before,
			    const struct version *old, const struct version *new)
{
	const struct step *step = change->step;
	const struct fingerprint *was = &old->prints[before->index],
				 *is = &new->prints[step->index];
	const char *field = before->resource->is_immutable && was->data != is->data
				    ? "data"
				    : fingerprint_refused_field(was, is, step->resource->row);
	bool forces = step_has_sync_option(step, "Force=true");

	change->action = forces && (field || step_has_sync_option(step, "Replace=true"))
				 ? ACTION_RECREATE
				 : ACTION_UPDATE;
	if (change->action == ACTION_RECREATE)
		change->danger = step->resource->row->loss;
	else if (field)
		change->danger = arena_printf(&new->plan->arena,
					      "its %s cannot be changed, so the sync fails", field);
	else if (is->size && is->size < was->size)
		change->danger = "its size cannot shrink, so the sync fails";
	if (!change->danger && step_is(step, KIND_SECRET) && was->data != is->data &&
	    is_generated(before) && !step_silences(step, FINDING_UNSTABLE_SECRET))
		change->danger = "its data looks generated and changes, so the sync overwrites the "
				 "value that is in use";
	return was->whole != is->whole || change->action == ACTION_RECREATE;
}

static void add_applied(const struct version *old, const struct version *new, sync_changes *changes)
{
	bool has_marker = is_installed(old, new);

	EACH_IN(step, &new->plan->steps) {
		struct sync_change change = { ACTION_CREATE, step, .at = step->place.at };
		const struct step *before = find(old, step);
		bool happens = find(new, step) == step && !resource_value(step->resource, OWN_ROLE);

		if (happens && step->place.is_hook)
			happens = describe_hook(&change, before, has_marker, !old->applied.len);
		else if (happens && before)
			happens = describe_update(&change, before, old, new);
		if (happens)
			VEC_PUSH(changes, change);
	}
}

static step_list find_gone(const struct version *old, const struct version *new)
{
	step_list gone = { 0 };

	EACH_IN(step, &old->plan->steps)
		if (step_is_tracked(step) && !find(new, step) && find(old, step) == step)
			VEC_PUSH(&gone, step);
	steps_sort(&gone, step_compare);
	return gone;
}

/* Argo CD prunes in the reverse order of the waves of all that has gone. */
static void add_pruned(const struct version *old, const struct version *new, sync_changes *changes)
{
	step_list gone = find_gone(old, new);
	long long last = plan_last_wave(new->plan, step_is_applied);
	long long *waves = mem_alloc(gone.len, sizeof(*waves));
	size_t count = 0;

	for (size_t i = 0; i < gone.len; i++) {
		count += !i || step_precedes(gone.items[i - 1], gone.items[i]);
		waves[count - 1] = gone.items[i]->place.at.wave;
		last = last > waves[count - 1] ? last : waves[count - 1];
	}
	for (size_t i = 0; i < gone.len; i++) {
		const struct step *step = gone.items[i];
		bool is_last = effective_sync_option(step, plan_app(new->plan), "PruneLast=true") ||
			       new->plan->options.config->prune_last == PRUNE_LAST_APPLICATION;

		count -= i && step_precedes(gone.items[i - 1], step);

		struct sync_change change = {
			ACTION_PRUNE, step, .at = SYNC_WAVE(is_last ? last + 1 : waves[count - 1])
		};

		if (step_has_sync_option(step, "Prune=false"))
			change.action = ACTION_LEAVE;
		if (!resource_value(step->resource, OWN_ROLE))
			VEC_PUSH(changes, change);
	}
	free(gone.items);
	free(waves);
}

/* What a prune can go wrong against. Each may be NULL. */
struct surroundings {
	const struct step *last_early_job; /* which Argo CD alone runs before it prunes */
	const struct step *unhealthy; /* it may never be healthy, and nothing else waits for it */
};

static struct surroundings surroundings_of(const struct plan *plan, const sync_changes *changes)
{
	long long last = plan_last_wave(plan, step_is_applied);
	bool is_awaited = plan_unawaited_wave(plan, step_is_applied) != last;
	struct surroundings around = { 0 };

	VEC_EACH(change, changes)
		if (change->action == ACTION_RUN && change->at.phase == PHASE_SYNC &&
		    change->at.wave < 0)
			around.last_early_job = later_step(around.last_early_job, change->step);
	EACH_IN(step, &plan->steps) {
		enum health health = step->resource->health;

		is_awaited |= step_is_applied(step) && step->place.at.phase == PHASE_POST;
		if (step_is_tracked(step) && step->place.at.wave == last &&
		    (health == HEALTH_ADDRESS || health == HEALTH_NEVER))
			around.unhealthy = step;
	}
	if (is_awaited)
		around.unhealthy = NULL;
	return around;
}

static const char *danger_of_pruning(const struct sync_change *change, struct surroundings around,
				     const struct version *new)
{
	const struct step *step = change->step, *job = around.last_early_job;
	struct arena *arena = &new->plan->arena;

	if (step->resource->row->loss)
		return step->resource->row->loss;
	if (!new->applied.len)
		return "the new side is empty, so the whole app is pruned";
	if (step->resource->has_secret_data)
		return "deleting it loses its data";
	if (job && change->at.wave <= job->place.at.wave)
		return arena_printf(arena,
				    "it is pruned before %s/%s has run, and even if that fails",
				    STEP_ARG(job));
	if (around.unhealthy && change->at.wave > around.unhealthy->place.at.wave)
		return arena_printf(
			arena, "it is pruned last, so the sync hangs if %s/%s does not get healthy",
			STEP_ARG(around.unhealthy));
	return NULL;
}

static void judge_prunes(const struct version *new, sync_changes *changes)
{
	struct surroundings around = surroundings_of(new->plan, changes);

	VEC_EACH(change, changes) {
		if (change->action == ACTION_PRUNE)
			change->danger = danger_of_pruning(change, around, new);
		if (change->action == ACTION_LEAVE)
			change->danger =
				"it has Prune=false, so it stays until you delete it by hand, and "
				"until then it shifts the waves in which others are pruned";
	}
}

static bool are_version_labels(const char *pointers)
{
	for (struct str rest = str_of(pointers), pointer; str_split(&rest, '\n', &pointer);)
		if (!str_starts(pointer, "/metadata/labels/") ||
		    !str_is_among(str_slice(pointer, strlen("/metadata/labels/"), pointer.len),
				  "helm.sh~1chart chart app.kubernetes.io~1version version"))
			return false;
	return true;
}

/* The old and the new step of each change to a resource that stays, in the order to read them. */
static step_pairs find_edited(const struct version *old, const struct version *new,
			      const sync_changes *changes)
{
	step_pairs pairs = { 0 };

	VEC_EACH(change, changes) {
		const struct step *step = change->step, *before = find(old, step);

		if ((change->action == ACTION_UPDATE || change->action == ACTION_RECREATE) &&
		    old->prints[before->index].whole != new->prints[step->index].whole)
			VEC_PUSH(&pairs, step_pair_of(old->reader.release, before,
						      new->reader.release, step));
	}
	step_pairs_sort(&pairs);
	return pairs;
}

static bool read_node(struct version *version, const struct step *step, struct yaml *node,
		      struct failure *failure)
{
	return step_reader_read_at(&version->reader, step, version->prints[step->index].node, node,
				   failure);
}

/* `changes` are of the new release's steps alone. */
static bool name_fields(struct version *old, struct version *new, sync_changes *changes,
			struct failure *failure)
{
	step_pairs pairs = find_edited(old, new, changes);
	size_t *change_of_step = mem_alloc(new->plan->steps.len, sizeof(*change_of_step));
	bool ok = true;

	for (size_t i = 0; i < changes->len; i++)
		change_of_step[changes->items[i].step->index] = i;
	VEC_EACH(pair, &pairs) {
		struct sync_change *change = &changes->items[change_of_step[pair->second->index]];
		struct yaml was, is;

		ok = read_node(old, pair->first, &was, failure) &&
		     read_node(new, pair->second, &is, failure);
		if (!ok)
			break;
		change->fields = fields_compare(change->step, was, is, &new->plan->arena);
		change->is_only_version = change->action == ACTION_UPDATE && !change->danger &&
					  are_version_labels(change->fields.exact);
	}
	free(change_of_step);
	free(pairs.items);
	return ok;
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
		  read_version(&versions[1], new, failure);

	if (ok) {
		add_applied(&versions[0], &versions[1], changes);
		ok = name_fields(&versions[0], &versions[1], changes, failure);
		add_pruned(&versions[0], &versions[1], changes);
		judge_prunes(&versions[1], changes);
		VEC_SORT(changes, in_sync_order);
	}
	ARRAY_EACH(version, versions) {
		free(version->prints);
		table_free(&version->applied);
		step_reader_free(&version->reader);
	}
	return ok;
}
