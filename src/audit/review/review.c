/* Finds the apps that read something that has changed, and has a worker compare each. */
#include "audit/review.h"

#include "audit/between.h"
#include "audit/handover.h"
#include "audit/pair.h"
#include "audit/workers.h"
#include "base/file.h"

/* A row of one survey. */
struct entry {
	uint64_t identity, digest;
	const struct result *row;
	const char *file;
	bool is_unchanged;
};

typedef VEC(struct entry) entry_list;

/* Either row may be NULL. */
struct versions {
	const struct result *old, *new;
	bool is_neighbour;
};

struct work {
	struct review *review;
	entry_list old, new;
	VEC(struct versions) pairs;
	size_t started, done;
	struct table wanted_places, wanted_members; /* that a new claim concerns */
	struct arena arena;
};

static const struct member *member_of(const struct audit *audit, const struct result *row)
{
	return &audit->fleet->members.items[row->member];
}

/* A root, or a file that cannot be read, is known by its path. */
static uint64_t identity_in(const struct audit *audit, const struct member *member,
			    struct arena *arena)
{
	const char *path =
		member->found.identity ? NULL : file_real_path(arena, member->found.name);

	if (file_is_within(path, audit->surveyed))
		return str_hash(str_of(path + strlen(audit->surveyed)), 0);
	return member->found.identity ? member->found.identity
				      : str_hash(str_of(member->found.name), 0);
}

static int by_identity(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	int order = COMPARE(a->identity, b->identity);

	order = order ? order : strcmp(a->file, b->file);
	return order ? order : COMPARE(a->row->places[0], b->row->places[0]);
}

static entry_list entries_of(const struct audit *audit, struct arena *arena)
{
	uint64_t settings = value_digest(audit->fleet->installation.settings.values);
	entry_list entries = { 0 };

	VEC_EACH(row, &audit->results.rows) {
		const struct member *member = member_of(audit, row);
		uint64_t identity = identity_in(audit, member, arena);
		uint64_t own = hash_mix(hash_mix(identity, member->found.digest), row->reads);

		VEC_PUSH(&entries,
			 (struct entry){ identity, hash_mix(own, row->error ? 1 : settings), row,
					 .file = str_of(member->found.at.file).ptr });
	}
	VEC_SORT(&entries, by_identity);
	return entries;
}

static void mark_unchanged(entry_list *entries, const entry_list *others)
{
	struct table digests = { 0 };

	VEC_EACH(other, others)
		table_add(&digests, number_key(other->digest));
	VEC_EACH(entry, entries)
		entry->is_unchanged = table_has(&digests, number_key(entry->digest));
	table_free(&digests);
}

/* What a set or a root brought is not known to be gone if that has only failed. */
static bool has_failed_parent(struct work *work, const struct result *row,
			      const struct table *failed)
{
	const struct audit *base = work->review->base;

	for (const struct member *member = member_of(base, row); member->parent != NO_PARENT;) {
		member = &base->fleet->members.items[member->parent];
		if (table_has(failed, number_key(identity_in(base, member, &work->arena))))
			return true;
	}
	return false;
}

static void add_removed(struct work *work, const struct entry *old, const struct table *failed)
{
	const struct found *found = &member_of(work->review->base, old->row)->found;

	if (!old->is_unchanged && found->kind == FOUND_APP && !found->error &&
	    !has_failed_parent(work, old->row, failed))
		VEC_PUSH(&work->pairs, (struct versions){ .old = old->row });
}

/* Several apps of one name pair up in the order of their files. */
static void find_pairs(struct work *work)
{
	const struct entry *old = work->old.items;
	struct table failed = { 0 };
	size_t at = 0;

	VEC_EACH(new, &work->new) {
		if (new->row->error)
			table_add(&failed, number_key(new->identity));
		work->review->unjudged += new->is_unchanged &&new->row->error;
	}
	VEC_EACH(new, &work->new) {
		if (new->is_unchanged)
			continue;
		while (at < work->old.len &&
		       (old[at].is_unchanged || old[at].identity < new->identity))
			add_removed(work, &old[at++], &failed);

		bool was_there = at < work->old.len && old[at].identity == new->identity;

		VEC_PUSH(&work->pairs,
			 (struct versions){ was_there ? old[at++].row : NULL, .new = new->row });
	}
	while (at < work->old.len)
		add_removed(work, &old[at++], &failed);
	table_free(&failed);
}

