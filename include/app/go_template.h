/*
 * Rewords a Go template of Argo CD's, so that Helm gives the same text for it.
 *
 * Helm has the same language and nearly the same functions. It cannot be told what to do about a
 * missing key, and its parameters are JSON, which has no map[string]string.
 */
#ifndef HOOK2WAVE_APP_GO_TEMPLATE_H
#define HOOK2WAVE_APP_GO_TEMPLATE_H

#include "yaml/value.h"

/* As the option missingkey says. */
enum missing_key { MISSING_IS_NO_VALUE, MISSING_IS_ZERO, MISSING_IS_ERROR };

/* Helm's message has this, and then the key, where Argo CD would fail for a missing one. */
#define NO_SUCH_KEY "no such key: "

/* Appends to `out`. It skips what cannot be reworded, and fails on a function that Argo CD lacks.
 */
bool go_template_reword(struct str template, const struct value *row, enum missing_key missing_key,
			struct buf *out, struct failure *failure);

/* Whether it certainly asks for a key that `row` does not have. */
bool go_template_misses_key(struct str template, const struct value *row);

#endif
