#include "plan/lookup.h"

#include "evidence/guess.h"
#include "plan/backends.h"

struct lookups {
	struct earliest *objects;
	struct backends *backends;
	struct table *definitions, *operators; /* step indices, by kind and by an operator's name */
	step_list *controllers, *packages, *certificates[2];
	struct earliest *counters; /* workloads, by the names whose pods they count */
	const struct remedy_part *pre_sync_jobs;
	const char *home;
	bool knows_pre_sync_jobs, knows_signs, has_sign, has_sign_at_home, goes_by_crds;
	const struct step *likeliest;
	enum likeness likeness;
};

static struct lookups *lookups_of(struct plan *plan)
{
	if (!plan->lookups)
		plan->lookups = plan_scratch(plan, 1, sizeof(*plan->lookups));
	return plan->lookups;
}

const struct step *plan_target(struct plan *plan, const struct step *asker, const struct link *link)
{
	struct lookups *lookups = lookups_of(plan);

	if (!lookups->objects)
		lookups->objects = plan_objects(plan, step_is_applied);
	return earliest_target(lookups->objects, link, asker);
}

bool plan_has_secret(struct plan *plan, const struct step *user, const char *name)
{
	return graph_has_secret(plan_graph(plan), user, name);
}

const struct step *plan_definition_of(struct plan *plan, const struct step *step)
{
	struct lookups *lookups = lookups_of(plan);

	if (!lookups->definitions) {
		lookups->definitions = plan_table(plan);
		ALL_STEPS(each, plan) {
			struct kind defined = each->resource->details->defined;

			if (defined.name && step_is_applied(each))
				*table_slot(lookups->definitions, kind_key(defined)) = each->index;
		}
	}
	if (!lookups->definitions->len)
		return NULL;
	return step_at(&plan->steps,
		       table_get(lookups->definitions, kind_key(step->resource->kind)));
}

const struct step *plan_server_of(struct plan *plan, const struct step *service)
{
	struct lookups *lookups = lookups_of(plan);

	if (!lookups->backends)
		lookups->backends = backends_index(plan);
	return backends_find(lookups->backends, service);
}

const struct step *plan_host_of(struct plan *plan, const struct step *asker,
				const struct link *host)
{
	const struct step *target = plan_target(plan, asker, host);

	return target && step_is(target, KIND_SERVICE) ? plan_server_of(plan, target) : target;
}

const struct step *plan_webhook_server(struct plan *plan, const struct step *holder,
				       const struct webhook *webhook)
{
	struct link link = { &KIND_SERVICE, webhook->service, webhook->namespace,
			     .type = LINK_SERVED_BY };

	return webhook->service ? plan_host_of(plan, holder, &link) : NULL;
}

static bool is_package(const struct step *step)
{
	return step_is_applied(step) && step->resource->row->brings_crds;
}

const struct step *plan_package_of(struct plan *plan, const struct step *step)
{
	struct lookups *lookups = lookups_of(plan);

	if (!step_is_custom(step) || is_package(step) || step->resource->row->is_argo_cd_setting)
		return NULL;
	if (!lookups->packages)
		lookups->packages = plan_steps(plan, is_package);

	const struct step *last = step_at(lookups->packages, lookups->packages->len - 1);

	if (!last || plan_definition_of(plan, step) ||
	    str_is_among(str_of(step->resource->kind.group), last->resource->row->brings_crds))
		return NULL;
	return last;
}

const step_list *plan_certificates(struct plan *plan, bool of_secrets)
{
	step_list **list = &lookups_of(plan)->certificates[of_secrets];

	if (!*list) {
		*list = plan_list(plan);
		EACH_STEP(step, plan, step_has_certificate)
			if (step_is(step, KIND_SECRET) == of_secrets)
				VEC_PUSH(*list, step);
	}
	return *list;
}

