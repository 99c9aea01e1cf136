#include "engines/changes.h"

#include "engines/engine.h"
#include "plan/step.h"

#include <inttypes.h>

/* Velero falls back on the Schedule's labels if its template has none. */
static const struct label placeholder_label = { "app.kubernetes.io/created-by", "velero" };

static const char *const option_keys[] = { ARGO_SYNC_OPTIONS, ARGO_COMPARE_OPTIONS };

void changes_remove_prefixed(const struct step *step, const char *prefix,
			     struct change *annotations)
{
	VEC_EACH(annotation, &step->resource->annotations)
		if (str_starts(str_of(annotation->key), prefix))
			change_set(annotations, annotation->key, NULL);
}

static unsigned argo_phases(const struct step *step)
{
	unsigned phases = step->events & HELM_SYNC_EVENTS ? ARGO_SYNC : 0;

	/* Helpers need no second run: Argo CD deletes them only when the whole sync is done. */
	if (step->role == ROLE_TASK && step->side < 0 && step->events & POST_EVENTS)
		phases |= ARGO_POST_SYNC;
	if (step->events & PRE_DELETE)
		phases |= ARGO_PRE_DELETE;
	if (step->events & POST_DELETE)
		phases |= ARGO_POST_DELETE;
	return phases;
}

void changes_for_argo(const struct step *step, struct change *annotations, struct arena *arena)
{
	struct buf text = { 0 };

	if (step->form == OUTPUT_SYNC_HOOK) {
		keywords_write(&text, argo_events, argo_phases(step));
		change_set(annotations, ARGO_HOOK, arena_take(arena, &text));
		keywords_write(&text, argo_policies, step->policies | (unsigned)BEFORE_CREATION);
		change_set(annotations, ARGO_DELETE_POLICY, arena_take(arena, &text));
	} else if (step->form == OUTPUT_ORDINARY) {
		changes_remove_prefixed(step, ARGO_HOOK, annotations);
		if (resource_value(step->resource, ARGO_WAVE))
			change_set(annotations, ARGO_WAVE, NULL);
	}
	if (step->writes_wave)
		change_set(annotations, ARGO_WAVE,
			   arena_printf(arena, "%" PRId64, step->moment.wave));
}

static void add_corrected_options(struct buf *options, const struct step *step, const char *key)
{
	bool is_sync = same_text(key, ARGO_SYNC_OPTIONS);

	if (is_sync && step->applies_server_side)
		options_merge(options, "ServerSideApply=true");
	if (is_sync && step->skips_dry_run)
		options_merge(options, "SkipDryRunOnMissingResource=true");
	/* The operator copies an ArangoDeployment's annotations to its backups. */
	if (step->protects_backups && step_is(step, KIND_ARANGO_DEPLOYMENT))
		options_merge(options, is_sync ? "Prune=false" : "IgnoreExtraneous");
}

const char *step_options(const struct step *step, const char *key, struct arena *arena)
{
	const char *existing = resource_value(step->resource, key);
	struct buf options = { 0 };
	bool present = existing;

	buf_puts(&options, existing);
	add_corrected_options(&options, step, key);
	VEC_EACH(rule, &step->rules->additions) {
		VEC_EACH(annotation, &(*rule)->annotations) {
			if (!same_text(annotation->key, key))
				continue;
			present = annotation->value;
			if (present)
				options_merge(&options, annotation->value);
			else
				options.len = 0;
		}
	}
	if (present || options.len)
		return arena_take(arena, &options);
	buf_free(&options);
	return NULL;
}

static void change_annotations(const struct plan *plan, const struct step *step,
			       struct change *annotations, struct arena *arena)
{
	const char *unused;

	annotations->remove_if_emptied = true;
	VEC_EACH(annotation, &step->resource->annotations)
		if (step->quotes_annotations && annotation->is_unquoted_number)
			change_set(annotations, annotation->key, annotation->value);
	plan->options.engine->annotate(step, annotations, arena);
	VEC_EACH(rule, &step->rules->additions)
		VEC_EACH(annotation, &(*rule)->annotations)
			change_set(annotations, annotation->key, annotation->value);
	ARRAY_EACH(key, option_keys) {
		const char *options = step_options(step, *key, arena);

		if (rules_annotation(step->rules, *key, &unused) ||
		    !same_text(options, resource_value(step->resource, *key)))
			change_set(annotations, *key, options);
	}
}

bool is_tracking_label(const struct plan *plan, const struct step *step, const char *key)
{
	VEC_EACH(label, &plan->options.config->tracking_labels)
		if (same_text(*label, key))
			return true;
	VEC_EACH(rule, &step->rules->additions)
		VEC_EACH(label, &(*rule)->tracking_labels)
			if (same_text(*label, key))
				return true;
	return false;
}

static void change_backup_labels(const struct plan *plan, const struct step *step,
				 struct change *spec)
{
	const struct details *details = step->resource->details;
	struct change *labels =
		change_inside(change_inside(change_inside(spec, "template"), "metadata"), "labels");
	bool any_remain = false;

	VEC_EACH(label, &details->backup_labels) {
		bool tracks = is_tracking_label(plan, step, label->key);

		any_remain |= !tracks;
		if (tracks || details->backup_labels_are_own)
			change_set(labels, label->key, tracks ? NULL : label->value);
	}
	if (!any_remain)
		change_set(labels, placeholder_label.key, placeholder_label.value);
}

void step_changes(const struct plan *plan, const struct step *step, struct change *resource,
		  struct arena *arena)
{
	struct change *metadata = change_inside(resource, "metadata");

	if (step->new_name) {
		change_set(metadata, "name", step->new_name);
		change_set(metadata, "generateName", NULL);
	}
	if (step->drops_namespace)
		change_set(metadata, "namespace", NULL);
	change_annotations(plan, step, change_inside(metadata, "annotations"), arena);
	if (step->drops_ttl && step->resource->ttl != NO_TTL)
		change_set(change_inside(resource, "spec"), "ttlSecondsAfterFinished", NULL);
	if (step->protects_backups && step_is(step, KIND_VELERO_SCHEDULE))
		change_backup_labels(plan, step, change_inside(resource, "spec"));
}
