#include "audit/queue.h"

#include "app/root.h"
#include "app/set.h"
#include "audit/between.h"
#include "audit/handover.h"
#include "audit/judge.h"
#include "audit/workers.h"
#include "base/file.h"

#include <sys/wait.h>

/* It lives in a worker, which frees nothing. */
struct job {
	const struct audit *audit;
	const struct member *member;
	struct surroundings where;
	struct finder finder;
	struct result result; /* it has a name once there is one */
	struct arena arena;
	struct failure failure;
};

static bool render_root(struct job *job)
{
	struct request request;

	return root_request(job->member->found.name, job->audit->values, job->where, &job->arena,
			    &request, &job->failure) &&
	       run_read_renders(ONE_REQUEST(&request), true, find_in_chunk, &job->finder,
				&job->failure);
}

/* An app that cannot be judged may still have rendered others. */
static bool take_app(struct job *job, struct yaml app)
{
	const struct audit *audit = job->audit;
	request_list requests = { 0 };
	struct failure later = { 0 };

	if (!app_sources_read(app, job->where, &job->arena, &requests, &job->failure))
		return false;

	bool ok = audit->only_finds ||
		  judge_application(app, requests, audit->settings, job->where.installation,
				    &job->arena, &job->result, &job->failure);

	return run_read_renders(requests, audit->only_finds, find_in_chunk, &job->finder,
				ok ? &job->failure : &later) &&
	       ok;
}

static bool take_member(struct job *job)
{
	const struct found *found = &job->member->found;
	struct buf text = { 0 };
	struct yaml_doc doc;

	if (found->error)
		return FAIL(&job->failure, NOWHERE, "%s", found->error);
	if (found->kind == FOUND_ROOT)
		return render_root(job);
	if (!fleet_parse(job->audit->fleet, job->member, &text, &doc, &job->failure))
		return false;
	if (found->kind == FOUND_APP)
		return take_app(job, yaml_root(&doc));
	return set_expand(yaml_root(&doc), job->where, &job->finder, &job->arena, &job->failure);
}

static struct result named(struct result result, const struct fleet *fleet, size_t index)
{
	result.name = fleet->members.items[index].found.name;
	result.parent = fleet_parent_name(fleet, &fleet->members.items[index]);
	return result;
}

static bool work(void *context, size_t index, int fd)
{
	const struct audit *audit = context;
	struct workspace workspace = *audit->workspace;
	struct job job = { audit,
			   &audit->fleet->members.items[index],
			   { &workspace, &audit->fleet->installation },
			   .finder = { handover_found, &fd } };
	const struct found *found = &job.member->found;

	workspace.own_folder = file_temp_folder();
	if (take_member(&job))
		return !job.result.name ||
		       handover_result(fd, named(job.result, audit->fleet, index));
	if (found->kind == FOUND_SET && !job.failure.is_skip && !handover_revoke(fd))
		return false;
	/* It was parsed from a copy on one line. */
	if (job.failure.at.file == found->at.file)
		job.failure.at.column = 0;

	enum verdict verdict = job.failure.is_skip ? VERDICT_SKIPPED : VERDICT_FAILED;

	job.result = result_of_error(NULL, verdict, failure_take(&job.failure, &job.arena));
	return handover_result(fd, named(job.result, audit->fleet, index));
}

static const char *cause_of_end(struct audit *audit, int status)
{
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return arena_printf(&audit->results.arena,
				    "it was not rendered within %u s; raise --timeout",
				    audit->seconds);
	return "the process that judged it ended without a result, perhaps for want of memory or "
	       "of room in TMPDIR";
}

static void show_progress(const struct audit *audit)
{
	if (audit->show_progress)
		audit->show_progress(audit->done, audit->fleet->members.len);
}

static bool add_lost(struct audit *audit, size_t index, int status, struct failure *failure)
{
	struct result result = result_of_error(NULL, VERDICT_FAILED, cause_of_end(audit, status));

	return results_keep(&audit->results, named(result, audit->fleet, index), failure);
}

static bool take_result(void *context, size_t index, int fd, int status, struct failure *failure)
{
	struct audit *audit = context;
	bool ok = status ? add_lost(audit, index, status, failure)
			 : handover_read(fd, fleet_finder(audit->fleet, index), &audit->results,
					 failure);

	audit->done++;
	show_progress(audit);
	return ok;
}

static bool next(void *context, bool is_idle, size_t *index)
{
	return fleet_next(((struct audit *)context)->fleet, is_idle, index);
}

bool audit_run(struct audit *audit, struct failure *failure)
{
	struct workers workers = { audit->at_once, audit->seconds, audit->workspace->temp.path,
				   audit,	   next,	   work,
				   take_result };

	for (;;) {
		audit->done = audit->results.rows.len = 0;
		show_progress(audit);
		if (!workers_run(&workers, failure))
			return false;
		if (!fleet_is_stale(audit->fleet))
			break;
		if (!fleet_restart(audit->fleet, failure))
			return false;
	}
	results_sort_apps(&audit->results);
	return shared_object(&audit->results, failure) && child_finalizer(&audit->results, failure);
}