static bool is_job_before_sync(const struct step *step)
{
	return step_is_running_task(step) && step->place.at.phase == PHASE_PRE;
}

const struct remedy_part *plan_pre_sync_jobs(struct plan *plan)
{
	enum { MOST_IN_A_REMEDY = 100 };
	struct lookups *lookups = lookups_of(plan);
	size_t count = 0;

	if (lookups->knows_pre_sync_jobs)
		return lookups->pre_sync_jobs;
	lookups->knows_pre_sync_jobs = true;
	EACH_STEP(job, plan, is_job_before_sync) {
		struct remedy_part part = { job, .next = lookups->pre_sync_jobs };

		if (count++ < MOST_IN_A_REMEDY)
			lookups->pre_sync_jobs = arena_copy(&plan->arena, &part, sizeof(part));
	}
	return lookups->pre_sync_jobs;
}

static bool may_be_controller(const struct step *step)
{
	return step_is_applied(step) &&
	       (step_is(step, KIND_DEPLOYMENT) || step_is(step, KIND_STATEFUL_SET));
}

static void find_controllers(struct plan *plan, struct lookups *lookups)
{
	static const struct kind_row any_kind = { 0 };

	lookups->controllers = plan_steps(plan, may_be_controller);
	lookups->operators = plan_table(plan);
	EACH_IN(workload, lookups->controllers) {
		enum likeness likeness = guess_likeness(workload->resource->name, &any_kind);

		if (likeness > lookups->likeness || lookups->controllers->len == 1) {
			lookups->likeliest = workload;
			lookups->likeness = likeness;
		}
	}
}

static const struct step *named_operator(struct lookups *lookups, const struct kind_row *row)
{
	const step_list *workloads = lookups->controllers;
	uint32_t *found = table_slot(lookups->operators, text_key(str_of(row->operator_name)));

	if (*found == TABLE_NONE) {
		*found = 0;
		while (*found < workloads->len &&
		       guess_likeness(workloads->items[*found]->resource->name, row) !=
			       LIKE_ITS_OPERATOR)
			++*found;
	}
	return step_at(workloads, *found);
}

struct operator_guess plan_operator_of(struct plan *plan, const struct step *step)
{
	struct lookups *lookups = lookups_of(plan);

	if (!lookups->controllers)
		find_controllers(plan, lookups);

	const struct step *named = named_operator(lookups, step->resource->row);

	if (named)
		return (struct operator_guess){ named, OPERATOR_BY_NAME };
	if (plan_definition_of(plan, step))
		return (struct operator_guess){ lookups->likeliest, OPERATOR_BESIDE_CRD };
	if (lookups->likeness == LIKE_OPERATOR)
		return (struct operator_guess){ lookups->likeliest, OPERATOR_OF_SOMETHING };
	return (struct operator_guess){ NULL, OPERATOR_NOT_FOUND };
}

const char *plan_home_namespace(const struct plan *plan)
{
	const char *only = NULL;

	if (plan->options.namespace)
		return plan->options.namespace;
	ALL_STEPS(step, plan) {
		if (!*step->namespace)
			continue;
		if (only && !same_text(only, step->namespace))
			return NULL;
		only = step->namespace;
	}
	return only;
}

bool plan_counts_pods_of(struct plan *plan, const struct step *job)
{
	struct lookups *lookups = lookups_of(plan);

	if (!lookups->counters) {
		lookups->counters = plan_index(plan);
		ALL_STEPS(step, plan)
			if (step_runs_pods(step) && step->resource->evidence->init_counts_pods)
				VEC_EACH(word, &step->resource->evidence->init_tokens)
					earliest_add(lookups->counters, number_key(*word), step);
	}
	return earliest_find(lookups->counters, name_token_key(job->resource->name), job);
}

static bool is_at_home(const struct lookups *lookups, const struct step *step)
{
	return !step->resource->namespace || same_text(step->namespace, lookups->home);
}

