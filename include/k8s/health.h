/*
 * What Argo CD waits for before it calls a resource healthy, after its built-in checks and its
 * resource_customizations. The objects that a resource's health depends on are in k8s/references.c.
 */
#ifndef HOOK2WAVE_K8S_HEALTH_H
#define HOOK2WAVE_K8S_HEALTH_H

#include "k8s/resource.h"

enum health health_read(struct yaml node, struct kind kind);

/* A word in the name of a workload that reconciles `kind`, or NULL if none is known. */
const char *health_operator(struct kind kind);

#endif
