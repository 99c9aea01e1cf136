/*
 * Renders one Application, judges it as it is deployed today, and tries each cure.
 *
 * It is for a worker, and frees nothing.
 */
#ifndef HOOK2WAVE_CLI_JUDGE_H
#define HOOK2WAVE_CLI_JUDGE_H

#include "audit/applications.h"
#include "audit/workspace.h"
#include "cli/invocation.h"
#include "report/audit.h"

void judge_application(const struct invocation *audit, const struct workspace *workspace,
		       struct yaml app, struct audit_result *result, struct audit_details *details);

#endif
