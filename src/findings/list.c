#include "findings/list.h"

bool finding_is_settled(const struct finding *finding)
{
	return finding->is_corrected && finding->severity == SEVERITY_NOTE;
}

const struct finding *findings_worst(const finding_list *findings)
{
	const struct finding *worst = NULL;

	VEC_EACH(finding, findings) {
		if (finding->is_refusal)
			return finding;
		if (finding->consequence > (worst ? worst->consequence : APP_IS_FINE) ||
		    (worst && finding->consequence == worst->consequence &&
		     finding->when > worst->when))
			worst = finding;
	}
	return worst;
}

bool finding_is_for_application(const struct finding *finding)
{
	if (finding->is_corrected || finding->remedy.is_optional)
		return false;
	if (finding->remedy.type == REMEDY_CLIENT_SIDE_DIFF)
		return finding->severity != SEVERITY_NOTE;
	return finding->remedy.type == REMEDY_IGNORE_DIFFERENCES ||
	       finding->remedy.type == REMEDY_APPLICATION;
}

bool finding_needs_rewrite(const struct finding *finding)
{
	return finding->remedy.type >= FIRST_REMEDY_OF_REWRITE && !finding->is_for_manifests;
}

bool finding_takes_annotation(const struct finding *finding)
{
	enum remedy_type type = finding->remedy.type;

	return type == REMEDY_WAVE || (type == REMEDY_OTHER_WAVE && !finding->remedy.also) ||
	       (type == REMEDY_RULE && str_starts(str_of(finding->remedy.lines), "annotations:"));
}

const char *finding_clause(const struct finding *finding)
{
	if (finding->is_refusal)
		return "makes hook2wave refuse the render";
	if (finding->id == FINDING_UPGRADE_ONLY_TASK && finding->is_corrected)
		return "does not hold back new pods";
	return finding_effects[finding->id].clause;
}

size_t findings_count(const finding_list *findings, enum severity severity)
{
	size_t count = 0;

	VEC_EACH(finding, findings)
		count += finding->severity == severity;
	return count;
}
