/* The generator `clusters`. */
#include "app/expansion.h"

#include <ctype.h>

static struct value *named_row(const char *name, const char *server, const char *project,
			       struct arena *arena)
{
	struct value *row = value_new(VALUE_MAP, arena);

	value_set_text(row, "name", name, arena);
	value_set_text(row, "nameNormalized", row_normalize(name, arena), arena);
	value_set_text(row, "server", server, arena);
	value_set_text(row, "project", project, arena);
	return row;
}

static const struct value *row_of(const struct expansion *set, const struct value *cluster)
{
	struct value *row = named_row(value_text(cluster, "name"), value_text(cluster, "server"),
				      value_text(cluster, "project"), set->arena),
		     *metadata = value_new(VALUE_MAP, set->arena);

	VALUE_EACH(member, cluster) {
		if (member->type != VALUE_MAP)
			continue;
		value_add(metadata, member->key, member, set->arena);
		metadata->last->is_text_map = true;
	}
	row_set(set, row, "metadata", metadata);
	return row;
}

/* Unlike a generator's own selector, this one goes to Kubernetes. */
static bool has_only_label_values(const struct value *values)
{
	VALUE_EACH(value, values)
		for (const char *at = value->text.ptr; *at; at++)
			if (!isalnum((unsigned char)*at) &&
			    (at == value->text.ptr || !at[1] || !is_any_of(*at, "-_.")))
				return false;
	return true;
}

static bool is_valid(const struct value *selector)
{
	VALUE_EACH(expression, value_get(selector, "matchExpressions"))
		if (!has_only_label_values(value_get(expression, "values")))
			return false;
	return has_only_label_values(value_get(selector, "matchLabels"));
}

bool cluster_rows(struct expansion *set, const struct value *spec, struct value *rows)
{
	const struct value *clusters = set->where.installation->clusters.values,
			   *selector = value_get(spec, "selector");
	/* Without a Secret of its own it has no labels, and no selector takes it. */
	bool adds_local = !value_first(value_get(selector, "matchLabels")) &&
			  !value_first(value_get(selector, "matchExpressions"));

	if (!is_valid(selector))
		return FAIL(set->failure, NOWHERE,
			    "a selector of clusters has a value that no label can have");
	set->lacks_clusters |= !value_first(clusters);
	VALUE_EACH(cluster, clusters) {
		bool fits;

		if (!selector_test(selector, value_get(cluster, "labels"), &fits, set->failure))
			return false;
		if (fits)
			value_add(rows, NULL, row_of(set, cluster), set->arena);
		adds_local &= !same_text(value_text(cluster, "server"), LOCAL_SERVER);
	}
	if (adds_local)
		value_add(rows, NULL, named_row(LOCAL_CLUSTER, LOCAL_SERVER, "", set->arena),
			  set->arena);
	return true;
}
