#include "wording/timeline.h"

#include "config/decode.h"
#include "wording/format.h"

#include <inttypes.h>

struct reasons {
	struct arena *arena;
	VEC(struct reason) all;
	struct buf text;
};

static bool is_said_once(const struct finding *finding)
{
	return finding->is_shared && finding_is_settled(finding);
}

/* `placeless` is NULL if the text names no rule's place. */
static void add_placed_reason(struct reasons *reasons, const char *source, const char *placeless)
{
	const char *text = arena_text(reasons->arena, buf_str(&reasons->text));

	VEC_PUSH(&reasons->all, (struct reason){ source, text, placeless ? placeless : text });
	reasons->text.len = 0;
}

static void add_reason(struct reasons *reasons, const char *source)
{
	add_placed_reason(reasons, source, NULL);
}

static void add_default(struct reasons *reasons, const struct plan *plan, const struct step *step)
{
	enum hooks_mode mode = rules_hooks(step->rules);

	if (step->hook.role == ROLE_ORDINARY ||
	    (mode != HOOKS_AUTO && mode != HOOKS_CONVERT && step->place.mode != OUTPUT_AS_IS))
		return;
	if (step_was_helm_hook(step) && !(step->hook.events & HELM_SYNC_EVENTS)) {
		buf_printf(&reasons->text, "it has no %s event",
			   OPERATION_NAMES[plan->options.operation]);
		add_reason(reasons, "operation");
		return;
	}
	if (step->hook.role == ROLE_IDLE)
		buf_puts(&reasons->text, "it has no install or upgrade event");
	else if (step->place.mode == OUTPUT_AS_IS)
		buf_puts(&reasons->text, "Argo CD reads its hook as it is");
	else if (step->place.group)
		buf_printf(&reasons->text, "a %s hook's wave is its weight %c %lld",
			   step->place.group == PRE_HOOKS ? "pre" : "post",
			   step->place.group == PRE_HOOKS ? '-' : '+', plan->offset);
	else
		buf_puts(&reasons->text, "it belongs beside the ordinary resources");
	add_reason(reasons, "default");
}

static void add_rule(struct reasons *reasons, const struct rule *rule, const char *key,
		     const char *value)
{
	const char *what = arena_printf(reasons->arena, " sets %s%s%s", key, value ? ": " : "",
					value ? value : "");

	format_rule(&reasons->text, rule);
	buf_puts(&reasons->text, what);
	add_placed_reason(reasons, "rule", arena_printf(reasons->arena, "a rule%s", what));
}

static void add_choice(struct reasons *reasons, const struct step *step, enum rule_key key)
{
	add_rule(reasons, step->rules->last[key], rule_keys[key].name,
		 rule_keys[key].choices[rules_choice(step->rules, key) - 1]);
}

static void add_rules(struct reasons *reasons, const struct step *step)
{
	const struct rule *wave = step->rules->last[RULE_WAVE];

	if (step->rules->last[RULE_HOOKS] &&
	    (step->hook.role != ROLE_ORDINARY || step_is_dropped(step)))
		add_choice(reasons, step, RULE_HOOKS);
	if (step_is_dropped(step))
		return;
	if (rules_choice(step->rules, RULE_RUN) == RUN_ON_CHANGE && step_new_name(step))
		add_choice(reasons, step, RULE_RUN);
	if (wave)
		add_rule(reasons, wave, "wave",
			 arena_printf(reasons->arena, "%" PRId64, wave->says[RULE_WAVE].wave));
	VEC_EACH(rule, &step->rules->all)
		if ((*rule)->says[RULE_ANNOTATIONS].pairs.len)
			add_rule(reasons, *rule, "annotations", NULL);
}

static const char *purpose_of(const char *own_role)
{
	if (same_text(own_role, "marker"))
		return "once it exists, a sync is an upgrade";
	if (same_text(own_role, "probe"))
		return "it tries out the gates, and looks whether the app is running";
	return same_text(own_role, "gate") ? "it starts paused Jobs, or skips them"
					   : "it records that an install Job is done";
}

