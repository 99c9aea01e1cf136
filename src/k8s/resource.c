#include "k8s/resource.h"

const struct annotation *resource_annotation(const struct resource *resource, const char *key)
{
	VEC_EACH(annotation, &resource->annotations)
		if (annotation->key == key || !strcmp(annotation->key, key))
			return annotation;
	return NULL;
}

const char *resource_value(const struct resource *resource, const char *key)
{
	const struct annotation *annotation = resource_annotation(resource, key);

	return annotation ? annotation->value : NULL;
}

struct position annotation_position(const struct resource *resource,
				    const struct annotation *annotation)
{
	if (!annotation)
		return resource->at;
	return (struct position){ resource->at.file, annotation->line, annotation->column };
}

const struct link *resource_next_link(const struct resource *resource, const struct link *previous,
				      enum link_type type)
{
	size_t index = previous ? (size_t)(previous - resource->links.items) + 1 : 0;

	for (; index < resource->links.len; index++)
		if (resource->links.items[index].type == type)
			return &resource->links.items[index];
	return NULL;
}
