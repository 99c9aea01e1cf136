#include "plan/graph.h"

#include "engines/engine.h"
#include "plan/step.h"

#define ANY_NAMESPACE "*"

/* Stand-ins for kinds, so that these hubs have keys of their own. */
static const struct kind rights_of_account = { "/", "rights" };
static const struct kind definition_of_kind = { "/", "definition" };

struct edge {
	uint32_t to, next;
};

/* The first nodes are the steps, by index, and the rest are hubs. */
struct graph {
	VEC(uint32_t) first_edge;
	VEC(struct edge) edges;
	struct table hubs;
};

static uint64_t name_key(struct kind kind, const char *name)
{
	return table_key(kind_key(kind), str_of(name));
}

static uint64_t definition_key(struct kind kind)
{
	return table_key(name_key(definition_of_kind, kind.group), str_of(kind.name));
}

static void add_edge(struct graph *graph, uint32_t from, uint32_t to)
{
	VEC_PUSH(&graph->edges, (struct edge){ to, graph->first_edge.items[from] });
	graph->first_edge.items[from] = (uint32_t)graph->edges.len - 1;
}

static void point_at_hub(struct graph *graph, const struct step *user, uint64_t key,
			 const char *namespace)
{
	uint32_t *hub = table_slot(&graph->hubs, table_key(key, str_of(namespace)));

	if (*hub == TABLE_NONE) {
		*hub = (uint32_t)graph->first_edge.len;
		VEC_PUSH(&graph->first_edge, TABLE_NONE);
	}
	add_edge(graph, user->index, *hub);
}

static void add_need(struct graph *graph, const struct step *user, uint64_t key,
		     const char *namespace)
{
	point_at_hub(graph, user, key, *namespace ? namespace : ANY_NAMESPACE);
	if (*namespace)
		point_at_hub(graph, user, key, "");
}

static const char *link_namespace(const struct plan *plan, const struct step *step,
				  const struct link *link)
{
	return link->namespace ? link->namespace : step_namespace(plan, step);
}

static void add_needs(const struct plan *plan, const struct step *user)
{
	bool orders_everything = plan->options.engine->orders_everything;
	const struct resource *resource = user->resource;

	VEC_EACH(link, &resource->links) {
		const char *namespace = link_namespace(plan, user, link);

		if (link->type == LINK_NEEDS ||
		    (link->type == LINK_DEPENDS_ON && orders_everything))
			add_need(plan->graph, user, name_key(*link->kind, link->name), namespace);
		if (link->type == LINK_NEEDS && link->kind == &KIND_SERVICE_ACCOUNT &&
		    resource->is_task) {
			add_need(plan->graph, user, name_key(rights_of_account, link->name),
				 namespace);
			add_need(plan->graph, user, name_key(rights_of_account, "*"), namespace);
		}
	}
	/* Argo CD moves these two ahead of their users by itself. */
	if (!orders_everything)
		return;
	if (*step_namespace(plan, user))
		add_need(plan->graph, user, name_key(KIND_NAMESPACE, step_namespace(plan, user)),
			 "");
	if (!kind_is_built_in(resource->kind))
		add_need(plan->graph, user, definition_key(resource->kind), "");
}

static void offer(struct graph *graph, const struct step *step, uint64_t key, const char *namespace,
		  bool is_one_of_many)
{
	const char *namespaces[] = { namespace, ANY_NAMESPACE };

	ARRAY_EACH(each, namespaces) {
		uint32_t hub = table_get(&graph->hubs, table_key(key, str_of(*each)));

		/* A dropped copy is only missed if nothing else answers to its name. */
		if (hub != TABLE_NONE && (step->form != OUTPUT_DROPPED || is_one_of_many ||
					  graph->first_edge.items[hub] == TABLE_NONE))
			add_edge(graph, hub, step->index);
	}
}

static void add_offers(const struct plan *plan, const struct step *step)
{
	const struct resource *resource = step->resource;

	offer(plan->graph, step, name_key(resource->kind, resource->name),
	      step_namespace(plan, step), false);
	if (resource->details->defined.name)
		offer(plan->graph, step, definition_key(resource->details->defined), "", false);
	VEC_EACH(link, &resource->links) {
		bool grants = link->type == LINK_GRANTS;

		if (grants || link->type == LINK_PRODUCES)
			offer(plan->graph, step,
			      name_key(grants ? rights_of_account : *link->kind, link->name),
			      link_namespace(plan, step, link), grants);
	}
}

static const struct graph *graph_of(struct plan *plan)
{
	if (plan->graph)
		return plan->graph;
	plan->graph = mem_alloc(1, sizeof(*plan->graph));
	while (plan->graph->first_edge.len < plan->steps.len)
		VEC_PUSH(&plan->graph->first_edge, TABLE_NONE);
	VEC_EACH(step, &plan->steps)
		add_needs(plan, *step);
	VEC_EACH(step, &plan->steps)
		if (step_is_applied(*step))
			add_offers(plan, *step);
	VEC_EACH(step, &plan->steps)
		if ((*step)->form == OUTPUT_DROPPED && (*step)->role != ROLE_IDLE)
			add_offers(plan, *step);
	return plan->graph;
}

bool graph_has_secret(struct plan *plan, const struct step *user, const char *name)
{
	const struct graph *graph = graph_of(plan);
	const char *own = step_namespace(plan, user);
	const char *namespaces[] = { *own ? own : ANY_NAMESPACE, "" };

	ARRAY_EACH(each, namespaces) {
		uint32_t hub = table_get(&graph->hubs,
					 table_key(name_key(KIND_SECRET, name), str_of(*each)));

		if (hub != TABLE_NONE && graph->first_edge.items[hub] != TABLE_NONE)
			return true;
	}
	return false;
}

void graph_release(struct plan *plan)
{
	if (!plan->graph)
		return;
	free(plan->graph->first_edge.items);
	free(plan->graph->edges.items);
	table_free(&plan->graph->hubs);
	free(plan->graph);
	plan->graph = NULL;
}

void walk_init(struct walk *walk, struct plan *plan)
{
	*walk = (struct walk){ .plan = plan, .seen = mem_alloc(graph_of(plan)->first_edge.len, 1) };
}

static void expand(struct walk *walk, uint32_t node)
{
	const struct graph *graph = walk->plan->graph;

	for (uint32_t at = graph->first_edge.items[node]; at != TABLE_NONE;
	     at = graph->edges.items[at].next) {
		uint32_t to = graph->edges.items[at].to;

		if (!(walk->seen[to] & walk->colour_bit)) {
			walk->seen[to] |= walk->colour_bit;
			VEC_PUSH(&walk->stack, to);
		}
	}
}

void walk_from(struct walk *walk, const struct step *user, unsigned colour)
{
	walk->colour_bit = (uint8_t)(1U << colour % WALK_COLOURS);
	walk->stack.len = 0;
	walk->unexpanded = user;
}

struct step *walk_next(struct walk *walk)
{
	if (walk->unexpanded)
		expand(walk, walk->unexpanded->index);
	walk->unexpanded = NULL;
	while (walk->stack.len) {
		uint32_t node = walk->stack.items[--walk->stack.len];

		if (node < walk->plan->steps.len) {
			struct step *need = walk->plan->steps.items[node];

			walk->unexpanded = step_is_applied(need) ? need : NULL;
			return need;
		}
		expand(walk, node);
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