static bool is_lasting_crd(const struct step *step)
{
	return step_is(step, KIND_CRD) && step_is_tracked(step) && step->hook.role == ROLE_ORDINARY;
}

static bool binds_account_in(const struct step *step, const char *namespace)
{
	if (!namespace || !step_is(step, KIND_CLUSTER_ROLE_BINDING) || !step_is_applied(step))
		return false;
	EACH_LINK(link, step, LINK_GRANTS)
		if (same_text(link->namespace, namespace))
			return true;
	return false;
}

static const struct lookups *with_signs(struct plan *plan)
{
	struct lookups *lookups = lookups_of(plan);
	bool has_crd = false, has_cluster_rights = false;

	if (lookups->knows_signs)
		return lookups;
	lookups->knows_signs = true;
	lookups->home = plan_home_namespace(plan);
	ALL_STEPS(step, plan) {
		lookups->has_sign |= step_is_sign_of_app(step);
		lookups->has_sign_at_home |= step_is_sign_of_app(step) && is_at_home(lookups, step);
		has_crd |= is_lasting_crd(step);
		has_cluster_rights |= binds_account_in(step, lookups->home);
	}
	/* To look for a CRD takes a ClusterRoleBinding, which the AppProject has to allow, and
	 * which names the probe's namespace. The release has to count on both already. */
	lookups->goes_by_crds = !lookups->has_sign && has_crd && has_cluster_rights;
	lookups->has_sign |= lookups->goes_by_crds;
	lookups->has_sign_at_home |= lookups->goes_by_crds;
	return lookups;
}

bool plan_is_sign(struct plan *plan, const struct step *step)
{
	return with_signs(plan)->goes_by_crds ? is_lasting_crd(step) : step_is_sign_of_app(step);
}

/* An account can be given rights in another namespace only if its own is known. */
bool plan_can_see_sign(struct plan *plan, const struct step *job, const struct step *sign)
{
	return plan_is_sign(plan, sign) && (job->resource->namespace || step_is(sign, KIND_CRD) ||
					    is_at_home(with_signs(plan), sign));
}

bool plan_has_sign_for(struct plan *plan, const struct step *job)
{
	return job->resource->namespace ? with_signs(plan)->has_sign
					: with_signs(plan)->has_sign_at_home;
}

enum scope plan_scope_of(struct plan *plan, const struct step *step, bool *is_guess)
{
	const struct resource *resource = step->resource;
	const struct step *definition = plan_definition_of(plan, step);
	bool is_cluster_scoped = resource->row->is_cluster_scoped;

	*is_guess = false;
	if (rules_choice(step->rules, RULE_SCOPE))
		return (enum scope)rules_choice(step->rules, RULE_SCOPE);
	if (definition) {
		is_cluster_scoped = definition->resource->details->defines_cluster_scope;
	} else if (!resource->row->is_built_in && !resource->namespace) {
		is_cluster_scoped = guess_cluster_scope(resource->kind);
		*is_guess = true;
	}
	return is_cluster_scoped ? SCOPE_CLUSTER : SCOPE_NAMESPACED;
}

const struct step **plan_first_users(struct plan *plan, step_filter is_user)
{
	const struct step **first = PLAN_BY_STEP(plan, const struct step *);
	struct walk *walk = plan_walk(plan);

	EACH_STEP(user, plan, is_user)
		WALK_NEEDS(need, walk, user, 0)
			first[need->index] = user;
	return first;
}

void plan_visit_needs(struct plan *plan, enum finding_id id, step_filter is_user,
		      unsigned (*class_of)(const struct step *user),
		      void (*visit)(struct plan *plan, const struct step *user,
				    const struct step *need))
{
	struct walk *walk = plan_walk(plan);

	EACH_STEP_FOR(user, plan, id, is_user)
		WALK_NEEDS(need, walk, user, class_of ? class_of(user) : 0)
			visit(plan, user, need);
}
