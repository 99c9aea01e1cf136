#include "plan/earliest.h"

#define ANY_NAMESPACE "*"

void earliest_add(struct earliest *index, uint64_t key, const struct step *step)
{
	const char *namespaces[] = { step->namespace, ANY_NAMESPACE };

	ARRAY_EACH(each, namespaces) {
		uint32_t *slot = table_slot(&index->steps, table_key(key, str_of(*each)));

		if (*slot == TABLE_NONE || step_compare(step, index->plan->steps.items[*slot]) < 0)
			*slot = step->index;
	}
}

static struct step *find(const struct earliest *index, uint64_t key, const char *namespace)
{
	uint32_t found = table_get(&index->steps, table_key(key, str_of(namespace)));

	return found == TABLE_NONE ? NULL : index->plan->steps.items[found];
}

struct step *earliest_find(const struct earliest *index, uint64_t key, const struct step *asker)
{
	const char *namespace = asker->namespace;

	if (!*namespace)
		return find(index, key, ANY_NAMESPACE);
	return earlier_step(find(index, key, namespace), find(index, key, ""));
}

struct step *earlier_step(struct step *a, struct step *b)
{
	return !a || (b && step_compare(b, a) < 0) ? b : a;
}

void earliest_free(struct earliest *index)
{
	table_free(&index->steps);
}
