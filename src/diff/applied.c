/* What a sync creates, updates and runs, and what can go wrong with that. */
#include "diff/versions.h"
#include "diff/words.h"
#include "k8s/field_path.h"
#include "plan/lookup.h"
#include "release/fields.h"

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

/* What the gates will find. */
struct cluster {
	const struct version *old;
	bool has_marker, has_app;
};

static struct cluster cluster_of(const struct version *old, const struct version *new)
{
	struct cluster cluster = { old, is_installed(old, new), false };

	EACH_IN(step, &new->plan->steps)
		cluster.has_app |= plan_is_sign(new->plan, step) && version_find(old, step);
	return cluster;
}

static bool is_skipped(const struct step *job, struct cluster cluster)
{
	bool is_upgrade = cluster.has_marker || cluster.has_app;

	if (!job->place.is_held)
		return false;
	if (step_is_held_for_upgrade(job))
		return !is_upgrade;
	return job->place.replaces_upgrade_run ? is_upgrade : cluster.has_marker;
}

/* As under Helm, what it needs keeps its wave, since an older version of that is usually there. */
static const char *find_new_need(const struct step *job, const struct version *old,
				 const struct version *new)
{
	EACH_LINK(link, job, LINK_NEEDS) {
		const struct step *need = plan_target(new->plan, job, link);

		if (need && step_precedes(job, need) && !version_find(old, need))
			return arena_printf(
				&new->plan->arena,
				"it needs %s/%s, which is new and comes after it, so the "
				"sync hangs; add that in an earlier commit",
				STEP_ARG(need));
	}
	return NULL;
}

/* False if it is held and skipped. */
static bool describe_task(struct sync_change *change, struct cluster cluster,
			  const struct version *new)
{
	const struct step *step = change->step;
	unsigned events = step->hook.events;
	bool runs_again = events & ON_INSTALL && !(events & ON_UPGRADE) && cluster.old->applied.len;

	change->action = ACTION_RUN;
	if (is_skipped(step, cluster))
		return false;
	if (step_is_held_for_upgrade(step))
		change->danger = find_new_need(step, cluster.old, new);
	else if (runs_again && step->place.is_held)
		change->danger = "it is for an install, and runs again unless you first give the "
				 "app its marker";
	else if (runs_again && !step_silences(step, FINDING_INSTALL_TASK_RERUNS) &&
		 rules_choice(step->rules, RULE_RUN) != RUN_EVERY_SYNC)
		change->danger = "Helm runs it only at install, but this sync runs it again";
	return true;
}

static void describe_hook(struct sync_change *change, const struct step *before)
{
	change->action = step_is_deleted_by_sync(change->step) ? ACTION_RECREATE : ACTION_UPDATE;
	if (change->action == ACTION_RECREATE)
		change->danger = change->step->resource->row->loss;
	if (step_is_tracked(before) && !step_has_sync_option(before, "Prune=false"))
		change->danger =
			"it becomes a hook, so self-heal can prune it until the next full sync";
}

/* Whether a field changes that is at those keys, which have dots between them, or under them. */
static bool changes_field(const struct difference *fields, const char *keys)
{
	struct buf dotted = { 0 };
	bool changes = false;

	for (struct str rest = str_of(fields->exact), pointer;
	     fields->exact && str_split(&rest, '\n', &pointer);) {
		dotted.len = 0;
		field_path_to_dotted(&dotted, pointer);
		changes |= str_starts(buf_str(&dotted), keys) ||
			   str_starts(str_of(keys), buf_text(&dotted));
	}
	buf_free(&dotted);
	return changes;
}

/* The digests know which values count as a default, and the fields what the Application ignores. */
static const char *refused_field(const struct sync_change *change, const struct step *before,
				 const struct fingerprint *was, const struct fingerprint *is)
{
	const struct kind_row *row = change->step->resource->row;

	if (before->resource->is_immutable && was->data != is->data && change->fields.is_in_data)
		return "data";
	for (size_t i = 0; i < MOST_IMMUTABLE; i++)
		if (was->fields[i] != is->fields[i] &&
		    changes_field(&change->fields, row->immutable[i].path))
			return row->immutable[i].path;
	return NULL;
}

static bool is_ignored(const struct data_key *key, const struct step *secret,
		       const struct app_settings *app)
{
	struct buf paths = { 0 };

	data_key_add_paths(&paths, str_of(key->field), str_of(key->name));

	bool ignores =
		app->respects_ignored && app_settings_ignores_all(app, secret, buf_text(&paths));

	buf_free(&paths);
	return ignores;
}

