/*
 * Finds the Services that a container's variables and arguments take for hosts.
 */
#ifndef HOOK2WAVE_EVIDENCE_HOSTS_H
#define HOOK2WAVE_EVIDENCE_HOSTS_H

#include "k8s/references.h"

void hosts_read(struct link_collector *collector, struct yaml container);
void hosts_read_script(struct link_collector *collector, struct str script);

/* Writes over each host, so that its name is not taken for a word of the command. */
void hosts_blank_out(struct buf *text);

/* Adds the token of each Service through which a text calls one pod, as in db-0.db or db-$i.db. */
void hosts_add_member_services(token_list *services, struct str text);

#endif
