#include "engines/changes.h"

#include "k8s/field_path.h"

static struct change *find_holder(struct str path, struct change *holder, struct arena *arena)
{
	struct str step;

	if (!str_starts(path, "/"))
		return change_at(holder, path.ptr, arena);
	while (field_path_next(&path, &step)) {
		struct buf key = { 0 };

		field_step_text(&key, step);
		holder = field_step_is_item(step)
				 ? change_inside_item(holder, field_step_index(step))
				 : change_inside(holder, arena_text(arena, buf_str(&key)));
		buf_free(&key);
	}
	return holder;
}

static void apply_edit(const struct edit *edit, struct change *holder, struct arena *arena)
{
	holder = find_holder(str_of(edit->path), holder, arena);
	if (edit->type == EDIT_REMOVE_ITEM)
		holder->op = CHANGE_REMOVE;
	else if (edit->type == EDIT_TEXT)
		change_set(holder, edit->key, edit->value);
	else if (edit->type == EDIT_JSON)
		change_set_json(holder, edit->key, edit->value);
}

static void write_options(const struct step *step, const char *key, struct change *annotations,
			  struct arena *arena)
{
	const char *options = step_options(step, key, arena), *unused;

	if (rules_annotation(step->rules, key, &unused) ||
	    !same_text(options, resource_value(step->resource, key)))
		change_set(annotations, key, options);
}

void step_changes(const struct engine *engine, const struct step *step, struct change *resource,
		  struct arena *arena)
{
	change_inside(resource, "metadata");
	VEC_EACH(edit, &step->edits)
		apply_edit(edit, resource, arena);

	struct change *annotations =
		change_inside(change_inside(resource, "metadata"), "annotations");

	annotations->remove_if_emptied = true;
	engine->annotate(step, annotations, arena);
	VEC_EACH(rule, &step->rules->all)
		VEC_EACH(annotation, &(*rule)->says[RULE_ANNOTATIONS].pairs)
			change_set(annotations, annotation->key, annotation->value);
	write_options(step, ARGO_SYNC_OPTIONS, annotations, arena);
	write_options(step, ARGO_COMPARE_OPTIONS, annotations, arena);
}
