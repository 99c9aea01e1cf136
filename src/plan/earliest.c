#include "plan/earliest.h"

#define ANY_NAMESPACE "*"

static void add_in(struct earliest *index, struct key key, const struct step *step,
		   const char *namespace)
{
	const char *namespaces[] = { namespace, ANY_NAMESPACE };

	ARRAY_EACH(each, namespaces) {
		uint32_t *slot = table_slot(index->indices, key_and(key, str_of(*each)));

		if (*slot == TABLE_NONE || step_compare(step, index->steps->items[*slot]) < 0)
			*slot = step->index;
	}
}

void earliest_add(struct earliest *index, struct key key, const struct step *step)
{
	add_in(index, key, step, step->namespace);
}

static const struct step *find(const struct earliest *index, struct key key, const char *namespace)
{
	return step_at(index->steps, table_get(index->indices, key_and(key, str_of(namespace))));
}

static const struct step *find_from(const struct earliest *index, struct key key,
				    const char *namespace)
{
	if (!*namespace)
		return find(index, key, ANY_NAMESPACE);
	return earlier_step(find(index, key, namespace), find(index, key, ""));
}

const struct step *earliest_find(const struct earliest *index, struct key key,
				 const struct step *asker)
{
	return find_from(index, key, asker->namespace);
}

void earliest_add_object(struct earliest *objects, const struct step *step)
{
	earliest_add(objects, object_key(step->resource->kind, step->resource->name), step);
	EACH_LINK(link, step, LINK_PRODUCES)
		add_in(objects, object_key(*link->kind, link->name), step,
		       link_namespace(step, link));
}

const struct step *earliest_target(const struct earliest *objects, const struct link *link,
				   const struct step *asker)
{
	return find_from(objects, object_key(*link->kind, link->name), link_namespace(asker, link));
}
