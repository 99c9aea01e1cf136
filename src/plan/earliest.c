#include "plan/earliest.h"

#define ANY_NAMESPACE "*"

static void add_in(struct earliest *index, struct key key, const struct step *step,
		   const char *namespace)
{
	const char *namespaces[] = { namespace, ANY_NAMESPACE };

	ARRAY_EACH(each, namespaces) {
		uint32_t *slot = table_slot(&index->steps, key_and(key, str_of(*each)));

		if (*slot == TABLE_NONE || step_compare(step, index->plan->steps.items[*slot]) < 0)
			*slot = step->index;
	}
}

void earliest_add(struct earliest *index, struct key key, const struct step *step)
{
	add_in(index, key, step, step->namespace);
}

static struct step *find(const struct earliest *index, struct key key, const char *namespace)
{
	uint32_t found = table_get(&index->steps, key_and(key, str_of(namespace)));

	return found == TABLE_NONE ? NULL : index->plan->steps.items[found];
}

static struct step *find_from(const struct earliest *index, struct key key, const char *namespace)
{
	if (!*namespace)
		return find(index, key, ANY_NAMESPACE);
	return earlier_step(find(index, key, namespace), find(index, key, ""));
}

struct step *earliest_find(const struct earliest *index, struct key key, const struct step *asker)
{
	return find_from(index, key, asker->namespace);
}

struct earliest earliest_of_objects(const struct plan *plan, step_filter wanted)
{
	struct earliest objects = { .plan = plan };

	VEC_EACH(each, &plan->steps) {
		const struct resource *resource = (*each)->resource;

		if (!wanted(*each))
			continue;
		earliest_add(&objects, object_key(resource->kind, resource->name), *each);
		VEC_EACH(link, &resource->links)
			if (link->type == LINK_PRODUCES)
				add_in(&objects, object_key(*link->kind, link->name), *each,
				       link->namespace ? link->namespace : (*each)->namespace);
	}
	return objects;
}

struct step *earliest_target(const struct earliest *objects, const struct link *link,
			     const struct step *asker)
{
	return find_from(objects, object_key(*link->kind, link->name),
			 link->namespace ? link->namespace : asker->namespace);
}

struct step *earlier_step(struct step *a, struct step *b)
{
	return !a || (b && step_compare(b, a) < 0) ? b : a;
}

void earliest_free(struct earliest *index)
{
	table_free(&index->steps);
}
