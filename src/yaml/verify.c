#include "yaml/verify.h"

#include "yaml/pool.h"
#include "yaml/scalar.h"

static bool holds(struct yaml before, const struct change *change, struct yaml after);

static bool is_spelled_alike(struct yaml a, struct yaml b)
{
	const struct yaml_node *x = yaml_node(a), *y = yaml_node(b);

	return x->kind == y->kind && x->flags == y->flags && x->indent == y->indent &&
	       str_equal(str_slice(a.doc->text, x->start, x->end),
			 str_slice(b.doc->text, y->start, y->end));
}

static bool is_unchanged(struct yaml a, struct yaml b)
{
	a = yaml_follow(a);
	b = yaml_follow(b);
	if (!a.doc || !b.doc)
		return !a.doc && !b.doc;
	if (yaml_kind(a) < YAML_MAPPING)
		return is_spelled_alike(a, b) ||
		       (yaml_type(a) == yaml_type(b) &&
			(yaml_type(a) == TYPE_NULL || str_equal(yaml_text(a), yaml_text(b))));
	if (yaml_kind(a) != yaml_kind(b))
		return false;
	for (a = yaml_first(a), b = yaml_first(b); a.doc && b.doc;
	     a = yaml_next(a), b = yaml_next(b))
		if (!is_unchanged(a, b))
			return false;
	return !a.doc && !b.doc;
}

static bool items_hold(struct yaml before, const struct change *change, struct yaml after)
{
	struct yaml result = yaml_first_of(after, YAML_SEQUENCE);
	size_t index = 0, next = 0;

	YAML_EACH_ITEM(item, before) {
		const struct change *inner = NULL;

		if (next < change->inner.len && !change->inner.items[next].key &&
		    change->inner.items[next].item == index)
			inner = &change->inner.items[next++];
		index++;
		if (inner && inner->op == CHANGE_REMOVE)
			continue;
		if (!holds(item, inner, result))
			return false;
		result = yaml_next(result);
	}
	for (; next < change->inner.len; next++, result = yaml_next(result))
		if (change->inner.items[next].item != ITEM_APPENDED ||
		    !change_is_met(result, &change->inner.items[next]))
			return false;
	return !result.doc;
}

static bool entries_hold(struct yaml before, const struct change *change, struct yaml after)
{
	yaml_entries olds = yaml_list_entries(before);
	struct yaml_pool news = yaml_pool_of(after);
	bool *checked = mem_alloc(change->inner.len, sizeof(*checked));
	bool ok = true;

	VEC_EACH(entry, &olds) {
		const struct change *inner = change_find(change, entry->name);

		if (inner)
			checked[inner - change->inner.items] = true;
		ok = ok && holds(entry->value, inner, yaml_pool_take(&news, entry->name));
	}
	VEC_EACH(inner, &change->inner)
		if (!checked[inner - change->inner.items])
			ok = ok && holds((struct yaml){ 0 }, inner,
					 yaml_pool_take(&news, str_of(inner->key)));
	VEC_EACH(entry, &news.entries)
		ok = ok && !entry->value.doc;
	yaml_pool_free(&news);
	free(checked);
	free(olds.items);
	return ok;
}

static bool is_mapping_or_null(struct yaml node)
{
	return yaml_kind(node) == YAML_MAPPING || yaml_type(node) == TYPE_NULL;
}

static bool holds(struct yaml before, const struct change *change, struct yaml after)
{
	if (!change || change_is_empty(change))
		return is_unchanged(before, after);
	if (change->op == CHANGE_REMOVE)
		return !after.doc;
	if (change->op != CHANGE_INSIDE)
		return change_is_met(after, change);
	if (yaml_kind(before) == YAML_SEQUENCE ||
	    (change_appends(change) && yaml_type(before) == TYPE_NULL))
		return items_hold(before, change, after);
	return is_mapping_or_null(before) && is_mapping_or_null(after) &&
	       entries_hold(before, change, after);
}

static bool reads_as_planned(struct yaml before, const struct change *change, struct str edited)
{
	struct failure unused = { 0 };
	struct yaml_doc after;
	bool ok = yaml_parse(before.doc ? before.doc->parser : NULL, &after, edited, NOWHERE,
			     &unused) &&
		  holds(before, change, yaml_root(&after)) &&
		  (!before.doc || after.bulk.skimmed == before.doc->bulk.skimmed) &&
		  (!after.has_stray_tab || (before.doc && before.doc->has_stray_tab));

	yaml_free(&after);
	buf_free(&unused.message);
	return ok;
}

bool yaml_verify(struct yaml before, const struct change *change, struct str edited)
{
	if (reads_as_planned(before, change, edited))
		return true;
	if (!before.doc || !before.doc->parser || !before.doc->parser->skims)
		return false;

	/* An edit inside a schema can let it be skimmed, so both are read in full. */
	struct failure unused = { 0 };
	struct yaml_doc whole;
	bool ok = yaml_parse(NULL, &whole, before.doc->text, NOWHERE, &unused) &&
		  reads_as_planned(yaml_root(&whole), change, edited);

	yaml_free(&whole);
	buf_free(&unused.message);
	return ok;
}
