/*
 * Turns the change to one resource into the operations of a JSON patch.
 */
#ifndef HOOK2WAVE_OUTPUT_JSON_PATCH_H
#define HOOK2WAVE_OUTPUT_JSON_PATCH_H

#include "yaml/change.h"

/* Each appends lines of a YAML list, which start with `indent`. */
struct json_patch {
	struct buf *out;
	const char *indent;
};

/* `value` may be absent, and then the key must be too. */
void json_patch_test(struct json_patch patch, struct str pointer, struct yaml value);

/* Kustomize takes an annotation for a string, as it was typed. */
void json_patch_test_annotation(struct json_patch patch, struct yaml resource, const char *key);

void json_patch_change(struct json_patch patch, struct yaml resource, const struct change *change);

#endif
