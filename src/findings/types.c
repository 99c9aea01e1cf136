#include "findings/types.h"

#include "base/mem.h"

#define FINDING(constant, id, ...) id,
const char *const finding_ids[] = {
#include "findings/table.def"
	NULL
};
#undef FINDING

#define ON_EACH(...) NULL
#define ON_RELEASE(...) NULL
#define IN_PIPELINE NULL
#define BY_THE_DRIVER NULL
#define CORRECTS(how) how
#define FINDING(constant, id, pass, consequence, cause, ignorable, ...) { cause, ignorable, pass },
const struct finding_entry finding_entries[] = {
#include "findings/table.def"
};
#undef FINDING

#define BREAKS(when, clause) APP_IS_BROKEN, when, clause
#define HARMS(when, clause) APP_IS_HARMED, when, clause
#define DRIFTS(when, clause) APP_DRIFTS, when, clause
#define LEAVES_FINE(when) APP_IS_FINE, when, NULL
#define FINDING(constant, id, pass, consequence, ...) { consequence },
const struct effect finding_effects[] = {
#include "findings/table.def"
};
#undef FINDING

#define FINDING(constant, id, pass, consequence, cause, ignorable, advice, ...)                    \
	{ __VA_ARGS__, .help = (advice) },
const struct remedy finding_remedies[] = {
#include "findings/table.def"
};

bool finding_set_has(const finding_set *set, enum finding_id id)
{
	return set->bits[id / 64] >> id % 64 & 1;
}

bool finding_set_is_empty(const finding_set *set)
{
	ARRAY_EACH(word, set->bits)
		if (*word)
			return false;
	return true;
}

void finding_set_add(finding_set *set, enum finding_id id)
{
	set->bits[id / 64] |= UINT64_C(1) << id % 64;
}

void finding_set_merge(finding_set *set, const finding_set *more)
{
	for (size_t i = 0; i < COUNT_OF(set->bits); i++)
		set->bits[i] |= more->bits[i];
}
