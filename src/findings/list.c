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
