#include "audit/queue.h"

#include "app/root.h"
#include "app/set.h"
#include "audit/between.h"
#include "audit/handover.h"
#include "audit/job.h"
#include "audit/survey.h"
#include "audit/workers.h"

static bool render_root(struct job *job, struct finder *finder)
{
	struct request request;

	return root_request(job->member->found.name, job->audit->values, job->where, &job->arena,
			    &request, &job->failure) &&
	       run_read_renders(ONE_REQUEST(&request), true, find_in_chunk, finder, &job->failure);
}

/* An app that cannot be judged may still have rendered others. */
static bool take_app(struct job *job, struct finder *finder)
{
	bool only_finds = job->audit->only_finds;
	bool ok = only_finds || judge_application(&job->judge, &job->result);
	struct failure later = { 0 };

	return run_read_renders(job->judge.requests, only_finds, find_in_chunk, finder,
				ok ? &job->failure : &later) &&
	       ok;
}

static struct survey survey_of(struct job *job)
{
	return (struct survey){ job->audit->surveyed, job->audit->settings.layers,
				.arena = &job->arena };
}

static bool survey_app(struct job *job, struct finder *finder)
{
	struct survey survey = survey_of(job);
	struct yaml app = job->judge.app;
	const char *cluster = installation_cluster_of(job->where.installation, app, &job->arena);
	const char *namespace =
		yaml_copy(yaml_dig(app, "spec.destination"), "namespace", &job->arena);

	if (!survey_requests(&survey, job->judge.requests, &job->failure))
		return false;
	job->result = result_of_error(job->member->found.name, VERDICT_FINE, NULL);
	job->result.reads = survey.digest;
	job->result.places[0] = claim_place(cluster, "");
	job->result.places[1] = claim_place(cluster, namespace);
	return !survey_may_bring_members(&survey, namespace) ||
	       run_read_renders(job->judge.requests, true, find_in_chunk, finder, &job->failure);
}

static bool take_member(struct job *job, struct finder *finder)
{
	if (job->member->found.kind == FOUND_ROOT)
		return render_root(job, finder);
	if (!job_parse(job))
		return false;
	if (job->member->found.kind == FOUND_SET)
		return set_expand(job->judge.app, job->where, finder, &job->arena, &job->failure);
	return job_read_sources(job) && (job->audit->surveyed ? survey_app : take_app)(job, finder);
}

static bool work(void *context, size_t index, int fd)
{
	struct finder finder = { handover_found, &fd };
	struct job job;

	job_start(&job, context, index);
	if (take_member(&job, &finder))
		return !job.result.name || job_hand_over(&job, fd);
	if (job.member->found.kind == FOUND_SET && !job.failure.is_skip && !handover_revoke(fd))
		return false;

	struct survey survey = survey_of(&job);

	survey.digest = job.result.reads;
	job_fail(&job);
	if (survey.top && job.judge.app.doc)
		survey_mentions(&survey, value_of_yaml(yaml_get(job.judge.app, "spec"), &job.arena),
				&job.workspace);
	job.result.reads = survey.digest;
	return job_hand_over(&job, fd);
}

static void show_progress(const struct audit *audit)
{
	if (audit->show_progress)
		audit->show_progress(audit->done, audit->fleet->members.len);
}

static bool take_result(void *context, size_t index, int fd, int status, struct failure *failure)
{
	struct audit *audit = context;
	bool ok = status ? results_keep(&audit->results,
					job_lost(audit, index, status, &audit->results.arena),
					failure)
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
	return audit->surveyed || (shared_object(&audit->results, failure) &&
				   child_finalizer(&audit->results, failure));
}