/* An Application that ignores some keys, and each that looks generated, has picked them out. */
static bool may_lose_generated(const struct step *secret, const struct app_settings *app)
{
	bool ignores_some = false;

	VEC_EACH(key, &secret->resource->evidence->keys) {
		if (is_ignored(key, secret, app))
			ignores_some = true;
		else if (key->looks_generated)
			return true;
	}
	return !ignores_some &&
	       (secret->resource->evidence->looks_generated ||
		(secret->hook.role == ROLE_LASTING && !(secret->hook.events & ON_UPGRADE)));
}

/* Argo CD reads these two from the live object as well. */
static bool either_has(const struct step *before, const struct step *step,
		       const struct app_settings *app, const char *option)
{
	return effective_sync_option(step, app, option) ||
	       effective_sync_option(before, app, option);
}

/* False if nothing happens to it. */
static bool describe_update(struct sync_change *change, const struct step *before,
			    const struct version *old, const struct version *new)
{
	const struct step *step = change->step;
	const struct app_settings *app = plan_app(new->plan);
	const struct fingerprint *was = &old->prints[before->index],
				 *is = &new->prints[step->index];
	const char *field = refused_field(change, before, was, is);
	bool forces = either_has(before, step, app, "Force=true");

	change->action = forces && (field || either_has(before, step, app, "Replace=true"))
				 ? ACTION_RECREATE
				 : ACTION_UPDATE;
	if (change->action == ACTION_RECREATE)
		change->danger = step->resource->row->loss;
	else if (field)
		change->danger = arena_printf(&new->plan->arena,
					      "its %s cannot be changed, so the sync fails", field);
	else if (is->size > 0 && is->size < was->size &&
		 changes_field(&change->fields, step->resource->row->size))
		change->danger = "its size cannot shrink, so the sync fails";
	if (!change->danger && step_is(step, KIND_SECRET) && was->data != is->data &&
	    change->fields.is_in_data && may_lose_generated(before, app) &&
	    !step_silences(step, FINDING_UNSTABLE_SECRET))
		change->danger = "its data looks generated and changes, so the sync overwrites the "
				 "value that is in use";
	return change->fields.named || change->action == ACTION_RECREATE;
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

static bool is_listed(const struct version *new, const struct step *step)
{
	return version_find(new, step) == step && !resource_value(step->resource, OWN_ROLE);
}

static bool is_hook_task(const struct step *step)
{
	return step->place.is_hook && step->resource->is_task;
}

static bool read_node(struct version *version, const struct step *step, struct yaml *node,
		      struct failure *failure)
{
	return step_reader_read_at(&version->reader, step, version->prints[step->index].node, node,
				   failure);
}

/* Fills in `fields`, which has room for each step of the new version. */
static bool compare_fields(struct version *old, struct version *new, struct difference *fields,
			   struct failure *failure)
{
	step_pairs pairs = { 0 };
	bool ok = true;

	EACH_IN(step, &new->plan->steps) {
		const struct step *before = version_find(old, step);

		if (before && is_listed(new, step) && !is_hook_task(step) &&
		    old->prints[before->index].whole != new->prints[step->index].whole)
			VEC_PUSH(&pairs, step_pair_of(old->reader.release, before,
						      new->reader.release, step));
	}
	step_pairs_sort(&pairs);
	VEC_EACH(pair, &pairs) {
		const struct step *step = pair->second;
		struct yaml was, is;

		ok = read_node(old, pair->first, &was, failure) &&
		     read_node(new, step, &is, failure);
		if (!ok)
			break;
		/* ignoreDifferences does nothing for a hook. */
		fields[step->index] = fields_compare(
			step, was, is, step->place.is_hook ? NULL : plan_app(new->plan),
			&new->plan->arena);
		if (fields[step->index].named)
			fields[step->index].named = update_in_words(
				(struct side){ pair->first, was }, (struct side){ step, is },
				&fields[step->index], &new->plan->arena);
	}
	free(pairs.items);
	return ok;
}

bool diff_add_applied(struct version *old, struct version *new, sync_changes *changes,
		      struct failure *failure)
{
	struct difference *fields = mem_alloc(new->plan->steps.len, sizeof(*fields));
	struct cluster cluster = cluster_of(old, new);
	bool ok = compare_fields(old, new, fields, failure);

	EACH_IN(step, &new->plan->steps) {
		struct sync_change change = { ACTION_CREATE, step, step->place.at,
					      .fields = fields[step->index] };
		const struct step *before = version_find(old, step);
		bool happens = is_listed(new, step);

		if (happens && is_hook_task(step))
			happens = describe_task(&change, cluster, new);
		else if (happens && before && step->place.is_hook)
			describe_hook(&change, before);
		else if (happens && before)
			happens = describe_update(&change, before, old, new);
		change.is_only_version = change.action == ACTION_UPDATE && !change.danger &&
					 are_version_labels(change.fields.exact);
		if (happens)
			VEC_PUSH(changes, change);
	}
	plan_end_pass(new->plan);
	free(fields);
	return ok;
}
