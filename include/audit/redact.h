/*
 * Keeps credentials out of the messages of Helm and Kustomize, which may quote a value or a URL.
 */
#ifndef HOOK2WAVE_AUDIT_REDACT_H
#define HOOK2WAVE_AUDIT_REDACT_H

#include "base/arena.h"
#include "base/mem.h"
#include "yaml/doc.h"

/* Adds each value under a key that speaks of a credential. */
void redact_learn(text_list *secrets, struct yaml values, struct arena *arena);
void redact_learn_pair(text_list *secrets, const char *key, const char *value);

const char *redact(struct str message, const text_list *secrets, struct arena *arena);

#endif
