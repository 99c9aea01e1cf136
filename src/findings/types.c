#include "findings/types.h"

#include "base/mem.h"

#define FINDING(constant, id, ...) id,
const char *const finding_ids[] = {
#include "findings/table.def"
	NULL
};
#undef FINDING

#define FINDING(constant, id, pass, consequence, cause, ...) (cause),
const char *const finding_causes[] = {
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

extern const char findings_md[];

struct str finding_reference(enum finding_id id)
{
	struct str rest = str_of(findings_md), line, section = { 0 };

	while (str_split(&rest, '\n', &line)) {
		bool is_heading = str_starts(line, "## ");

		if (section.ptr && (is_heading || str_starts(line, "<!--")))
			break;
		if (is_heading && str_is(str_slice(line, strlen("## "), line.len), finding_ids[id]))
			section.ptr = line.ptr;
		if (section.ptr && line.len)
			section.len = (size_t)(line.ptr - section.ptr) + line.len + 1;
	}
	return section.ptr ? section : str_of(finding_causes[id]);
}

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
