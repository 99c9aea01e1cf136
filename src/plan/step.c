#include "plan/step.h"

int sync_position_compare(struct sync_position a, struct sync_position b)
{
	return a.phase != b.phase ? COMPARE(a.phase, b.phase) : COMPARE(a.wave, b.wave);
}

bool step_precedes(const struct step *a, const struct step *b)
{
	return sync_position_compare(a->place.at, b->place.at) < 0;
}

bool step_is_before(const struct step *step, struct sync_position position)
{
	return sync_position_compare(step->place.at, position) < 0;
}

const struct step *earlier_step(const struct step *a, const struct step *b)
{
	return !a || (b && step_compare(b, a) < 0) ? b : a;
}

const struct step *later_step(const struct step *a, const struct step *b)
{
	return !a || (b && step_precedes(a, b)) ? b : a;
}

int step_compare(const struct step *a, const struct step *b)
{
	const struct resource *x = a->resource, *y = b->resource;
	int order = sync_position_compare(a->place.at, b->place.at);

	if (!order)
		order = strcmp(x->kind.name, y->kind.name);
	if (!order)
		order = strcmp(str_of(x->namespace).ptr, str_of(y->namespace).ptr);
	if (!order)
		order = strcmp(x->name, y->name);
	if (!order)
		order = strcmp(x->kind.group, y->kind.group);
	return order ? order : COMPARE(a->index, b->index);
}

/* qsort() passes no context. */
static step_order sorting_by;

static int compare_items(const void *a, const void *b)
{
	return sorting_by(*(const struct step *const *)a, *(const struct step *const *)b);
}

void steps_sort(step_list *steps, step_order order)
{
	sorting_by = order;
	VEC_SORT(steps, compare_items);
}

bool step_is(const struct step *step, struct kind kind)
{
	return kind_equal(step->resource->kind, kind);
}

const char *link_namespace(const struct step *step, const struct link *link)
{
	return link->namespace ? link->namespace : step->namespace;
}

bool step_is_dropped(const struct step *step)
{
	return step->place.mode == OUTPUT_DROPPED;
}

bool step_is_applied(const struct step *step)
{
	return !step_is_dropped(step) && step->place.at.phase != PHASE_NEVER;
}

bool step_runs_pods(const struct step *step)
{
	return step_is_applied(step) && step->resource->pod;
}

bool step_starts_pods(const struct step *step)
{
	return step_runs_pods(step) && !step_is(step, KIND_CRON_JOB);
}

bool step_was_helm_hook(const struct step *step)
{
	enum role role = step->hook.role;

	return role == ROLE_TASK || role == ROLE_HELPER || role == ROLE_LASTING;
}

bool step_is_tracked(const struct step *step)
{
	return step_is_applied(step) && !step->place.is_hook;
}

bool step_is_applied_hook(const struct step *step)
{
	return step_is_applied(step) && step->place.is_hook;
}

bool step_is_former_hook(const struct step *step)
{
	return step_is_tracked(step) && step->hook.role == ROLE_LASTING;
}

bool chart_has_event(const struct step *step, unsigned events)
{
	return keywords_read(helm_events, resource_value(step->resource, HELM_HOOK), true) & events;
}

bool step_is_custom(const struct step *step)
{
	return step_is_applied(step) && !step->resource->row->is_built_in;
}

bool step_is_tracked_job(const struct step *step)
{
	return step->resource->is_task && step_is_tracked(step) &&
	       !step->resource->has_generated_name;
}

bool step_repeats_pre_install(const struct step *step)
{
	return step->copy_of && step->copy_of->hook.events & PRE_INSTALL;
}

bool step_is_post_install_in_pre_sync(const struct step *step)
{
	return step->place.at.phase == PHASE_PRE &&
	       (step->hook.events & ON_INSTALL) == POST_INSTALL;
}

bool step_is_changed(const struct step *step)
{
	if (step->text || step->copy_of || step->edits.len || step->rules->last[RULE_ANNOTATIONS])
		return true;
	return step->place.mode != OUTPUT_AS_IS || step->place.writes_wave;
}

bool step_runs_at(const struct step *step, unsigned events)
{
	return !step->place.is_held || step->hook.events & events;
}

bool step_is_held_for_upgrade(const struct step *step)
{
	return !step_runs_at(step, ON_INSTALL);
}

