#include "findings/list.h"

bool finding_is_settled(const struct finding *finding)
{
	return finding->is_corrected && finding->severity == SEVERITY_NOTE;
}

size_t findings_count(const finding_list *findings, enum severity severity)
{
	size_t count = 0;

	VEC_EACH(finding, findings)
		count += finding->severity == severity;
	return count;
}

bool finding_is_folded(const struct finding *finding)
{
	return finding->is_shared &&
	       (finding->severity == SEVERITY_NOTE || finding->is_missed_by_stream);
}

struct shared_findings findings_shared(const finding_list *findings)
{
	struct shared_findings shared = { 0 };

	VEC_EACH(finding, findings)
		if (finding_is_folded(finding) && !shared.count[finding->id]++)
			shared.first[finding->id] = finding;
	return shared;
}

bool finding_is_shown(const struct finding *finding, const struct shared_findings *shared)
{
	return !finding_is_folded(finding) || shared->first[finding->id] == finding;
}
