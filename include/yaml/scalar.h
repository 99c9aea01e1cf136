/*
 * What a scalar means to Helm and kubectl, which read YAML 1.1 through Go.
 * Returned texts are borrowed from the node's document.
 */
#ifndef HOOK2WAVE_YAML_SCALAR_H
#define HOOK2WAVE_YAML_SCALAR_H

#include "yaml/doc.h"

enum yaml_type { TYPE_NULL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_COLLECTION };

/* An absent node is null. */
enum yaml_type yaml_type(struct yaml node);

/* The characters of a scalar as they were typed, unquoted and unfolded. */
struct str yaml_text(struct yaml node);

/* The same, appended to `out`. For large values, which the document need not keep. */
void yaml_append_text(struct buf *out, struct yaml node);

/* The string that Helm makes of a scalar: `010` is "8", `yes` is "true", null is empty. */
struct str yaml_string(struct yaml node);

/* A copy of yaml_string() in `arena`, or NULL if that is empty. */
const char *yaml_keep(struct yaml node, struct arena *arena);

bool yaml_is_true(struct yaml node);

/* The value of a TYPE_INT or TYPE_FLOAT. */
double yaml_number(struct yaml node);

/* How Go writes a float: where Helm wants a string, with %v, and in JSON. */
enum number_format { AS_HELM_STRING, AS_GO_PRINTS, AS_JSON };

const char *yaml_format_number(double value, enum number_format format, struct arena *arena);

/* Whether `text` reads back as the same string without quotes, in any context. */
bool yaml_is_plain_safe(struct str text);

/* Whether it is null, false, 0, "" or an empty collection, as Go leaves out. Absent is null. */
bool yaml_is_zero(struct yaml node);

#endif
