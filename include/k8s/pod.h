/*
 * Summarises a pod spec: where it runs, and how it is labelled.
 */
#ifndef HOOK2WAVE_K8S_POD_H
#define HOOK2WAVE_K8S_POD_H

#include "k8s/summary.h"

/* The pod template of `node`, or absent. A Pod or a Workflow is its own. */
struct yaml pod_find_template(struct yaml node, const struct kind_row *row);

/* In the arena of `options`. */
const struct pod *pod_read(struct yaml node, struct yaml template, const struct resource *resource,
			   struct summary_options options);

/* One token for each key and value of a mapping of labels. */
struct token_set pod_label_tokens(struct yaml labels, struct arena *arena);

/* Shows `visit` each container, init container and step of a Workflow. */
void pod_visit_containers(struct yaml spec, void (*visit)(void *context, struct yaml container),
			  void *context);

#endif
