/*
 * A field path is a JSON pointer that can also say which item of a list it means:
 *
 *   /env/2~=TOKEN/value   the item named TOKEN, which is at index 2 in this render
 *   /webhooks/0~*         every item
 *
 * A JSON pointer has no other use for "~=" and "~*". The index is left out where it is not known.
 * Each function that writes appends to its buffer.
 */
#ifndef HOOK2WAVE_K8S_FIELD_PATH_H
#define HOOK2WAVE_K8S_FIELD_PATH_H

#include "yaml/scalar.h"

/* An empty name stands for every item. */
void field_path_add_item(struct buf *path, size_t index, struct str name);

/* Takes the first step off a path that is not empty. */
bool field_path_next(struct str *rest, struct str *step);

/* Whether a step was added as an item; its index; and the key or the name that it spells. */
bool field_step_is_item(struct str step);
size_t field_step_index(struct str step);
void field_step_text(struct buf *out, struct str step);

bool field_path_has_item(struct str path);

/* The plain JSON pointer. */
void field_path_to_pointer(struct buf *out, struct str path);

/* As people write it: spec.ports[0].nodePort. */
void field_path_to_dotted(struct buf *out, struct str path);

/* The first few of those that stand one to a line, for a sentence: annotation a.io/b, env[HOST]. */
void field_paths_to_words(struct buf *out, struct str paths);

/* With a star for each item, so that two paths that may meet have one shape. */
void field_path_to_shape(struct buf *out, struct str path);

enum coverage { COVERS_NOT, COVERS, COVERS_BY_INDEX /* where `path` has a name */ };

/* Whether to ignore `ignored` is to ignore `path`, or a mapping around it. */
enum coverage field_path_covers(struct str ignored, struct str path);

void field_path_to_jq(struct buf *out, struct str path);

/* Understands keys, indices, [] and select(.name == "..."), and nothing else. */
bool field_path_from_jq(struct str expression, struct buf *path);

/* By which a path can name an item of a list. */
static inline struct str item_name(struct yaml item)
{
	return yaml_string(yaml_get(item, "name"));
}

#endif
