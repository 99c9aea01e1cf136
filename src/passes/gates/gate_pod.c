/* A gate's pod goes where its Job's would, and passes restricted Pod Security. */
#include "base/escape.h"
#include "passes/gate_set.h"
#include "passes/objects.h"
#include "plan/lookup.h"

/* Kubernetes gives a pod those of its ServiceAccount only if it has none of its own. */
static const text_list *pull_secrets_of(struct plan *plan, const struct gate_set *set,
					const struct step *job)
{
	text_list *names = plan_vector(plan);

	VEC_EACH(name, &plan->options.config->gate_pull_secrets)
		VEC_PUSH(names, *name);
	if (!same_text(job->resource->namespace, set->namespace))
		return names;
	VEC_EACH(name, &job->resource->pod->pull_secrets)
		VEC_PUSH(names, *name);
	EACH_LINK(link, job, LINK_NEEDS) {
		const struct step *account = link_needs(link, &KIND_SERVICE_ACCOUNT)
						     ? plan_target(plan, job, link)
						     : NULL;

		if (account && !job->resource->pod->pull_secrets.len)
			EACH_LINK(secret, account, LINK_NEEDS)
				VEC_PUSH(names, secret->name);
	}
	return names;
}

bool gate_pod_has_needs(struct plan *plan, const struct gate_set *set, const struct step *job)
{
	const text_list *secrets = pull_secrets_of(plan, set, job);

	VEC_EACH(name, secrets)
		if (plan_has_secret(plan, job, *name))
			return true;
	EACH_LINK(link, job, LINK_NEEDS)
		if (link_needs(link, &KIND_PRIORITY_CLASS) && plan_target(plan, job, link))
			return true;
	return false;
}

const char *gate_pod_lines(struct plan *plan, const struct gate_set *set, const struct step *job)
{
	const text_list *secrets = pull_secrets_of(plan, set, job);
	struct table *seen = plan_table(plan);
	struct buf list = { 0 };

	VEC_EACH(name, secrets) {
		if (!table_add(seen, text_key(str_of(*name))))
			continue;
		buf_puts(&list, list.len ? ", {name: " : "{name: ");
		escape_quoted(&list, str_of(*name));
		buf_putc(&list, '}');
	}

	const char *pull_secrets = arena_take(&plan->arena, &list);

	return OBJECT_PART(plan, pod_yaml, { "user", .yaml = set->user },
			   { "account", .text = set->account },
			   { "scheduling", .yaml = job->resource->pod->scheduling },
			   { "pull_secrets", .yaml = pull_secrets });
}

const char *gate_container_lines(struct plan *plan)
{
	return OBJECT_PART(plan, container_yaml,
			   { "image", .text = plan->options.config->gate_image });
}
