#include "plan/certificates.h"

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

static void add(struct plan *plan, struct remedy *remedy, const struct step *step,
		const char *pointers)
{
	struct remedy_part more = { step, pointers, remedy->also };

	remedy->also = arena_copy(&plan->arena, &more, sizeof(more));
}

static bool is_secret(const struct step *step)
{
	return step_is(step, KIND_SECRET);
}

struct remedy certificates_ignore_together(struct plan *plan, const struct step *step,
					   const char *pointers)
{
	struct remedy remedy = { BY_IGNORING_FIELDS(pointers) };

	if (!step_has_certificate(step) || !(is_secret(step) || strstr(pointers, "/caBundle")))
		return remedy;

	size_t compared = 0;

	EACH_IN(other, plan_certificates(plan, !is_secret(step))) {
		if (++compared > MOST_BUNDLES)
			break;
		if (is_secret(step) && trusts(plan, other, step))
			add(plan, &remedy, other, other->resource->drift->ca_bundles);
		else if (!is_secret(step) && trusts(plan, step, other))
			add(plan, &remedy, other, SECRET_POINTERS);
	}
	return remedy;
}
