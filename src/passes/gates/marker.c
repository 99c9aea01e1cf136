/* The marker says that the app is installed. Its name is the same in every version of a chart. */
#include "evidence/guess.h"
#include "passes/gate_set.h"
#include "passes/objects.h"
#include "plan/names.h"

#include <inttypes.h>

int by_name_length(const struct step *a, const struct step *b)
{
	int order = COMPARE(strlen(a->resource->name), strlen(b->resource->name));

	order = order ? order : strcmp(a->resource->name, b->resource->name);
	return order ? order : step_compare(a, b);
}

static const char *fit_for_a_name(struct plan *plan, struct str text, bool may_have_dots)
{
	const char *name = arena_text(&plan->arena, text);

	if (is_dns_name(name, LONGEST_RELEASE_NAME) && (may_have_dots || !strchr(name, '.')))
		return name;
	return plan_say(plan, "%08" PRIx64, str_hash(text, 0) >> 32);
}

/* The top chart's name, from Helm's comment; or NULL. */
static const char *chart_of(struct plan *plan)
{
	ALL_STEPS(step, plan) {
		struct str template = str_of(step->resource->template), name;

		if (str_split(&template, '/', &name) && template.len)
			return fit_for_a_name(plan, name, false);
	}
	return NULL;
}

/* A subchart may add its own name to the label, so the shortest counts. NULL if none has one. */
static const char *release_by_labels(struct plan *plan)
{
	const char *found = NULL;

	EACH_STEP(step, plan, step_runs_pods) {
		const char *label = step->resource->pod->release;

		if (label && (!found || strlen(label) < strlen(found) ||
			      (strlen(label) == strlen(found) && strcmp(label, found) < 0)))
			found = label;
	}
	return found;
}

/* The marker is there for the install Jobs, so it is named after one if it can be. */
static int by_need_of_marker(const struct step *a, const struct step *b)
{
	int order = COMPARE(step_is_held_for_upgrade(a), step_is_held_for_upgrade(b));

	return order ? order : by_name_length(a, b);
}

/* No other release in the namespace can have its name. */
static const struct step *namesake(struct plan *plan)
{
	step_list *jobs = plan_steps(plan, step_is_newly_held);
	step_list *signs = plan_steps(plan, step_is_sign_of_app);

	steps_sort(jobs, by_need_of_marker);
	steps_sort(signs, by_name_length);
	EACH_IN(job, jobs)
		if (!guess_may_hold_version(str_of(job->resource->name)) &&
		    !job->resource->has_generated_name)
			return job;
	return step_at(signs->len ? signs : jobs, 0);
}

static const char *name_of_namesake(struct plan *plan)
{
	const struct step *step = namesake(plan);

	return fit_for_a_name(plan, str_of(step ? step->resource->name : "release"), true);
}

/* Two charts may have one release's label, and nobody has been asked for a name. */
static const char *chart_by_labels(struct plan *plan)
{
	const struct step *step = namesake(plan);

	if (step && step->resource->pod && step->resource->pod->chart)
		return fit_for_a_name(plan, str_of(step->resource->pod->chart), false);
	return name_of_namesake(plan);
}

struct state_names marker_names(struct plan *plan)
{
	const char *known = plan->options.release ? plan->options.release : release_by_labels(plan);

	return (struct state_names){
		known ? fit_for_a_name(plan, str_of(known), true) : name_of_namesake(plan),
		.job_suffix = plan_say(plan, "%04" PRIx64, str_hash(str_of(known), 0) >> 48)
	};
}

/* After every paused Job, and if it can be, before a wave that a sync would not have waited for. */
static long long find_wave(const struct plan *plan)
{
	long long last = plan_last_wave(plan, step_is_applied);
	long long early = last < 0 && last != NO_WAVE ? last - 1 : -1;

	/* Not the next wave: a tracked marker was there, and Argo CD would mix the two up. */
	return plan_last_wave(plan, step_is_newly_held) < early ? early : last + 2;
}

void marker_add(struct plan *plan, struct state_names *names, const struct gate_set *unnamed,
		struct gate_set *named)
{
	const struct table *taken = names_taken(plan);
	const struct step *cause = plan->steps.items[0];
	const char *chart = chart_of(plan);
	long long wave = find_wave(plan);

	ALL_STEPS(step, plan)
		if (step_has_own_role(step, "marker") && !names->marker)
			names->marker = step->resource->name;
	if (names->marker)
		return;
	if (!chart && !plan->options.release && release_by_labels(plan))
		chart = chart_by_labels(plan);
	names->marker = names_derive_long(plan, taken, names->release, MARKER_SUFFIX);
	if (chart) {
		names->release_marker = names->marker;
		names->marker = names_derive_long(plan, taken, names->marker, chart);
	}
	OBJECT_ADD(plan, marker_yaml, cause, SYNC_WAVE(wave), { "name", .text = names->marker },
		   { "namespace",
		     .text = named->jobs->len && !unnamed->jobs->len ? named->namespace : NULL });
	if (!named->jobs->len || !unnamed->jobs->len)
		return;
	named->second_marker = names_derive_long(plan, taken, names->marker, "ns");
	OBJECT_ADD(plan, marker_yaml, cause, SYNC_WAVE(wave),
		   { "name", .text = named->second_marker },
		   { "namespace", .text = named->namespace });
}
