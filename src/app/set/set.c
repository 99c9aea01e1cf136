#include "app/set.h"

#include "app/expansion.h"
#include "base/limits.h"
#include "k8s/kinds.h"
#include "render/redact.h"

struct maker {
	struct expansion set;
	const struct value *spec;
	const char *namespace;
	struct position at;
	const struct finder *finder;
	const struct value *template; /* of the generator at hand */
	struct table names;
};

/* As a JSON merge patch, which is what Argo CD's strategic merge comes to for an Application. */
static bool apply_patch(const struct maker *maker, struct str text, struct arena *arena,
			const struct value **app)
{
	struct failure *failure = maker->set.failure;
	const struct value *patch, *project = value_dig(*app, "spec.project");

	if (!value_parse(text, (struct position){ "templatePatch", 1, 1 }, arena, &patch, failure))
		return false;
	if (patch && patch->type != VALUE_MAP)
		return FAIL(failure, NOWHERE, "its templatePatch must give a mapping");
	if (value_mentions(patch, "$patch") || value_mentions(patch, "$retainKeys"))
		return SKIP(failure, "its templatePatch has a directive, such as $patch");
	if (!patch)
		return true;

	struct value *patched = value_without(value_merge(*app, patch, MERGE_AS_PATCH, arena), "",
					      arena),
		     *spec = value_without(value_get(patched, "spec"), "", arena);

	value_set(spec, "project", project, arena);
	value_set(patched, "spec", spec, arena);
	*app = patched;
	return true;
}

static bool make_app(void *context, size_t index, const struct value *filled, struct arena *arena)
{
	struct maker *maker = context;
	struct failure *failure = maker->set.failure;
	const struct value *body =
		value_get(filled, "app") ? value_get(filled, "app") : maker->template;

	(void)index;
	if (!apply_patch(maker, str_of(value_text(filled, "patch")), arena, &body))
		return false;

	struct value *app = value_new(VALUE_MAP, arena),
		     *metadata = value_without(value_get(body, "metadata"), "namespace", arena);
	const char *name = value_text(metadata, "name");

	if (!is_dns_name(name, LONGEST_DNS_NAME))
		return FAIL(failure, NOWHERE,
			    "it would name an Application \"%s\", which is no DNS name", name);
	if (!table_add(&maker->names, text_key(str_of(name))))
		return FAIL(failure, NOWHERE, "it would name two Applications \"%s\"", name);
	if (maker->names.len > LIMIT_APPS)
		return FAIL(failure, NOWHERE, "it exceeds the limit of %d apps", LIMIT_APPS);
	if (*maker->namespace)
		value_set_text(metadata, "namespace", maker->namespace, arena);
	value_set_text(app, "apiVersion", "argoproj.io/v1alpha1", arena);
	value_set_text(app, "kind", "Application", arena);
	value_add(app, "metadata", metadata, arena);
	value_add(app, "spec", value_get(body, "spec"), arena);
	return find_in_resource(maker->finder, app, maker->at, arena, failure);
}

/* A generator's own template wins, and its valuesObject does so whole. */
static const struct value *merge_templates(const struct value *base, const struct value *own,
					   struct arena *arena)
{
	if (value_type(base) != VALUE_MAP || value_type(own) != VALUE_MAP)
		return value_is_zero(own) && base ? base : own;

	struct value *merged = value_without(base, "", arena);

	VALUE_EACH(member, own) {
		const struct value *other = same_text(member->key, "valuesObject")
						    ? NULL
						    : value_get(base, member->key);

		value_set(merged, member->key, merge_templates(other, member, arena), arena);
	}
	return merged;
}

static bool make_apps(struct maker *maker, const struct value *generator, const struct value *kind)
{
	struct arena *arena = maker->set.arena;
	struct value *both = value_new(VALUE_MAP, arena);
	const struct value *rows;
	fillings all = { 0 };

	maker->set.lacks_clusters = false;
	if (!generator_rows(&maker->set, generator, kind, &rows))
		return false;
	if (!rows->first && maker->set.lacks_clusters)
		return SKIP(
			maker->set.failure,
			"it selects clusters, and none is known; pass their Secrets as an input, "
			"of which only names, servers, labels and annotations are read");
	maker->template = merge_templates(value_get(maker->spec, "template"),
					  value_get(kind, "template"), arena);
	value_add(both, "app", maker->template, arena);
	value_add(both, "patch", value_get(maker->spec, "templatePatch"), arena);
	/* Argo CD does not fill in the template for an empty row. */
	VALUE_EACH(row, rows)
		VEC_PUSH(&all,
			 (struct filling){ row->first ? both : value_without(both, "app", arena),
					   row });

	bool ok = fill_templates(&maker->set, &all,
				 (struct filled_handler){ .take = make_app, maker });

	free(all.items);
	return ok;
}

static bool read_options(struct expansion *set, const struct value *spec)
{
	set->uses_go = value_is_true(spec, "goTemplate");
	VALUE_EACH(option, set->uses_go ? value_get(spec, "goTemplateOptions") : NULL) {
		if (str_is(option->text, "missingkey=error"))
			set->missing_key = MISSING_IS_ERROR;
		else if (str_is(option->text, "missingkey=zero"))
			set->missing_key = MISSING_IS_ZERO;
		else if (str_is_among(option->text, "missingkey=default missingkey=invalid"))
			set->missing_key = MISSING_IS_NO_VALUE;
		else
			return FAIL(set->failure, NOWHERE, "Go has no template option \"%s\"",
				    option->text.ptr);
	}
	return true;
}

static bool run_generators(struct maker *maker)
{
	struct failure *failure = maker->set.failure;
	const char *skipped = NULL;

	if (value_type(value_get(maker->spec, "generators")) != VALUE_LIST ||
	    value_type(value_get(maker->spec, "template")) != VALUE_MAP)
		return FAIL(failure, NOWHERE,
			    "an ApplicationSet needs a list of generators, and a template");
	VALUE_EACH(generator, value_get(maker->spec, "generators")) {
		const struct value *kinds = value_without(generator, "selector", maker->set.arena);

		if (value_type(kinds->first) != VALUE_MAP)
			return FAIL(failure, NOWHERE,
				    "each generator must be a mapping with its kind, such as "
				    "\"clusters: {}\"");
		VALUE_EACH(kind, kinds) {
			if (make_apps(maker, generator, kind))
				continue;
			if (!failure->is_skip)
				return false;
			skipped = failure_take(failure, maker->set.arena);
		}
	}
	/* One that says what to pass has its own way round. */
	return !skipped || SKIP(failure, "%s%s", skipped,
				strstr(skipped, "; pass ") ? ""
							   : "; pipe \"argocd appset generate FILE "
							     "-o yaml\" into hook2wave instead");
}

bool set_expand(struct yaml set, struct surroundings where, const struct finder *finder,
		struct arena *arena, struct failure *failure)
{
	const struct value *whole = value_of_yaml(set, arena);
	struct maker maker = { { where, .arena = arena, failure },
			       value_get(whole, "spec"),
			       value_text(whole, "metadata.namespace"),
			       yaml_position(set),
			       .finder = finder };
	bool ok = read_options(&maker.set, maker.spec) && run_generators(&maker);

	if (!ok)
		redact_values(NULL, arena, failure);
	if (!ok && !failure->at.file && !failure->is_skip)
		failure->at = maker.at;
	table_free(&maker.names);
	return ok;
}