bool step_precedes_upgrades(const struct step *step)
{
	return step_is_applied_hook(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & PRE_UPGRADE;
}

bool step_is_workload(const struct step *step)
{
	return step_is_tracked(step) && !step->resource->is_task &&
	       (step_starts_pods(step) || step->resource->row->is_database);
}

const char *step_made_service(const struct step *step)
{
	EACH_LINK(link, step, LINK_PRODUCES)
		if (kind_equal(*link->kind, KIND_SERVICE))
			return link->name;
	return NULL;
}

/* kubectl cannot ask for a custom resource before its CRD is there. */
bool step_is_sign_of_app(const struct step *step)
{
	const struct resource *resource = step->resource;

	if (!step_is_tracked(step) || step->hook.role != ROLE_ORDINARY || !*resource->name)
		return false;
	return step_is(step, KIND_SERVICE) || step_made_service(step) ||
	       (resource->pod && resource->row->is_built_in && !resource->is_task);
}

bool step_is_newly_held(const struct step *step)
{
	return step_is_applied(step) && step->place.is_held && step->hook.role == ROLE_TASK;
}

bool step_is_newly_held_to_run_once(const struct step *step)
{
	return step_is_newly_held(step) && step_runs_at(step, ON_INSTALL) &&
	       !step->place.replaces_upgrade_run;
}

bool step_needs_token(const struct step *step, const struct kind *kind, uint64_t name)
{
	EACH_LINK(link, step, LINK_NEEDS)
		if (link_needs(link, kind) && token_of_name(link->name) == name)
			return true;
	return false;
}

bool step_has_certificate(const struct step *step)
{
	return step_is_tracked(step) && step->resource->drift &&
	       step->resource->drift->certificates.len;
}

bool step_is_running_task(const struct step *step)
{
	return step_runs_pods(step) && step->resource->is_task;
}

bool step_is_upgrade_only(const struct step *step)
{
	return step_was_helm_hook(step) && step->hook.events & PRE_UPGRADE &&
	       !(step->hook.events & ON_INSTALL);
}

bool step_silences(const struct step *step, enum finding_id id)
{
	return step && finding_set_has(&step->rules->silenced, id);
}

bool step_disables(const struct step *step, enum finding_id id)
{
	return step && finding_set_has(&step->rules->disabled, id);
}

bool step_has_own_role(const struct step *step, const char *role)
{
	return same_text(resource_value(step->resource, OWN_ROLE), role);
}

const char *step_new_name(const struct step *step)
{
	const char *name = NULL;

	VEC_EACH(edit, &step->edits)
		if (same_text(edit->path, "metadata") && same_text(edit->key, "name"))
			name = edit->value;
	return name;
}

const char *step_name(const struct step *step)
{
	const char *name = step_new_name(step);

	return name ? name : step->resource->name;
}

struct key step_identity(const struct step *step, const char *name)
{
	return key_and(object_key(step->resource->kind, name), str_of(step->namespace));
}

/* The chart's, then the corrections', then the rules'. Returns whether the annotation is there. */
static bool gather_options(const struct step *step, const char *key, struct buf *options)
{
	const char *last = resource_value(step->resource, key);

	buf_puts(options, last);
	VEC_EACH(edit, &step->edits)
		if (edit->type == EDIT_OPTION && same_text(edit->key, key))
			options_merge(options, edit->value);
	VEC_EACH(rule, &step->rules->all) {
		VEC_EACH(annotation, &(*rule)->says[RULE_ANNOTATIONS].pairs) {
			if (!same_text(annotation->key, key))
				continue;
			last = annotation->value;
			if (last)
				options_merge(options, last);
			else
				options->len = 0;
		}
	}
	return last || options->len;
}

const char *step_options(const struct step *step, const char *key, struct arena *arena)
{
	struct buf options = { 0 };

	if (gather_options(step, key, &options))
		return arena_take(arena, &options);
	buf_free(&options);
	return NULL;
}

bool step_has_option(const struct step *step, const char *key, const char *option)
{
	struct buf options = { 0 };
	bool has = gather_options(step, key, &options) && options_have(buf_text(&options), option);

	buf_free(&options);
	return has;
}

bool step_has_sync_option(const struct step *step, const char *option)
{
	return step_has_option(step, ARGO_SYNC_OPTIONS, option);
}

bool step_sets_option(const struct step *step, const char *prefix)
{
	struct buf options = { 0 };
	bool sets = false;

	gather_options(step, ARGO_SYNC_OPTIONS, &options);
	for (struct str rest = buf_str(&options), option; str_split(&rest, ',', &option);)
		sets |= str_starts(str_trim(option), prefix);
	buf_free(&options);
	return sets;
}

bool step_can_take_force(const struct step *step)
{
	return !step_sets_option(step, "Force=") &&
	       !step_has_sync_option(step, "ServerSideApply=true");
}

bool step_is_deleted_by_sync(const struct step *step)
{
	return step->hook.policies != ON_FAILURE || step->place.mode == OUTPUT_SYNC_HOOK;
}
