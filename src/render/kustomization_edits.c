#include "render/kustomization_edits.h"

#include "base/file.h"
#include "base/spelling.h"
#include "release/inputs.h"
#include "render/arguments.h"
#include "render/partial_copy.h"

struct editor {
	const struct request *request;
	const struct value *edits;
	struct arena *arena;
	struct failure *failure;
};

static const char *as_it_is(const struct editor *editor, const struct value *value)
{
	(void)editor;
	return value->text.ptr;
}

static const char *with_variables(const struct editor *editor, const struct value *value)
{
	return arguments_substitute(editor->request, value->text.ptr);
}

static const char *as_replicas(const struct editor *editor, const struct value *value)
{
	return arena_printf(editor->arena, "%s=%s", value_text(value, "name"),
			    value_text(value, "count"));
}

static const char *as_label(const struct editor *editor, const struct value *value)
{
	return arena_printf(editor->arena, "%s:%s", value->key, with_variables(editor, value));
}

static const char *as_annotation(const struct editor *editor, const struct value *value)
{
	if (value_is_true(editor->edits, "commonAnnotationsEnvsubst"))
		return as_label(editor, value);
	return arena_printf(editor->arena, "%s:%s", value->key, value->text.ptr);
}

static const struct edit_command {
	const char *field, *verb, *noun;
	const char *(*argument)(const struct editor *editor, const struct value *value);
	struct pair switches[3]; /* a field, and the flag that it turns on */
} commands[] = {
	{ "namePrefix", "set", "nameprefix", .argument = as_it_is },
	{ "nameSuffix", "set", "namesuffix", .argument = as_it_is },
	{ "images", "set", "image", .argument = with_variables },
	{ "replicas", "set", "replicas", .argument = as_replicas },
	{ "commonLabels",
	  "add",
	  "label",
	  as_label,
	  { { "forceCommonLabels", "--force" },
	    { "labelWithoutSelector", "--without-selector" },
	    { "labelIncludeTemplates", "--include-templates" } } },
	{ "commonAnnotations",
	  "add",
	  "annotation",
	  as_annotation,
	  { { "forceCommonAnnotations", "--force" } } },
	{ "namespace", "set", "namespace", .argument = as_it_is },
	{ "components", "add", "component", .argument = as_it_is },
};

static bool run_command(const struct editor *editor, const struct edit_command *command)
{
	const struct value *value = value_get(editor->edits, command->field);
	text_list argv = { 0 };

	if (value_is_zero(value))
		return true;
	for (const char *const *word = CHOICES("kustomize", "edit", command->verb, command->noun);
	     *word; word++)
		VEC_PUSH(&argv, *word);
	ARRAY_EACH(each, command->switches)
		if (each->key && value_is_true(editor->edits, each->key))
			VEC_PUSH(&argv, each->value);
	VEC_PUSH(&argv, "--");
	if (value->type == VALUE_TEXT)
		VEC_PUSH(&argv, command->argument(editor, value));
	VALUE_EACH(member, value)
		VEC_PUSH(&argv, command->argument(editor, member));
	VEC_PUSH(&argv, NULL);

	bool ok = child_run(&(struct child){ argv.items, .folder = editor->request->copy }, NULL,
			    editor->failure);

	free(argv.items);
	return ok;
}

/* Kustomize has no command for this. */
static bool add_patches(const struct editor *editor)
{
	struct arena *arena = editor->arena;
	const char *name = kustomization_in(editor->request->copy, arena);
	const char *path = file_path_from(arena, editor->request->copy, str_of(name).ptr);
	struct value *patches = value_new(VALUE_LIST, arena);
	const struct value *old;

	if (!name || value_is_zero(value_get(editor->edits, "patches")))
		return true;
	if (!inputs_read_value(path, name, arena, &old, editor->failure))
		return false;
	VALUE_EACH(patch, value_get(old, "patches"))
		value_add(patches, NULL, patch, arena);
	VALUE_EACH(patch, value_get(editor->edits, "patches"))
		value_add(patches, NULL, patch, arena);

	struct value *edited = value_without(old, "patches", arena);

	value_add(edited, "patches", patches, arena);
	return file_create(path, str_of(value_json(edited, arena)), editor->failure);
}

static bool is_remote(const char *component)
{
	return strchr(component, ':') || str_starts(str_of(component), "github.com/");
}

/* Leaves out those that may be missing and are. */
static bool check_components(struct editor *editor)
{
	const struct repository *repository = &editor->request->repository;
	struct value *edits = value_without(editor->edits, "components", editor->arena),
		     *found = value_new(VALUE_LIST, editor->arena);

	VALUE_EACH(component, value_get(editor->edits, "components")) {
		const char *name = component->text.ptr;
		const char *real =
			file_real_path(editor->arena, arena_printf(editor->arena, "%s/%s",
								   repository->folder, name));
		bool is_there = *name != '/' && file_is_within(real, repository->root);

		if (value_is_true(edits, "ignoreMissingComponents") &&
		    !(is_there && kustomization_in(real, editor->arena)))
			continue;
		if (strchr(name, '*'))
			return SKIP(editor->failure,
				    "its component \"%s\" is a glob; name each component instead",
				    name);
		if (!is_there && !is_remote(name))
			return FAIL(
				editor->failure, NOWHERE,
				"its component \"%s\" does not exist, or is outside the repository",
				name);
		value_add(found, NULL, component, editor->arena);
	}
	value_add(edits, "components", found, editor->arena);
	editor->edits = edits;
	return true;
}

bool kustomization_edit(const struct request *request, struct failure *failure)
{
	struct editor editor = { request, request->kustomize.edits, request->repository.arena,
				 failure };

	if (!check_components(&editor))
		return false;
	ARRAY_EACH(command, commands)
		if (!run_command(&editor, command))
			return false;
	return add_patches(&editor);
}
