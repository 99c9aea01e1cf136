#include "release/app_spec.h"

#include "base/escape.h"
#include "yaml/scalar.h"

#include <ctype.h>

static const char *name_at(struct yaml node, size_t longest, struct arena *arena)
{
	const char *name = yaml_keep(node, arena);

	return name && is_dns_name(name, longest) ? name : NULL;
}

static struct yaml release_in(struct yaml source)
{
	YAML_EACH_ITEM(parameter, yaml_dig(source, "plugin.parameters"))
		if (str_is(yaml_text(yaml_get(parameter, "name")), "release-name"))
			return yaml_get(parameter, "string");
	return yaml_dig(source, "helm.releaseName");
}

static struct yaml release_of(struct yaml body)
{
	struct yaml release = release_in(yaml_dig(body, "spec.source"));

	YAML_EACH_ITEM(source, yaml_dig(body, "spec.sources"))
		if (!release.doc)
			release = release_in(source);
	return release.doc ? release : yaml_dig(body, "metadata.name");
}

static bool expect(struct yaml spec, const char *path, enum yaml_kind kind, struct failure *failure)
{
	struct yaml node = yaml_dig(spec, path);

	return yaml_kind(node) == kind || yaml_type(node) == TYPE_NULL ||
	       FAIL(failure, yaml_position(node), "%s must be a %s", path,
		    kind == YAML_MAPPING ? "mapping" : "list");
}

/* Takes one step off a jq path: .key, ."key", ["key"], [0] or []. */
static bool next_jq_key(struct str *rest, struct str *key)
{
	size_t start = 0, end;

	while (is_any_of(str_at(*rest, start), ".[?"))
		start++;
	if (str_at(*rest, start) == '"') {
		end = str_find(*rest, ++start, '"');
		*key = str_slice(*rest, start, end);
		end += end < rest->len;
	} else {
		for (end = start;
		     isalnum((unsigned char)str_at(*rest, end)) || str_at(*rest, end) == '_';)
			end++;
		*key = str_slice(*rest, start, end);
	}
	if (str_at(*rest, end) == ']') {
		end++;
		if (!key->len)
			*key = str_of("*");
	}
	*rest = str_slice(*rest, end, rest->len);
	return key->len;
}

/* Only a plain path is understood. One that selects is taken to ignore nothing. */
static bool pointer_from_jq(struct str path, struct buf *pointer)
{
	for (struct str key; next_jq_key(&path, &key);)
		escape_pointer_key(pointer, key);
	return pointer->len && !str_trim(path).len;
}

static void read_ignored(struct yaml entry, struct arena *arena, struct setup *setup)
{
	struct ignored_field field = { arena_text(arena, yaml_text(yaml_get(entry, "group"))),
				       arena_text(arena, yaml_text(yaml_get(entry, "kind"))),
				       .namespace =
					       yaml_keep(yaml_get(entry, "namespace"), arena) };
	struct str name = yaml_text(yaml_get(entry, "name"));

	YAML_EACH_ITEM(pointer, yaml_get(entry, "jsonPointers"))
		setup_add_ignored(setup, field, name, yaml_text(pointer));
	YAML_EACH_ITEM(path, yaml_get(entry, "jqPathExpressions")) {
		struct buf pointer = { 0 };

		if (pointer_from_jq(str_trim(yaml_text(path)), &pointer))
			setup_add_ignored(setup, field, name, buf_str(&pointer));
		buf_free(&pointer);
	}
	if (yaml_first(yaml_get(entry, "managedFieldsManagers")).doc)
		setup_add_ignored(setup, field, name, str_of(FIELDS_OF_OTHERS));
}

static void read_options(struct yaml body, struct arena *arena, struct setup *setup)
{
	const char *compare = yaml_keep(
		yaml_get(yaml_dig(body, "metadata.annotations"), ARGO_COMPARE_OPTIONS), arena);

	YAML_EACH_ITEM(item, yaml_dig(body, "spec.syncPolicy.syncOptions")) {
		struct str option = yaml_text(item);

		setup->applies_on_server |= str_is(option, "ServerSideApply=true");
		setup->replaces |= str_is(option, "Replace=true");
		setup->prunes_last |= str_is(option, "PruneLast=true");
		setup->skips_dry_run |= str_is(option, "SkipDryRunOnMissingResource=true");
		setup->respects_ignored |= str_is(option, "RespectIgnoreDifferences=true");
	}
	if (options_have(compare, "ServerSideDiff=true"))
		setup->diffs_on_server = ANSWER_YES;
	if (options_have(compare, "ServerSideDiff=false"))
		setup->diffs_on_server = ANSWER_NO;
}

bool app_spec_read(struct yaml body, struct arena *arena, struct app_spec *app,
		   struct failure *failure)
{
	struct yaml spec = yaml_get(body, "spec");

	*app = (struct app_spec){
		name_at(yaml_dig(spec, "destination.namespace"), LONGEST_NAMESPACE, arena),
		name_at(release_of(body), LONGEST_RELEASE_NAME, arena),
		{ .name = arena_text(arena, yaml_string(yaml_dig(body, "metadata.name"))) }
	};
	read_options(body, arena, &app->setup);
	YAML_EACH_ITEM(entry, yaml_get(spec, "ignoreDifferences"))
		read_ignored(entry, arena, &app->setup);
	return expect(spec, "ignoreDifferences", YAML_SEQUENCE, failure) &&
	       expect(spec, "syncPolicy", YAML_MAPPING, failure) &&
	       expect(spec, "syncPolicy.syncOptions", YAML_SEQUENCE, failure);
}
