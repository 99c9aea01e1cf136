#include "report/diff.h"
#include "cli/invocation.h"
#include "engines/engines.h"
#include "output/ledger.h"

#include <unistd.h>

/* A folder that hook2wave wrote is what is deployed, whatever the config says now. */
static bool plan_side(struct invocation *call, size_t side, bool is_as_is, struct run *run)
{
	const char *const *path = &call->options.files.items[side];
	struct run_settings settings = call->settings;
	struct request request = { .type = REQUEST_FILES };

	if (is_as_is || ledger_is_in(*path, &call->arena))
		settings.engine = &engine_as_is;
	/* A config's "strict" is for a rewrite, and a diff has its dangers. */
	if (!settings.strict)
		settings.strict = ANSWER_NO;
	return invocation_list_files(call, (struct texts){ path, 1 }, &request.files) &&
	       run_plan(run, &settings, ONE_REQUEST(&request), &call->failure);
}

static enum status plan_both(struct invocation *call, struct run *old)
{
	if (!plan_side(call, 0, call->options.given[OPTION_AS_IS], old))
		return STATUS_FAILED;
	/* Under any other name the new side would not find the old one's marker. */
	if (!old->release.plan.options.release)
		call->settings.release = diff_release_of_marker(&old->release.plan, &call->arena);
	return plan_side(call, 1, false, &call->run) ? invocation_judge(call, &call->run)
						     : STATUS_FAILED;
}

enum status command_diff(struct invocation *call)
{
	struct page page = page_for(STDOUT_FILENO);
	struct run old = { .refusal = NOT_REFUSED };
	sync_changes changes = { 0 };
	enum status status = plan_both(call, &old);

	if (status == STATUS_DONE &&
	    !diff_releases(&old.release, &call->run.release, &changes, &call->failure))
		status = STATUS_FAILED;
	if (status == STATUS_DONE) {
		VEC_EACH(change, &changes)
			if (change->danger)
				status = STATUS_FINDINGS;
		report_diff(&page, &changes, call->options.format);
	}
	free(changes.items);
	run_free(&old);
	return invocation_print(call, &page, status);
}
