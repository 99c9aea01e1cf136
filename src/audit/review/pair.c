/* What a sync from one version of an app to the next will do. */
#include "audit/pair.h"

#include "app/source.h"
#include "yaml/scalar.h"

static bool judge(struct job *job)
{
	if (job_parse(job) && job_read_sources(job) && judge_application(&job->judge, &job->result))
		return true;
	job->judge.today = NULL;
	job_fail(job);
	return false;
}

static struct release *nothing_like(struct job *job)
{
	struct run *empty = arena_alloc(&job->arena, sizeof(*empty));

	run_plan_nothing(empty, job->judge.today);
	return &empty->release;
}

static bool diff(struct job *job, struct release *old, struct release *new, sync_changes *changes)
{
	if (diff_releases(old, new, changes, &job->failure))
		return true;
	job_fail(job);
	return false;
}

static bool is_new_in_each_render(const struct sync_change *change, const struct table *unstable)
{
	struct key step = number_key(change->step->index);

	if (change->action == ACTION_CREATE || change->action == ACTION_PRUNE)
		return table_has(unstable, kind_key(change->step->resource->kind));
	for (struct str rest = str_of(change->fields.exact), field; str_split(&rest, '\n', &field);)
		if (!table_has(unstable, key_and(step, field)))
			return false;
	return true;
}

static struct key danger_key(const struct sync_change *change)
{
	return key_and(key_and(text_key(str_of(change->danger)), str_of(change->identity.kind)),
		       str_of(change->identity.name));
}

/* `usual` is what a sync of the old version does anyway. */
static void keep_what_is_new(sync_changes *changes, const sync_changes *usual,
			     const struct plan *plan)
{
	struct table unstable = run_unstable_fields(plan), known = { 0 };
	size_t kept = 0;

	VEC_EACH(change, usual)
		table_add(&known, danger_key(change));
	VEC_EACH(difference, &plan->unstable.differences)
		if (difference->is_in_data)
			table_add(&known, number_key(difference->step->index));
	VEC_EACH(change, changes) {
		bool is_noise = is_new_in_each_render(change, &unstable);

		change->is_old = table_has(&known, danger_key(change)) ||
				 (change->action == ACTION_UPDATE && change->fields.is_in_data &&
				  table_has(&known, number_key(change->step->index)));
		change->is_as_before |= is_noise;
		if (!is_noise || change->is_of_hook)
			changes->items[kept++] = *change;
	}
	changes->len = kept;
}

static bool has_changed(const struct job *old, const struct job *new)
{
	bool has = old->member->found.digest != new->member->found.digest ||
		   old->result.resources != new->result.resources;

	VEC_EACH(change, &new->result.changes)
		has |= !change->is_as_before;
	VEC_EACH(finding, &new->result.findings)
		has |= finding->consequence && !finding->is_old;
	return has;
}

static const char *revision_of(struct yaml source, struct arena *arena)
{
	const char *revision = yaml_copy(source, "targetRevision", arena);

	return *revision ? revision : "HEAD";
}

static bool is_in_git(struct yaml source)
{
	return !yaml_get(source, "chart").doc &&
	       !str_starts(yaml_text(yaml_get(source, "repoURL")), "oci://");
}

/* A checkout stands for each revision of its repository, so both sides would be the same render. */
static bool check_revisions(const struct job *old, struct job *new)
{
	struct yaml before = first_source(old->judge.app);

	EACH_SOURCE(source, new->judge.app) {
		const char *was = revision_of(before, &new->arena),
			   *is = revision_of(source, &new->arena);

		if (before.doc && is_in_git(before) && is_in_git(source) && !same_text(was, is))
			return SKIP(
				&new->failure,
				"its targetRevision changes from \"%s\" to \"%s\", and a checkout "
				"shows only one. Render both, and give them to \"hook2wave diff\"",
				was, is);
		before = yaml_next(before);
	}
	return true;
}

static const char *cluster_of(struct job *job)
{
	return installation_cluster_of(job->where.installation, job->judge.app, &job->arena);
}

static void compare_versions(struct job *old, struct job *new)
{
	struct result *result = &new->result;
	struct run *was = old->judge.today, *is = new->judge.today;
	sync_changes usual = { 0 };

	if (old->judge.app.doc && !check_revisions(old, new)) {
		job_fail(new);
		return;
	}
	pair_mark_old(&old->result, result, is ? &is->release.plan : NULL);
	if (!was || !is)
		return;
	/* Argo CD leaves what is in the old cluster alone. */
	if (!same_text(cluster_of(old), cluster_of(new)))
		diff(new, nothing_like(new), &is->release, &result->changes);
	else if (diff(new, &was->release, &was->release, &usual) &&
		 diff(new, &was->release, &is->release, &result->changes))
		keep_what_is_new(&result->changes, &usual, &is->release.plan);
}

void pair_compare(struct job *old, struct job *new)
{
	bool is_changed = true;

	if (old) {
		old->judge.seeks_cure = false;
		old->judge.accepts_empty = true;
		new->judge.accepts_empty = judge(old);
	}
	if (judge(new) && old) {
		compare_versions(old, new);
		is_changed = !old->judge.today || !new->judge.today || new->result.error ||
			     has_changed(old, new);
	} else if (new->judge.today) {
		diff(new, nothing_like(new), &new->judge.today->release, &new->result.changes);
	}
	new->result.change = !old ? APP_ADDED : is_changed ? APP_CHANGED : NOT_CHANGED;
}

void pair_claim(struct job *job)
{
	job->judge.seeks_cure = false;
	judge(job);
	pair_mark_old(&job->result, &job->result, NULL);
}

/* Whoever deletes an app that nothing renders does so by hand, and then its resources go too. */
static bool takes_its_resources(const struct job *job)
{
	const struct fleet *fleet = job->audit->fleet;
	const struct member *parent = job->member->parent == NO_PARENT
					      ? NULL
					      : &fleet->members.items[job->member->parent];
	bool has_finalizer = false;
	struct job set;

	YAML_EACH_ITEM(item, yaml_dig(job->judge.app, "metadata.finalizers"))
		has_finalizer |=
			str_starts(yaml_text(item), "resources-finalizer.argocd.argoproj.io");
	if (!parent || parent->found.kind != FOUND_SET)
		return has_finalizer || !parent || parent->found.kind == FOUND_ROOT;
	job_start(&set, job->audit, job->member->parent);
	job_parse(&set);

	struct yaml policy = yaml_dig(set.judge.app, "spec.syncPolicy");

	return has_finalizer || !yaml_is_true(yaml_get(policy, "preserveResourcesOnDeletion"));
}

static bool outlives_app(const struct step *step, const struct app_settings *app)
{
	return effective_sync_option(step, app, "Delete=false") || step->resource->is_kept;
}

void pair_remove(struct job *old)
{
	sync_changes changes = { 0 };

	old->judge.seeks_cure = false;
	old->judge.accepts_empty = true;
	if (judge(old) && (!old->judge.today ||
			   diff(old, &old->judge.today->release, nothing_like(old), &changes))) {
		bool cascades = takes_its_resources(old);

		VEC_EACH(change, &changes) {
			bool goes = cascades &&
				    !outlives_app(change->step, &old->judge.settings.app->settings);

			change->action = goes ? ACTION_PRUNE : ACTION_LEAVE;
			change->danger = goes ? change->step->resource->row->loss : NULL;
		}
		old->result = result_of_error(old->result.name, VERDICT_FINE, NULL);
		old->result.changes = changes;
	}
	old->result.change = APP_REMOVED;
}