/* The tasks that a first sync or a later one runs, in order. */
static void add_runs(struct timeline *timeline, const char *source, unsigned events)
{
	struct buf tasks = { 0 };

	VEC_EACH(row, &timeline->rows) {
		const struct step *step = row->step;

		if (step_is_applied_hook(step) && step->resource->is_task &&
		    step_runs_at(step, events))
			buf_join(&tasks, ", ", str_of(step_name(step)));
	}
	buf_puts(&tasks, tasks.len ? "" : "no Job");
	VEC_PUSH(&timeline->shared,
		 (struct reason){ source, .text = arena_take(&timeline->arena, &tasks) });
}

static void add_rows(struct timeline *timeline, const struct plan *plan, bool folds)
{
	struct reasons reasons = { .arena = &timeline->arena };
	size_t next = 0;

	EACH_IN(step, &plan->steps) {
		const char *own_role = resource_value(step->resource, OWN_ROLE);
		struct row row = { .step = step };

		while (next < plan->findings.len && plan->findings.items[next].step &&
		       plan->findings.items[next].step->index < row.step->index)
			next++;

		reasons.all.len = 0;
		if (own_role && folds && !same_text(own_role, "marker"))
			continue;
		if (own_role) {
			buf_puts(&reasons.text, purpose_of(own_role));
			add_reason(&reasons, own_role);
		}
		if (!plan_is_as_is(plan))
			add_rules(&reasons, row.step);
		for (; next < plan->findings.len && plan->findings.items[next].step == row.step;
		     next++) {
			const struct finding *finding = &plan->findings.items[next];

			if (finding->is_corrected && !(folds && is_said_once(finding))) {
				format_finding(&reasons.text, finding);
				add_placed_reason(&reasons, finding_ids[finding->id],
						  finding->text);
			}
		}
		/* The default is a reason only while it still holds. */
		if (!reasons.all.len || (!row.step->place.by && row.step->place.group &&
					 row.step->place.at.wave == plan_own_wave(plan, row.step)))
			add_default(&reasons, plan, row.step);
		format_origin(&reasons.text, row.step);
		row.origin = arena_text(&timeline->arena, buf_str(&reasons.text));
		reasons.text.len = 0;
		row.reasons.items = ARENA_COPY_VEC(&timeline->arena, &reasons.all);
		row.reasons.len = reasons.all.len;
		VEC_PUSH(&timeline->rows, row);
	}
	free(reasons.all.items);
	buf_free(&reasons.text);
}

static void add_shared(struct timeline *timeline, const struct plan *plan)
{
	const struct finding *firsts[FINDING_COUNT] = { 0 };
	size_t counts[FINDING_COUNT] = { 0 };

	VEC_EACH(finding, &plan->findings)
		if (is_said_once(finding) && !counts[finding->id]++)
			firsts[finding->id] = finding;
	for (size_t id = 0; id < FINDING_COUNT; id++) {
		struct buf text = { 0 };

		if (!counts[id])
			continue;
		format_finding(&text, firsts[id]);
		buf_puts(&text, " (");
		format_count(&text, counts[id], "resource");
		buf_putc(&text, ')');
		VEC_PUSH(&timeline->shared,
			 (struct reason){ finding_ids[id],
					  .text = arena_take(&timeline->arena, &text) });
	}
}

static enum section_type section_of(const struct step *step)
{
	if (step_is_dropped(step))
		return SECTION_DROPPED;
	return step_is_applied(step) ? SECTION_WAVE : SECTION_IDLE;
}

static int compare_sections(const struct step *a, const struct step *b)
{
	if (section_of(a) != section_of(b) || section_of(a) != SECTION_WAVE)
		return COMPARE(section_of(a), section_of(b));
	return sync_position_compare(a->place.at, b->place.at);
}

