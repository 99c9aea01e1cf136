#include "plan/graph.h"

#define ANY_NAMESPACE "*"

/* The other hubs are those of objects. */
enum { RIGHTS_HUB = 1, DEFINITION_HUB };

static struct key rights_key(const char *account)
{
	return key_and(number_key(RIGHTS_HUB), str_of(account));
}

static struct key definition_key(struct kind kind)
{
	return key_numbered(kind_key(kind), DEFINITION_HUB);
}

static void add_edge(struct graph *graph, uint32_t from, uint32_t to, enum need_reason reason)
{
	VEC_PUSH(&graph->edges, (struct edge){ to, graph->first_edge.items[from], reason });
	graph->first_edge.items[from] = (uint32_t)graph->edges.len - 1;
}

static void add_hub_edge(struct graph *graph, const struct step *user, enum need_reason reason,
			 struct key key)
{
	uint32_t *hub = table_slot(&graph->hubs, key);

	if (*hub == TABLE_NONE) {
		*hub = (uint32_t)graph->first_edge.len;
		VEC_PUSH(&graph->first_edge, TABLE_NONE);
	}
	add_edge(graph, user->index, *hub, reason);
}

static void add_need(struct graph *graph, const struct step *user, enum need_reason reason,
		     struct key key, const char *namespace)
{
	if (!*namespace) {
		add_hub_edge(graph, user, reason, key_and(key, str_of(ANY_NAMESPACE)));
		return;
	}
	add_hub_edge(graph, user, reason, key_and(key, str_of(namespace)));
	add_hub_edge(graph, user, reason, key_and(key, str_of("")));
}

static void add_needs(struct graph *graph, const struct step *user, bool orders_everything)
{
	const struct resource *resource = user->resource;

	VEC_EACH(link, &resource->links) {
		const char *namespace = link_namespace(user, link);

		if (link->type == LINK_DEPENDS_ON && orders_everything)
			add_need(graph, user, NEED_DEPENDS_ON, object_key(*link->kind, link->name),
				 namespace);
		if (link->type != LINK_NEEDS)
			continue;
		add_need(graph, user, NEED_REFERENCE, object_key(*link->kind, link->name),
			 namespace);
		if (link_needs(link, &KIND_SERVICE_ACCOUNT) && resource->is_task) {
			add_need(graph, user, NEED_RIGHTS, rights_key(link->name), namespace);
			add_need(graph, user, NEED_RIGHTS, rights_key("*"), namespace);
		}
	}
	/* Argo CD moves these two ahead of their users by itself. */
	if (orders_everything && *user->namespace)
		add_need(graph, user, NEED_NAMESPACE, object_key(KIND_NAMESPACE, user->namespace),
			 "");
	if (orders_everything && !resource->row->is_built_in)
		add_need(graph, user, NEED_DEFINITION, definition_key(resource->kind), "");
}

static void offer(struct graph *graph, const struct step *step, struct key key,
		  const char *namespace)
{
	const char *namespaces[] = { namespace, ANY_NAMESPACE };

	ARRAY_EACH(each, namespaces) {
		uint32_t hub = table_get(&graph->hubs, key_and(key, str_of(*each)));

		if (hub != TABLE_NONE)
			add_edge(graph, hub, step->index, NEED_REFERENCE);
	}
}

static void add_offers(struct graph *graph, const struct step *step)
{
	const struct resource *resource = step->resource;

	offer(graph, step, object_key(resource->kind, resource->name), step->namespace);
	if (resource->details->defined.name)
		offer(graph, step, definition_key(resource->details->defined), "");
	VEC_EACH(link, &resource->links) {
		if (link->type == LINK_GRANTS)
			offer(graph, step, rights_key(link->name), link_namespace(step, link));
		if (link->type == LINK_PRODUCES)
			offer(graph, step, object_key(*link->kind, link->name),
			      link_namespace(step, link));
	}
}

