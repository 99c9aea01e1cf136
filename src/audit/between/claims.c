/* What an app does that concerns another. */
#include "audit/between.h"

#include "base/spelling.h"
#include "yaml/scalar.h"

static uint64_t key_of(const char *const *parts)
{
	uint64_t key = 0;

	for (; *parts; parts++)
		key = str_hash(str_of(*parts), key + 1);
	return key;
}

uint64_t claim_place(const char *cluster, const char *namespace)
{
	return key_of(CHOICES(cluster, namespace));
}

static bool counts(const struct plan *plan, const struct step *step, enum finding_id id)
{
	return step_is_tracked(step) && !step_silences(step, id) &&
	       !finding_set_has(&plan->options.config->silenced_everywhere, id) &&
	       !app_settings_excludes(plan_app(plan), step);
}

/* Argo CD does not mark a CRD as an app's own. */
static bool is_owned(const struct plan *plan, const struct step *step)
{
	return counts(plan, step, FINDING_SHARED_OBJECT) && !step_is(step, KIND_CRD) &&
	       !step->resource->has_generated_name;
}

/* Server-side apply merges the list of finalizers. */
static bool replaces_finalizers(const struct plan *plan, const struct step *step)
{
	return counts(plan, step, FINDING_CHILD_FINALIZER) && step_is(step, KIND_APPLICATION) &&
	       !effective_sync_option(step, plan_app(plan), "ServerSideApply=true") &&
	       !app_settings_ignores(plan_app(plan), step, str_of("/metadata/finalizers"));
}

static bool has_hook(const struct plan *plan, unsigned event)
{
	EACH_IN(step, &plan->steps)
		if (!step_is_dropped(step) && step->hook.events & event)
			return true;
	return false;
}

static void add_if_missing(struct buf *missing, struct yaml listed, const char *finalizer)
{
	YAML_EACH_ITEM(item, listed)
		if (str_is(yaml_text(item), finalizer))
			return;
	buf_join(missing, ", ", str_of(finalizer));
}

#define FINALIZERS_OF(event)                                                                       \
	event "-finalizer.argocd.argoproj.io", event "-finalizer.argocd.argoproj.io/cleanup"

/* Argo CD adds them itself. A manifest that has no list leaves that alone. */
static const char *missing_finalizers(struct yaml app, const struct plan *plan, struct arena *arena)
{
	static const struct {
		unsigned event;
		const char *finalizers[2];
	} rows[] = { { PRE_DELETE | ARGO_PRE_DELETE, { FINALIZERS_OF("pre-delete") } },
		     { POST_DELETE | ARGO_POST_DELETE, { FINALIZERS_OF("post-delete") } } };
	struct yaml listed = yaml_dig(app, "metadata.finalizers");
	struct buf missing = { 0 };

	ARRAY_EACH(row, rows)
		if (yaml_first(listed).doc && has_hook(plan, row->event))
			ARRAY_EACH(finalizer, row->finalizers)
				add_if_missing(&missing, listed, *finalizer);
	return arena_take(arena, &missing);
}

claim_list claims_of(struct yaml app, const char *cluster, const struct plan *plan,
		     struct arena *arena)
{
	const char *missing = missing_finalizers(app, plan, arena);
	claim_list all = { 0 };

	EACH_IN(step, &plan->steps) {
		struct kind kind = step->resource->kind;
		const char *name = step_name(step),
			   *what = arena_printf(arena, "%s/%s", kind.name, name);

		if (*cluster && is_owned(plan, step))
			VEC_PUSH(&all,
				 (struct claim){ CLAIMS_OBJECT, .what = what,
						 .place = claim_place(cluster, step->namespace),
						 .key = key_of(CHOICES(cluster, kind.group,
								       step->namespace, what)) });
		if (replaces_finalizers(plan, step))
			VEC_PUSH(&all, (struct claim){ APPLIES_CHILD, .key = key_of(CHOICES(name)),
						       .what = what });
	}
	if (*missing)
		VEC_PUSH(&all, (struct claim){ LACKS_FINALIZERS, .what = missing,
					       .key = key_of(CHOICES(plan_app(plan)->name)) });
	return all;
}