/* What a task needs comes before it, and rows that can share a heading are neighbours. */
static int by_reading_order(const void *left, const void *right)
{
	static const int ranks[] = { [ROLE_LASTING] = 0, [ROLE_ORDINARY] = 1,  [ROLE_HELPER] = 2,
				     [ROLE_TASK] = 3,	 [ROLE_ARGO_HOOK] = 4, [ROLE_IDLE] = 5 };
	const struct row *a = left, *b = right;
	int order = compare_sections(a->step, b->step);

	if (!order)
		order = COMPARE(!a->reasons.len, !b->reasons.len);
	if (!order)
		order = COMPARE(ranks[a->step->hook.role], ranks[b->step->hook.role]);
	if (!order)
		order = strcmp(a->origin, b->origin);
	if (!order && a->reasons.len && b->reasons.len)
		order = strcmp(a->reasons.items[0].text, b->reasons.items[0].text);
	return order ? order : step_compare(a->step, b->step);
}

static const char *title_of(const struct step *step, struct arena *arena)
{
	struct buf title = { 0 };

	if (section_of(step) != SECTION_WAVE)
		return section_of(step) == SECTION_IDLE ? "not run by a sync" : "dropped";
	format_sync_position(&title, step->place.at);
	return arena_take(arena, &title);
}

static bool is_default_operation(const struct plan *plan)
{
	bool has_gates = !plan_is_as_is(plan) && !plan->options.engine->instead_of_detect;

	return plan->options.operation == (has_gates ? OPERATION_AUTO : OPERATION_ANY);
}

void timeline_build(struct timeline *timeline, const struct plan *plan, bool folds)
{
	struct buf summary = { 0 };
	size_t waves = 0;

	*timeline = (struct timeline){ 0 };
	add_rows(timeline, plan, folds);
	if (folds)
		add_shared(timeline, plan);
	timeline->folds_corrections = timeline->shared.len;
	VEC_SORT(&timeline->rows, by_reading_order);
	if (folds && plan_count_added(plan)) {
		add_runs(timeline, "the first sync runs", ON_INSTALL);
		add_runs(timeline, "later syncs run", ON_UPGRADE);
	}
	VEC_EACH(row, &timeline->rows) {
		if (row == timeline->rows.items || compare_sections(row[-1].step, row->step)) {
			VEC_PUSH(&timeline->sections,
				 (struct section){ section_of(row->step),
						   title_of(row->step, &timeline->arena),
						   { row, 0 },
						   0 });
			waves += section_of(row->step) == SECTION_WAVE;
		}

		struct section *section = &timeline->sections.items[timeline->sections.len - 1];

		section->rows.len++;
		section->untouched += !row->reasons.len;
	}
	format_count(&summary, plan->input_count, "resource");
	buf_puts(&summary, ", ");
	format_count(&summary, waves, "wave");
	buf_printf(&summary, " (%s", plan->options.engine->name);
	if (!is_default_operation(plan))
		buf_printf(&summary, ", %s", OPERATION_NAMES[plan->options.operation]);
	buf_putc(&summary, ')');
	timeline->summary = arena_take(&timeline->arena, &summary);
}

void timeline_free(struct timeline *timeline)
{
	free(timeline->rows.items);
	free(timeline->shared.items);
	free(timeline->sections.items);
	arena_free(&timeline->arena);
}

const char *const *timeline_reasons(struct plan *plan)
{
	const char **reasons =
		(const char **)arena_alloc(&plan->arena, plan->steps.len * sizeof(*reasons));
	struct timeline timeline;

	EACH_IN(step, &plan->steps)
		reasons[step->index] = "added to tell an install from an upgrade";
	timeline_build(&timeline, plan, false);
	VEC_EACH(row, &timeline.rows) {
		struct buf text = { 0 };

		buf_printf(&text, "%s/%s:", row->step->resource->kind.name, step_name(row->step));
		VEC_EACH(reason, &row->reasons)
			buf_printf(&text, "%s %s", reason == row->reasons.items ? "" : ";",
				   reason->placeless);
		reasons[row->step->index] = arena_take(&plan->arena, &text);
	}
	timeline_free(&timeline);
	return reasons;
}
