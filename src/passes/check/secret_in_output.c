/* An output folder is meant to be committed, and Git forgets nothing. */
#include "passes/passes.h"

static struct key key_with_value(const struct step *secret, const struct data_key *key)
{
	return key_numbered(text_key(str_of(key->name)), hash_mix(secret->index, key->value));
}

static bool has_new_value(const struct step *secret, const struct table *held)
{
	VEC_EACH(key, &secret->resource->evidence->keys)
		if (!key->is_empty && !key->is_encrypted &&
		    !table_has(held, key_with_value(secret, key)))
			return true;
	return false;
}

void secret_in_output(struct plan *plan)
{
	struct table *held = plan_table(plan);
	step_list *exposed = plan_list(plan);

	VEC_EACH(secret, &plan->in_folder) {
		VEC_EACH(key, &secret->keys)
			table_add(held, key_with_value(secret->step, key));
		if (has_new_value(secret->step, held))
			VEC_PUSH(exposed, secret->step);
	}
	plan_report_together(
		plan, exposed,
		(struct fault){ FINDING_SECRET_IN_OUTPUT, .harm = HARM_CERTAIN,
				.text = "the output folder would show the data of these Secrets to "
					"all who can read the repository" });
}
