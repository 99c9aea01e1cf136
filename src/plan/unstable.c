#include "plan/unstable.h"

#include "plan/lookup.h"

/* Each Secret is compared with each of these. */
enum { MOST_BUNDLES = 64 };

static bool is_served_with(struct plan *plan, const struct step *holder, const struct step *secret)
{
	VEC_EACH(webhook, &holder->resource->details->webhooks) {
		const struct step *server = plan_webhook_server(plan, holder, webhook);

		if (server &&
		    step_needs_token(server, &KIND_SECRET, token_of_name(secret->resource->name)))
			return true;
	}
	return false;
}

static bool trusts(struct plan *plan, const struct step *holder, const struct step *secret)
{
	VEC_EACH(bundle, &holder->resource->drift->certificates)
		if (tokens_contain(secret->resource->drift->certificates, *bundle))
			return true;
	return is_served_with(plan, holder, secret);
}

static bool is_secret(const struct step *step)
{
	return step_is(step, KIND_SECRET);
}

const char *unstable_keys(struct plan *plan, const struct step *secret)
{
	struct buf paths = { 0 };

	VEC_EACH(key, &secret->resource->evidence->keys)
		if (key->looks_generated && !key->looks_like_settings)
			data_key_add_paths(&paths, str_of(key->field), str_of(key->name));
	return arena_take(&plan->arena, &paths);
}

/* One that two renders show to be fixed must go on following the chart. */
static const char *paths_of_partner(struct plan *plan, const struct step *partner)
{
	if (plan->options.comparison != BY_WHOLE_RENDER)
		return is_secret(partner) ? unstable_keys(plan, partner)
					  : partner->resource->drift->ca_bundles;
	VEC_EACH(difference, &plan->unstable.differences)
		if (difference->step == partner)
			return difference->ignorable;
	return "";
}

struct remedy unstable_remedy(struct plan *plan, const struct step *step, const char *paths)
{
	struct remedy remedy = { BY_IGNORING_FIELDS(paths) };

	if (!step_has_certificate(step) || !(is_secret(step) || strstr(paths, "/caBundle")))
		return remedy;

	size_t compared = 0;

	EACH_IN(other, plan_certificates(plan, !is_secret(step))) {
		if (++compared > MOST_BUNDLES)
			break;
		if (!(is_secret(step) ? trusts(plan, other, step) : trusts(plan, step, other)))
			continue;

		struct remedy_part more = { other, paths_of_partner(plan, other), remedy.also };

		if (*more.pointers)
			remedy.also = arena_copy(&plan->arena, &more, sizeof(more));
	}
	return remedy;
}

static const char *reason_to_leave(struct plan *plan, const struct difference *difference)
{
	if (difference->mixed)
		return plan_say(plan,
				"%s mixes a random part with settings, which ignoring it would "
				"freeze",
				difference->mixed);
	if (difference->in_list)
		return plan_say(plan,
				"%s is in a list without a merge key or without names, so ignoring "
				"it would stop other changes to that list",
				difference->in_list);
	return NULL;
}

static struct remedy remedy_for(struct plan *plan, const struct difference *difference)
{
	const char *reason = reason_to_leave(plan, difference);
	struct remedy remedy = { BY_HELP_ALONE };

	if (difference->step->place.is_hook) {
		remedy.help = "set the value in the chart's values, since ignoreDifferences does "
			      "nothing for a hook";
		return remedy;
	}
	if (*difference->ignorable)
		remedy = unstable_remedy(plan, difference->step, difference->ignorable);
	remedy.left_alone = reason;
	if (reason)
		remedy.help = plan_say(
			plan, "set the value in the chart's values: %s%s", reason,
			*difference->ignorable ? ". For the rest, add to the Application" : "");
	return remedy;
}

struct fault unstable_fault(struct plan *plan, enum finding_id id,
			    const struct difference *difference)
{
	const struct step *step = difference->step;
	const struct app_settings *settings = plan_app(plan);
	struct fault fault = { id, step, .remedy = remedy_for(plan, difference) };

	/* Argo CD compares no hook with the cluster. */
	if (step->place.is_hook && step->hook.role != ROLE_LASTING)
		fault.harm = HARM_POSSIBLE;
	if (!settings->respects_ignored ||
	    !app_settings_ignores_all(settings, step, difference->paths))
		fault.text = plan_say(plan, "the two renders differ in %s, so each sync changes it",
				      difference->named);
	return fault;
}