static void note_new_claims(void *context, const struct result *result)
{
	struct work *work = context;

	VEC_EACH(claim, &result->claims) {
		if (!claim->is_old && claim->type == CLAIMS_OBJECT)
			table_add(&work->wanted_places, number_key(claim->place));
		if (!claim->is_old && claim->type == LACKS_FINALIZERS)
			table_add(&work->wanted_members,
				  number_key(member_of(work->review->head, result)->parent));
	}
}

static void find_neighbours(struct work *work)
{
	VEC_EACH(entry, &work->new) {
		const struct result *row = entry->row;

		if (entry->is_unchanged && !row->error &&
		    (table_has(&work->wanted_places, number_key(row->places[0])) ||
		     table_has(&work->wanted_places, number_key(row->places[1])) ||
		     table_has(&work->wanted_members, number_key(row->member))))
			VEC_PUSH(&work->pairs,
				 (struct versions){ .new = row, .is_neighbour = true });
	}
}

static enum app_change change_of(const struct versions *pair)
{
	if (pair->is_neighbour)
		return NOT_CHANGED;
	return !pair->old ? APP_ADDED : pair->new ? APP_CHANGED : APP_REMOVED;
}

static bool next(void *context, bool is_idle, size_t *index)
{
	struct work *work = context;

	(void)is_idle;
	*index = work->started;
	work->started += *index < work->pairs.len;
	return *index < work->pairs.len;
}

static bool compare(void *context, size_t index, int fd)
{
	const struct work *work = context;
	const struct versions *pair = &work->pairs.items[index];
	struct job old, new;

	if (pair->old)
		job_start(&old, work->review->base, pair->old->member);
	if (!pair->new) {
		pair_remove(&old);
		return job_hand_over(&old, fd);
	}
	job_start(&new, work->review->head, pair->new->member);
	if (new.member->found.kind != FOUND_APP) {
		new.result = result_of_error(NULL, pair->new->verdict, pair->new->error);
		new.result.change = APP_CHANGED;
	} else if (pair->is_neighbour) {
		pair_claim(&new);
	} else {
		pair_compare(pair->old ? &old : NULL, &new);
	}
	return job_hand_over(&new, fd);
}

static bool take_result(void *context, size_t index, int fd, int status, struct failure *failure)
{
	struct work *work = context;
	struct review *review = work->review;
	const struct versions *pair = &work->pairs.items[index];

	if (review->head->show_progress)
		review->head->show_progress(++work->done, work->pairs.len);
	if (!status)
		return handover_read(fd, (struct finder){ 0 }, &review->results, failure);

	struct result lost =
		pair->new ? job_lost(review->head, pair->new->member, status, &work->arena)
			  : job_lost(review->base, pair->old->member, status, &work->arena);

	lost.change = change_of(pair);
	return results_keep(&review->results, lost, failure);
}

static bool compare_all(struct work *work, struct failure *failure)
{
	const struct audit *head = work->review->head;
	struct results *results = &work->review->results;
	struct workers workers = { head->at_once, head->seconds, head->workspace->temp.path,
				   work,	  next,		 compare,
				   take_result };

	find_pairs(work);
	if (!workers_run(&workers, failure) ||
	    !results_visit(results, note_new_claims, work, failure))
		return false;
	find_neighbours(work);
	if (!workers_run(&workers, failure))
		return false;
	results_sort_apps(results);
	return shared_object(results, failure) && child_finalizer(results, failure);
}

bool review_run(struct review *review, struct failure *failure)
{
	struct work work = { .review = review };

	if (!audit_run(review->head, failure) || !audit_run(review->base, failure))
		return false;
	review->app_count = review->head->results.rows.len;
	work.old = entries_of(review->base, &work.arena);
	work.new = entries_of(review->head, &work.arena);
	mark_unchanged(&work.old, &work.new);
	mark_unchanged(&work.new, &work.old);

	bool ok = compare_all(&work, failure);

	if (ok && review->unjudged && review->unjudged == review->app_count &&
	    !review->results.rows.len)
		ok = FAIL(failure, NOWHERE, "no app can be rendered here. %s: %s",
			  work.new.items->row->name, work.new.items->row->error);

	free(work.old.items);
	free(work.new.items);
	free(work.pairs.items);
	table_free(&work.wanted_places);
	table_free(&work.wanted_members);
	arena_free(&work.arena);
	return ok;
}

size_t result_new_dangers(const struct result *result)
{
	size_t count = 0;

	VEC_EACH(change, &result->changes)
		count += change->danger && !change->is_old;
	return count;
}

size_t result_new_findings(const struct result *result)
{
	size_t count = 0;

	VEC_EACH(finding, &result->findings)
		count += finding->consequence && !finding->is_old;
	return count;
}
