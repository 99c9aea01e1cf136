#include "app/find.h"

#include "k8s/kinds.h"
#include "k8s/manifest.h"
#include "release/inputs.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"
#include "yaml/split.h"

bool is_application(struct yaml node)
{
	return str_is(group_of_api_version(yaml_text(yaml_get(node, "apiVersion"))),
		      "argoproj.io") &&
	       str_is_among(yaml_text(yaml_get(node, "kind")), "Application ApplicationSet");
}

/* A repository has many other files, and not all of them are YAML. */
bool may_hold_application(struct str text)
{
	return str_contains(text, "argoproj.io/v") && str_contains(text, "Application");
}

/* Without its status, which is most of what a cluster gives. */
static bool add(struct applications *apps, struct yaml node, struct failure *failure)
{
	static const char *const keys[] = { "kind", "metadata", "spec" };
	struct found_app app = { yaml_keep(yaml_dig(node, "metadata.name"), &apps->arena),
				 yaml_position(node), .offset = spool_size(&apps->spool) };
	struct buf json = { 0 };

	ARRAY_EACH(key, keys) {
		buf_printf(&json, "%c\"%s\": ", json.len ? ',' : '{', *key);
		emit_flow(&json, yaml_get(node, *key));
	}
	buf_putc(&json, '}');
	if (!app.name) {
		app.name = app.at.file;
		app.error = arena_printf(&apps->arena, "%s:%u: this Application has no name",
					 app.at.file, app.at.line);
	}
	app.len = json.len;
	VEC_PUSH(&apps->all, app);

	bool ok = spool_append(&apps->spool, buf_str(&json), failure);

	buf_free(&json);
	return ok;
}

static void add_unreadable(struct applications *apps, const char *path, struct failure *failure)
{
	VEC_PUSH(&apps->all,
		 (struct found_app){ path, .error = failure_take(failure, &apps->arena) });
}

static bool read_chunk(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct applications *apps = context;
	struct manifest manifest;
	struct yaml_doc doc;
	bool ok = true;

	if (!may_hold_application(chunk->body))
		return true;
	if (yaml_parse(NULL, &doc, chunk->body, chunk->at, failure) &&
	    manifest_read(&doc, &manifest, failure)) {
		for (struct yaml node = manifest.first; ok && node.doc; node = yaml_next(node))
			ok = !is_application(node) || add(apps, node, failure);
	} else {
		add_unreadable(apps, chunk->at.file, failure);
	}
	yaml_free(&doc);
	return ok;
}

bool applications_find(struct applications *apps, const char *path, struct failure *failure)
{
	text_list files = { 0 };
	bool ok = inputs_list(path, PASS_OVER_CHARTS, &apps->arena, &files, failure);

	VEC_EACH(file, &files) {
		if (!ok || inputs_read(*file, read_chunk, apps, failure))
			continue;
		ok = *file != path;
		if (ok)
			add_unreadable(apps, *file, failure);
	}
	free(files.items);
	return ok;
}

bool applications_parse(const struct applications *apps, const struct found_app *app,
			struct buf *text, struct yaml_doc *doc, struct failure *failure)
{
	*doc = (struct yaml_doc){ 0 };
	return spool_read(&apps->spool, app->offset, app->len, text, failure) &&
	       yaml_parse(NULL, doc, buf_str(text), app->at, failure);
}

void applications_free(struct applications *apps)
{
	spool_free(&apps->spool);
	free(apps->all.items);
	arena_free(&apps->arena);
}
