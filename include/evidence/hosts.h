/*
 * Finds the Services that a container's variables and arguments take for hosts.
 */
#ifndef HOOK2WAVE_EVIDENCE_HOSTS_H
#define HOOK2WAVE_EVIDENCE_HOSTS_H

#include "k8s/references.h"

void hosts_read(struct link_collector *collector, struct yaml container);

#endif
