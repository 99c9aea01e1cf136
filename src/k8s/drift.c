#include "k8s/drift.h"

#include "k8s/details.h"
#include "yaml/scalar.h"

typedef VEC(struct label) label_list;

static int32_t count_at(struct yaml spec, const char *key)
{
	struct yaml count = yaml_get(spec, key);

	if (yaml_type(count) != TYPE_INT || yaml_number(count) < 0 ||
	    yaml_number(count) > INT32_MAX)
		return NO_COUNT;
	return (int32_t)yaml_number(count);
}

static void add_pointer(struct buf *pointers, const char *path)
{
	for (struct str rest = str_of(path), key; str_split(&rest, '.', &key);)
		buf_printf(pointers, "/%.*s", STR_ARG(key));
}

static void read_placeholders(struct yaml node, const struct kind_row *row, struct arena *arena,
			      struct drift *drift)
{
	struct buf pointers = { 0 };
	size_t index = 0;

	if (row->content == CONTENT_RULES && yaml_first(yaml_get(node, "aggregationRule")).doc &&
	    yaml_kind(yaml_get(node, "rules")) == YAML_SEQUENCE) {
		drift->filled_in = "/rules";
		drift->filler = "Kubernetes writes an aggregated role's rules";
	}
	if (row->ca_bundle && ca_bundle_is_placeholder(yaml_dig(node, row->ca_bundle)))
		add_pointer(&pointers, row->ca_bundle);
	if (row->content == CONTENT_WEBHOOKS) {
		YAML_EACH_ITEM(webhook, yaml_get(node, "webhooks")) {
			if (ca_bundle_is_placeholder(yaml_dig(webhook, "clientConfig.caBundle")))
				buf_join_printf(&pointers, "\n",
						"/webhooks/%zu/clientConfig/caBundle", index);
			index++;
		}
	}
	if (pointers.len) {
		drift->filled_in = arena_take(arena, &pointers);
		drift->filler = "its caBundle is a placeholder that something else fills in";
	}
}

static void add_selected(label_list *labels, struct yaml selector, struct arena *arena)
{
	YAML_EACH_KEY(key, yaml_get(selector, "matchLabels"))
		VEC_PUSH(labels, (struct label){ arena_text(arena, yaml_text(key)),
						 arena_text(arena, yaml_string(yaml_next(key))) });
	YAML_EACH_ITEM(expression, yaml_get(selector, "matchExpressions")) {
		struct str key = yaml_text(yaml_get(expression, "key"));
		struct str value = yaml_string(yaml_first(yaml_get(expression, "values")));

		if (str_is(yaml_text(yaml_get(expression, "operator")), "In"))
			VEC_PUSH(labels, (struct label){ arena_text(arena, key),
							 arena_text(arena, value) });
	}
}

/* A path may lead to one selector or to a list of them. */
static void read_selectors(struct yaml node, const struct field *selectors, struct arena *arena,
			   struct drift *drift)
{
	label_list labels = { 0 };

	for (const struct field *selector = selectors; selector->path; selector++) {
		add_selected(&labels, yaml_dig(node, selector->path), arena);
		YAML_EACH_ITEM(item, yaml_dig(node, selector->path))
			add_selected(&labels, item, arena);
	}
	drift->selected.items = ARENA_COPY_VEC(arena, &labels);
	drift->selected.len = labels.len;
	free(labels.items);
}

const struct drift *drift_read(struct yaml node, const struct kind_row *row, struct arena *arena)
{
	struct yaml spec = yaml_get(node, "spec");
	struct drift drift = { .replicas = count_at(spec, "replicas"),
			       .fewest = NO_COUNT,
			       .most = NO_COUNT };

	if (row->scales) {
		drift.fewest = count_at(spec, row->scales->fewest);
		drift.most = count_at(spec, row->scales->most);
		if (drift.most == NO_COUNT)
			drift.most = INT32_MAX;
	}
	read_placeholders(node, row, arena, &drift);
	if (row->selectors)
		read_selectors(node, row->selectors, arena, &drift);
	if (drift.filled_in || drift.selected.len || drift.replicas != NO_COUNT || row->scales)
		return arena_copy(arena, &drift, sizeof(drift));
	return NULL;
}
