#include "findings/types.h"

#include "base/mem.h"

#define GROUP(name)
#define FINDING(constant, id, ...) id,
const char *const finding_ids[] = {
#include "findings/table.def"
	NULL
};
#undef FINDING

#define FINDING(constant, id, pass, severity, cause, ...) (cause),
const char *const finding_causes[] = {
#include "findings/table.def"
};
#undef FINDING

#define FINDING(constant, id, pass, severity, cause, advice, ...) { __VA_ARGS__, .help = (advice) },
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
