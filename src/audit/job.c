#include "audit/job.h"

#include "audit/handover.h"
#include "base/file.h"

#include <sys/wait.h>

void job_start(struct job *job, const struct audit *audit, size_t index)
{
	*job = (struct job){ audit, index, &audit->fleet->members.items[index], *audit->workspace,
			     .where = { &job->workspace, &audit->fleet->installation } };
	job->workspace.own_folder = file_temp_folder();
	job->judge = (struct judge){ .settings = audit->settings,
				     job->where.installation,
				     &job->arena,
				     &job->failure,
				     .seeks_cure = true };
}

bool job_parse(struct job *job)
{
	struct buf text = { 0 };

	if (job->member->found.error)
		return FAIL(&job->failure, NOWHERE, "%s", job->member->found.error);
	if (!fleet_parse(job->audit->fleet, job->member, &text, &job->doc, &job->failure))
		return false;
	job->judge.app = yaml_root(&job->doc);
	return true;
}

bool job_read_sources(struct job *job)
{
	return app_sources_read(job->judge.app, job->where, &job->arena, &job->judge.requests,
				&job->failure);
}

void job_fail(struct job *job)
{
	enum verdict verdict = job->failure.is_skip ? VERDICT_SKIPPED : VERDICT_FAILED;

	/* It was parsed from a copy on one line. */
	if (job->failure.at.file == job->member->found.at.file)
		job->failure.at.column = 0;
	job->result = result_of_error(job->member->found.name, verdict,
				      failure_take(&job->failure, &job->arena));
}

static struct result named(struct result result, const struct fleet *fleet, size_t index)
{
	result.member = index;
	result.name = fleet->members.items[index].found.name;
	result.parent = fleet_parent_name(fleet, &fleet->members.items[index]);
	return result;
}

bool job_hand_over(const struct job *job, int fd)
{
	return handover_result(fd, named(job->result, job->audit->fleet, job->index));
}

struct result job_lost(const struct audit *audit, size_t index, int status, struct arena *arena)
{
	const char *cause =
		"the process that judged it ended without a result, perhaps for want of "
		"memory or of room in TMPDIR";

	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		cause = arena_printf(arena, "it was not rendered within %u s; raise --timeout",
				     audit->seconds);
	return named(result_of_error(NULL, VERDICT_FAILED, cause), audit->fleet, index);
}
