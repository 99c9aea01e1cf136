/* Both endings are usual for YAML, and a config that is not read fails nothing by itself. */
#include "passes/passes.h"

void misnamed_config(struct plan *plan)
{
	if (plan->options.has_misnamed_config)
		PLAN_REPORT(plan, FINDING_MISNAMED_CONFIG, .at = { .file = MISNAMED_CONFIG },
			    .text = "this file is not read, since the config's name "
				    "is " CONFIG_FILE_NAME);
}
