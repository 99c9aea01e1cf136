/*
 * The probe looks for the app before a sync has changed anything, and sets what the gates do while
 * there is no marker. A cluster that cannot run gates fails here.
 */
#include "base/escape.h"
#include "evidence/guess.h"
#include "passes/gate_set.h"
#include "passes/objects.h"
#include "plan/lookup.h"

#include <inttypes.h>
#include <limits.h>

enum { MOST_SIGNS = 8 };

/* The lowest is the best. */
static unsigned rank_of(const struct gate_set *set, const struct step *sign)
{
	/* A failed install may have left what comes early. And a Service holds no settings, which
	 * kubectl would print if a try fails. */
	return 4U * step_is_before(sign, SYNC_WAVE(0)) +
	       2U * (!sign->resource->namespace != !set->namespace) + !step_is(sign, KIND_SERVICE);
}

/* None if no Job is held for upgrades, since the answer then changes nothing. */
static const step_list *signs_for(struct plan *plan, const struct gate_set *set)
{
	step_list *all = plan_list(plan), *best = plan_list(plan);
	unsigned best_rank = UINT_MAX;
	bool is_asked = false;

	EACH_IN(job, set->jobs)
		is_asked |= step_is_held_for_upgrade(job);
	if (!is_asked)
		return best;
	ALL_STEPS(step, plan)
		if (plan_can_see_sign(plan, set->jobs->items[0], step))
			VEC_PUSH(all, step);
	steps_sort(all, by_name_length);
	EACH_IN(sign, all) {
		unsigned rank = rank_of(set, sign);

		if (rank < best_rank) {
			best_rank = rank;
			best->len = 0;
		}
		if (rank == best_rank && best->len < MOST_SIGNS)
			VEC_PUSH(best, sign);
	}
	return best;
}

static void add_item(struct buf *list, const char *api_version, const char *kind, const char *name,
		     const char *namespace)
{
	buf_puts(list, "- {apiVersion: ");
	escape_quoted(list, str_of(api_version));
	buf_puts(list, ", kind: ");
	escape_quoted(list, str_of(kind));
	buf_puts(list, ", metadata: {name: ");
	escape_quoted(list, str_of(name));
	if (namespace) {
		buf_puts(list, ", namespace: ");
		escape_quoted(list, str_of(namespace));
	}
	buf_puts(list, "}}\n");
}

static const char *list_to_get(struct plan *plan, const struct gate_set *set,
			       const step_list *signs)
{
	struct buf list = { 0 };

	add_item(&list, "v1", KIND_CONFIG_MAP.name, set->account, NULL);
	rights_grant(plan, set, set->namespace, KIND_CONFIG_MAP, "configmaps", set->account,
		     "get, patch");
	EACH_IN(sign, signs) {
		const struct resource service = { KIND_SERVICE, "v1", kind_row_of(KIND_SERVICE),
						  .name = step_made_service(sign),
						  sign->resource->namespace };
		const struct resource *resource = service.name ? &service : sign->resource;
		bool is_elsewhere = set->namespace && !step_is(sign, KIND_CRD) &&
				    resource->namespace &&
				    !same_text(resource->namespace, set->namespace);

		add_item(&list, resource->api_version, resource->kind.name, resource->name,
			 is_elsewhere ? resource->namespace : NULL);
		rights_grant(plan, set, is_elsewhere ? resource->namespace : set->namespace,
			     resource->kind, guess_plural(resource, &plan->arena), resource->name,
			     "get");
	}
	return arena_take(&plan->arena, &list);
}

/* It changes with any image of the release, in whatever order they come. */
static const char *version_of(struct plan *plan)
{
	uint64_t sum = 0;

	ALL_STEPS(step, plan)
		if (step_runs_pods(step) && !step->text && !step->copy_of)
			sum += step->resource->pod->image_digest;
	return plan_say(plan, "%08" PRIx64, sum >> 32);
}

void probe_add(struct plan *plan, const struct gate_set *set)
{
	const struct step *job = set->jobs->items[0];
	const step_list *signs = signs_for(plan, set);
	struct slot namespace = { "namespace", .text = set->namespace };

	/* The first try swaps the two, and so assumes what is likeliest. */
	OBJECT_ADD(plan, defaults_yaml, job, set->start, { "name", .text = set->account },
		   namespace, { "upgrade", .yaml = signs->len ? PATCH_TO_SKIP : PATCH_TO_RUN },
		   { "otherwise", .yaml = signs->len ? PATCH_TO_RUN : PATCH_TO_SKIP },
		   { "objects", .yaml = list_to_get(plan, set, signs) });
	OBJECT_ADD(plan, probe_yaml, job, set->start, { "name", .text = set->probe }, namespace,
		   { "account", .text = set->account }, { "version", .yaml = version_of(plan) },
		   { "pod", .yaml = gate_pod_lines(plan, set, job) },
		   { "container", .yaml = gate_container_lines(plan) });
}