void graph_update(struct graph *graph, const step_list *steps, bool orders_everything)
{
	if (graph->steps && graph->step_count == steps->len)
		return;
	graph_free(graph);
	*graph = (struct graph){ steps, .step_count = steps->len };
	while (graph->first_edge.len < steps->len)
		VEC_PUSH(&graph->first_edge, TABLE_NONE);
	VEC_EACH(step, steps)
		add_needs(graph, *step, orders_everything);
	VEC_EACH(step, steps)
		add_offers(graph, *step);
}

void graph_free(struct graph *graph)
{
	free(graph->first_edge.items);
	free(graph->edges.items);
	table_free(&graph->hubs);
	*graph = (struct graph){ 0 };
}

#define EACH_EDGE(edge, graph, node)                                                               \
	for (const struct edge *edge = edge_at(graph, (graph)->first_edge.items[node]); edge;      \
	     edge = edge_at(graph, edge->next))

static const struct edge *edge_at(const struct graph *graph, uint32_t index)
{
	return index == TABLE_NONE ? NULL : &graph->edges.items[index];
}

static bool is_missed(const struct step *step)
{
	return step_is_dropped(step) && step->hook.role != ROLE_IDLE;
}

/* An applied step that answers to a hub's name, or else the first that is missed, or NULL. */
static const struct step *best_offer(const struct graph *graph, uint32_t hub)
{
	const struct step *missed = NULL;

	EACH_EDGE(edge, graph, hub) {
		const struct step *step = graph->steps->items[edge->to];

		if (step_is_applied(step))
			return step;
		if (is_missed(step))
			missed = step;
	}
	return missed;
}

bool graph_has_secret(const struct graph *graph, const struct step *user, const char *name)
{
	const char *namespaces[] = { *user->namespace ? user->namespace : ANY_NAMESPACE, "" };

	ARRAY_EACH(each, namespaces) {
		uint32_t hub = table_get(&graph->hubs,
					 key_and(object_key(KIND_SECRET, name), str_of(*each)));

		if (hub != TABLE_NONE && best_offer(graph, hub))
			return true;
	}
	return false;
}

struct walk walk_start(const struct graph *graph)
{
	return (struct walk){ graph, .seen = mem_alloc(graph->first_edge.len, 1) };
}

static void push(struct walk *walk, uint32_t node, enum need_reason reason)
{
	if (!(walk->seen[node] & walk->class_bit))
		VEC_PUSH(&walk->stack, (struct edge){ node, .reason = reason });
	walk->seen[node] |= walk->class_bit;
}

static bool is_reached(const struct walk *walk, const struct step *step)
{
	return walk->reaches_idle ? !step_is_dropped(step) : step_is_applied(step);
}

/* Each binding adds to a task's rights, but any one copy of another object will do. */
static void expand_hub(struct walk *walk, struct edge hub)
{
	const struct step *best = best_offer(walk->graph, hub.to);

	EACH_EDGE(edge, walk->graph, hub.to) {
		const struct step *step = walk->graph->steps->items[edge->to];

		if (is_reached(walk, step) || step == best ||
		    (hub.reason == NEED_RIGHTS && is_missed(step)))
			push(walk, edge->to, hub.reason);
	}
}

const struct step *walk_first(struct walk *walk, const struct step *user, unsigned user_class)
{
	walk->class_bit = (uint8_t)(1U << user_class);
	walk->stack.len = 0;
	walk->unexpanded = user;
	return walk_next(walk);
}

const struct step *walk_next(struct walk *walk)
{
	if (walk->unexpanded)
		EACH_EDGE(edge, walk->graph, walk->unexpanded->index)
			push(walk, edge->to, edge->reason);
	walk->unexpanded = NULL;
	while (walk->stack.len) {
		struct edge next = walk->stack.items[--walk->stack.len];

		if (next.to < walk->graph->step_count) {
			const struct step *need = walk->graph->steps->items[next.to];

			walk->unexpanded = is_reached(walk, need) ? need : NULL;
			walk->reason = next.reason;
			return need;
		}
		expand_hub(walk, next);
	}
	return NULL;
}

void walk_prune(struct walk *walk)
{
	walk->unexpanded = NULL;
}

void walk_free(struct walk *walk)
{
	free(walk->seen);
	free(walk->stack.items);
}
