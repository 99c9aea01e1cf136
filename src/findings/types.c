#include "findings/types.h"

#include <stddef.h>

_Static_assert(FINDING_COUNT <= 64, "a finding_set has one bit for each finding");

#define GROUP(name)
#define FINDING(constant, id, ...) id,
const char *const finding_ids[] = {
#include "findings/table.def"
	NULL
};
#undef FINDING

#define FINDING(constant, id, severity, cause, ...) (cause),
const char *const finding_causes[] = {
#include "findings/table.def"
};
#undef FINDING

#define FINDING(constant, id, severity, cause, help, remedy, rule) { help, remedy, rule },
const struct remedy finding_remedies[] = {
#include "findings/table.def"
};
