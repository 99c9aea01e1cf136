#include "report/diff.h"
#include "app/sources.h"
#include "cli/invocation.h"
#include "engines/engines.h"
#include "output/ledger.h"

#include <unistd.h>

/* A folder that hook2wave wrote is what is deployed, whatever the config says now. */
static bool plan_file(struct invocation *call, const char *const *path, bool is_as_is,
		      struct run *run)
{
	struct run_settings settings = call->settings;
	struct request request;

	if (is_as_is || ledger_is_in(*path, &call->arena))
		settings.engine = &engine_as_is;
	return invocation_request(call, (struct texts){ path, 1 }, &request) &&
	       run_plan(run, &settings, ONE_REQUEST(&request), &call->failure);
}

/* An app need not opt in if what it deploys has been through hook2wave before the commit. */
static bool is_rewritten_before_commit(struct invocation *call)
{
	return ledger_is_in(call->options.files.items[0], &call->arena) ||
	       (!call->options.given[OPTION_REPO] &&
		app_holds_our_output(call->application.body, &call->arena));
}

static bool plan_both(struct invocation *call, struct run *old)
{
	const char *const *paths = call->options.files.items;
	bool is_as_deployed =
		invocation_takes_app_as_deployed(call) && !is_rewritten_before_commit(call);
	bool is_alone = is_as_deployed && !invocation_opted_in(call);

	if (is_alone)
		log_note(&call->log, "the app does not opt in, so this is its sync under Argo CD "
				     "alone; --as-is shows the switch to hook2wave");
	if (!plan_file(call, paths, is_alone || call->options.given[OPTION_AS_IS], old))
		return false;
	/* Under any other name the new side would not find the old one's marker. */
	if (!old->release.plan.options.release)
		call->settings.release = diff_release_of_marker(&old->release.plan, &call->arena);
	if (!call->options.given[OPTION_REPO])
		return plan_file(call, paths + 1, is_alone, &call->run);
	call->settings.deployment = is_as_deployed ? AS_DEPLOYED : AS_ONE_REWRITE;
	return run_plan(&call->run, &call->settings, call->sources, &call->failure);
}

enum status command_diff(struct invocation *call)
{
	struct page page = page_for(STDOUT_FILENO);
	struct run old = { .refusal = NOT_REFUSED };
	sync_changes changes = { 0 };
	bool ok = invocation_open_app(call) && plan_both(call, &old);

	invocation_close_workspace(call);

	enum status status = ok ? invocation_judge(call, &call->run) : STATUS_FAILED;

	/* A reviewer still wants to see what a render would do that "strict" stops. */
	if (status != STATUS_FAILED &&
	    !diff_releases(&old.release, &call->run.release, &changes, &call->failure))
		status = STATUS_FAILED;
	if (status != STATUS_FAILED) {
		VEC_EACH(change, &changes)
			if (change->danger)
				status = STATUS_FINDINGS;
		report_diff(&page, &changes, call->options.format);
	}
	free(changes.items);
	run_free(&old);
	return invocation_print(call, &page, status);
}
