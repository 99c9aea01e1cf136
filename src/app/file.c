#include "app/file.h"

#include "app/find.h"
#include "base/file.h"
#include "k8s/manifest.h"
#include "release/inputs.h"
#include "yaml/edit.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

struct search {
	struct application *app;
	const char *path, *name;
	bool must_fit, is_in_folder;
	size_t count, fitting;
	struct position first_resource, second;
};

static bool keep_chunk(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct application *app = context;
	struct chunk kept = *chunk;

	(void)failure;
	kept.marker.ptr = arena_text(&app->arena, chunk->marker);
	kept.body.ptr = arena_text(&app->arena, chunk->body);
	if (!manifest_is_helm_progress(chunk->body))
		VEC_PUSH(&app->chunks, kept);
	return true;
}

static bool parse(struct application *app, const struct chunk *chunk, struct manifest *manifest,
		  struct failure *failure)
{
	yaml_free(&app->doc);
	return yaml_parse(NULL, &app->doc, chunk->body, chunk->at, failure) &&
	       manifest_read(&app->doc, manifest, failure) &&
	       (manifest->type != MANIFEST_OTHER ||
		FAIL(failure, yaml_position(yaml_root(&app->doc)),
		     "this is not a Kubernetes resource"));
}

bool application_is_set(const struct application *app)
{
	return str_is(yaml_text(yaml_get(app->node, "kind")), "ApplicationSet");
}

static bool read_node(struct application *app, struct yaml node, struct failure *failure)
{
	app->node = app->deployed = node;
	app->body = application_is_set(app) ? yaml_dig(node, "spec.template") : node;
	if (yaml_kind(yaml_get(app->body, "spec")) != YAML_MAPPING)
		return FAIL(failure, yaml_position(node), "this has no %sspec",
			    application_is_set(app) ? "spec.template." : "");
	app_settings_free(&app->spec.settings);
	return app_spec_read(app->body, &app->arena, &app->spec, failure);
}

static bool search_chunk(struct search *search, const struct chunk *chunk, struct failure *failure)
{
	struct application *app = search->app;
	struct manifest manifest;
	size_t item = 0;

	if (search->is_in_folder && !may_hold_application(chunk->body))
		return true;
	if (!parse(app, chunk, &manifest, failure))
		return false;
	for (struct yaml node = manifest.first; node.doc; node = yaml_next(node), item++) {
		if (!search->first_resource.line)
			search->first_resource = yaml_position(node);
		if (!is_application(node))
			continue;
		if (!read_node(app, node, failure))
			return false;

		bool fits = search->name &&
			    (same_text(app->spec.release, search->name) ||
			     str_is(yaml_text(yaml_dig(node, "metadata.name")), search->name));

		if (++search->count == 2)
			search->second = yaml_position(node);
		search->fitting += fits;
		if (fits || search->count == 1) {
			app->chunk = chunk;
			app->item = item;
		}
	}
	return true;
}

static bool choose(struct search *search, struct failure *failure)
{
	struct application *app = search->app;
	const char *place = search->is_in_folder ? "folder" : "file";
	struct manifest manifest;

	VEC_EACH(chunk, &app->chunks)
		if (!search_chunk(search, chunk, failure))
			return false;
	app->lacks_name = search->count && search->name && !search->fitting;
	if (!search->count && search->is_in_folder)
		return FAIL(failure, (struct position){ search->path, 0, 0 },
			    "this folder has no Application or ApplicationSet of argoproj.io");
	if (!search->count)
		return FAIL(failure, search->first_resource,
			    "this is not an Application or ApplicationSet of argoproj.io");
	if (search->count > 1 && !search->name)
		return FAIL(failure, search->second,
			    "this %s has %zu Applications; name one with --release NAME", place,
			    search->count);
	if ((search->count > 1 || search->must_fit) && search->fitting != 1)
		return FAIL(
			failure, (struct position){ search->path, 0, 0 },
			"%s Application in this %s is named \"%s\", or has a release of that name",
			search->fitting ? "more than one" : "no", place, search->name);
	if (!parse(app, app->chunk, &manifest, failure))
		return false;
	for (size_t item = 0; item < app->item; item++)
		manifest.first = yaml_next(manifest.first);
	app->is_one_of_several = search->count > 1;
	return read_node(app, manifest.first, failure);
}

bool application_load(struct application *app, const char *path, struct failure *failure)
{
	text_list files = { 0 };
	bool ok = inputs_list(path, PASS_OVER_CHARTS, &app->arena, &files, failure);

	app->path = path;
	VEC_EACH(file, &files)
		ok = ok && inputs_read(*file, keep_chunk, app, failure);
	free(files.items);
	return ok;
}

bool application_choose(struct application *app, const char *name, bool must_fit,
			struct failure *failure)
{
	struct search search = { app,
				 app->path,
				 name,
				 name && must_fit,
				 file_is_folder(app->path),
				 .first_resource.file = app->path };

	app->is_in_files = choose(&search, failure);
	return app->is_in_files;
}

/* Makes its text the only document. */
static bool choose_copy(struct application *app, struct yaml node, struct failure *failure)
{
	struct manifest manifest;
	struct buf text = { 0 };

	emit_document(&text, node);
	app->chunks.len = 0;
	VEC_PUSH(&app->chunks, (struct chunk){ str_of(""), str_of(arena_take(&app->arena, &text)),
					       node.doc->origin, true });
	app->chunk = app->chunks.items;
	app->item = 0;
	return parse(app, app->chunk, &manifest, failure) &&
	       read_node(app, manifest.first, failure);
}

bool application_adopt(struct application *app, struct str json, struct position at,
		       const char *name_in_files, struct failure *failure)
{
	if (!yaml_parse(NULL, &app->deployed_doc, str_of(arena_text(&app->arena, json)), at,
			failure))
		return false;

	struct yaml deployed = yaml_root(&app->deployed_doc);

	app->is_in_files = name_in_files && application_choose(app, name_in_files, true, failure);
	failure->message.len = 0;
	if (!app->is_in_files && !choose_copy(app, deployed, failure))
		return false;
	app->deployed = deployed;
	app_settings_free(&app->spec.settings);
	return app_spec_read(deployed, &app->arena, &app->spec, failure);
}

struct change *application_change(struct application *app, const char *path)
{
	struct change *change = &app->change;

	if (app->node.index)
		change = change_inside_item(change_inside(change, "items"), app->item);
	return change_at(
		change_at(change, application_is_set(app) ? "spec.template" : "", &app->arena),
		path, &app->arena);
}

bool application_write(struct application *app, struct buf *out, struct failure *failure)
{
	bool changes = change_fate(yaml_root(&app->doc), &app->change) != FATE_KEPT;

	VEC_EACH(chunk, &app->chunks) {
		if (chunk->at.file != app->chunk->at.file)
			continue;
		buf_add(out, chunk->marker);
		if (chunk != app->chunk || !changes)
			buf_add(out, chunk->body);
		else if (!yaml_edit(&app->doc, &app->change, out, failure))
			return false;
	}
	return true;
}

void application_free(struct application *app)
{
	app_settings_free(&app->spec.settings);
	change_free(&app->change);
	yaml_free(&app->doc);
	yaml_free(&app->deployed_doc);
	free(app->chunks.items);
	arena_free(&app->arena);
}
