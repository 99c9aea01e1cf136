/* Both endings are usual for YAML, and a config that is not read fails nothing by itself. */
#include "base/file.h"
#include "run/steps.h"

void misnamed_config(struct run *run)
{
	struct plan *plan = &run->release.plan;
	bool has_config =
		run->settings.layers->path || (run->opted_in && run->opted_in->opt_in.config);

	if (!has_config && file_is_listed(file_path_from(&plan->arena, plan->options.config->folder,
							 MISNAMED_CONFIG)))
		PLAN_REPORT(plan, FINDING_MISNAMED_CONFIG, .at = { .file = MISNAMED_CONFIG },
			    .text = "this file is not read, since the config's name "
				    "is " CONFIG_FILE_NAME);
}
