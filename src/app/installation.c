#include "app/installation.h"

#include "base/glob.h"
#include "yaml/decode.h"
#include "yaml/scalar.h"

#define CUSTOMIZATIONS "resource.customizations"
#define BUILD_OPTIONS "kustomize.buildOptions"

/* Only these are kept, so that a change to any other starts no audit again. */
static const char settings_that_count[] =
	"{application.{resourceTrackingMethod,namespaces},resource.{ex,in}clusions," CUSTOMIZATIONS
	"{,.health.*,.ignoreDifferences.*}," BUILD_OPTIONS "*,controller.diff.server.side,"
	"reposerver.include.hidden.directories,"
	"applicationsetcontroller.enable.new.git.file.globbing}";

/* Argo CD gives no generator these, and the last would hold the Secret's credentials. */
static const char own_annotations[] =
	"argocd.argoproj.io/refresh argocd.argoproj.io/refresh-timestamp "
	"argocd.argoproj.io/hydrate "
	"argocd.argoproj.io/hydrate-timestamp argocd.argoproj.io/tracking-id "
	"argocd.argoproj.io/installation-id kubectl.kubernetes.io/last-applied-configuration";

const struct value *installation_settings_in(const struct value *resource, struct arena *arena)
{
	struct value *kept = value_new(VALUE_MAP, arena);

	if (!same_text(value_text(resource, "kind"), "ConfigMap") ||
	    !str_is_among(str_of(value_text(resource, "metadata.name")),
			  "argocd-cm argocd-cmd-params-cm"))
		return NULL;
	VALUE_EACH(entry, value_get(resource, "data"))
		if (entry->key && glob_fits(settings_that_count, entry->key))
			value_add(kept, entry->key, entry, arena);
	if (!value_is_zero(value_get(kept, "application.namespaces")))
		value_set_text(kept, "namespace", value_text(resource, "metadata.namespace"),
			       arena);
	return kept;
}

static const char *secret_text(const struct value *secret, const char *key, struct arena *arena)
{
	struct buf text = { 0 };

	if (value_get(value_get(secret, "stringData"), key))
		return value_text(value_get(secret, "stringData"), key);
	buf_puts(&text, value_text(value_get(secret, "data"), key));
	decode_base64(&text, 0);
	return arena_take(arena, &text);
}

const struct value *installation_cluster_in(const struct value *resource, struct arena *arena)
{
	static const char *const keys[] = { "name", "server", "project" };
	const struct value *labels = value_dig(resource, "metadata.labels"),
			   *annotations = value_dig(resource, "metadata.annotations"),
			   *type = value_get(labels, "argocd.argoproj.io/secret-type");
	struct value *cluster = value_new(VALUE_MAP, arena), *by_name = value_new(VALUE_MAP, arena);

	if (!same_text(value_text(resource, "kind"), "Secret") || !type ||
	    !str_is(type->text, "cluster"))
		return NULL;
	ARRAY_EACH(key, keys)
		value_set_text(cluster, *key, secret_text(resource, *key, arena), arena);
	value_add(cluster, "labels", labels, arena);
	if (value_first(annotations))
		value_add(cluster, "annotations",
			  value_without(annotations, own_annotations, arena), arena);
	value_add(by_name, value_text(cluster, "name"), cluster, arena);
	return by_name;
}

static const char *setting_in(const struct value *values, const char *key)
{
	return value_get(values, key) ? value_get(values, key)->text.ptr : "";
}

const char *installation_setting(const struct installation *installation, const char *key)
{
	return setting_in(installation->settings.values, key);
}

bool installation_learn(struct installation *installation, struct knowledge *knowledge,
			const struct value *entries, const char *origin)
{
	struct arena *arena = &installation->arena;
	bool has_changed = false;

	if (!knowledge->values)
		*knowledge = (struct knowledge){ value_new(VALUE_MAP, arena),
						 value_new(VALUE_MAP, arena) };
	VALUE_EACH(entry, entries) {
		const struct value *known = value_get(knowledge->values, entry->key);

		if (known && strcmp(setting_in(knowledge->origins, entry->key), origin) <= 0)
			continue;
		has_changed |= !known || value_digest(known) != value_digest(entry);
		value_set(knowledge->values, entry->key, entry, arena);
		value_set_text(knowledge->origins, entry->key, origin, arena);
	}
	return has_changed;
}

struct applier {
	const struct installation *installation;
	const char *server; /* of the app's cluster, or "" */
	struct app_settings *settings;
	VEC(struct kind_pattern) checked;
	struct arena *arena;
	struct failure *failure;
};

/* Each of those settings is YAML in a text. */
static bool parse_setting(const struct applier *applier, const char *key, struct str text,
			  const struct value **value)
{
	struct position at = { .file = arena_printf(applier->arena, "argocd-cm's %s", key), 1, 1 };

	return value_parse(text, at, applier->arena, value, applier->failure);
}

static const char *as_one_glob(const struct value *globs, struct arena *arena)
{
	struct buf all = { 0 };

	VALUE_EACH(glob, globs)
		buf_printf(&all, "%c%s%s", all.len ? ',' : '{', glob->text.ptr,
			   glob->next ? "" : "}");
	return all.len ? arena_take(arena, &all) : "*";
}

static bool read_filter(const struct applier *applier, const char *key, kind_patterns *patterns)
{
	struct arena *arena = applier->arena;
	VEC(struct kind_pattern) all = { 0 };
	const struct value *entries;
	bool ok = parse_setting(applier, key,
				str_of(installation_setting(applier->installation, key)), &entries);

	VALUE_EACH(entry, entries)
		if (glob_fits(as_one_glob(value_get(entry, "clusters"), arena), applier->server))
			VEC_PUSH(&all, (struct kind_pattern){
					       as_one_glob(value_get(entry, "apiGroups"), arena),
					       as_one_glob(value_get(entry, "kinds"), arena) });
	ARENA_TAKE_VEC(arena, patterns, &all);
	return ok;
}

/* `kinds` is GROUP/KIND, GROUP_KIND, a kind of the core group, or "all". */
static bool customize(struct applier *applier, const char *kinds, bool checks_health,
		      struct str ignored)
{
	struct arena *arena = applier->arena;
	const char *separator = strpbrk(kinds, "/_");
	struct kind_pattern pattern = { "", kinds };
	const struct value *fields;

	if (same_text(kinds, "all"))
		pattern = (struct kind_pattern){ "*", "*" };
	else if (separator)
		pattern = (struct kind_pattern){
			arena_text(arena, (struct str){ kinds, (size_t)(separator - kinds) }),
			separator + 1
		};
	if (checks_health)
		VEC_PUSH(&applier->checked, pattern);
	if (!parse_setting(applier, CUSTOMIZATIONS, ignored, &fields))
		return false;

	struct value *entry = value_without(fields, "name namespace", arena);

	value_set_text(entry, "group", pattern.group, arena);
	value_set_text(entry, "kind", pattern.kind, arena);
	app_spec_add_ignored(applier->settings, entry, arena);
	return true;
}

static bool read_customization(struct applier *applier, const struct value *setting)
{
	static const char health[] = CUSTOMIZATIONS ".health.",
			  ignored[] = CUSTOMIZATIONS ".ignoreDifferences.";
	const struct value *by_kind = NULL;

	if (str_starts(str_of(setting->key), health))
		return customize(applier, setting->key + strlen(health), true, str_of(""));
	if (str_starts(str_of(setting->key), ignored))
		return customize(applier, setting->key + strlen(ignored), false, setting->text);
	if (same_text(setting->key, CUSTOMIZATIONS) &&
	    !parse_setting(applier, setting->key, setting->text, &by_kind))
		return false;
	VALUE_EACH(each, by_kind)
		if (!customize(applier, str_of(each->key).ptr, value_get(each, "health.lua"),
			       str_of(value_text(each, "ignoreDifferences"))))
			return false;
	return true;
}

static const char *server_of(const struct installation *installation, struct yaml app,
			     struct arena *arena)
{
	const char *name = yaml_keep(yaml_dig(app, "spec.destination.name"), arena);
	const struct value *cluster = value_get(installation->clusters.values, name);

	if (!name)
		return yaml_copy(yaml_dig(app, "spec.destination"), "server", arena);
	return !cluster && same_text(name, LOCAL_CLUSTER) ? LOCAL_SERVER
							  : value_text(cluster, "server");
}

const char *installation_cluster_of(const struct installation *installation, struct yaml app,
				    struct arena *arena)
{
	struct str server = str_of(server_of(installation, app, arena));

	server.len -= str_ends(server, "/");
	return server.len ? arena_text(arena, server)
			  : yaml_copy(yaml_dig(app, "spec.destination"), "name", arena);
}

static void set_tracking(const struct installation *installation)
{
	const char *method =
		installation_setting(installation, "application.resourceTrackingMethod");
	struct config *config = installation->config;

	if (!config->tracking && *method)
		config->tracking =
			same_text(method, "label") ? TRACKING_BY_LABEL : TRACKING_BY_ANNOTATION;
}

bool installation_apply(const struct installation *installation, struct yaml app,
			struct arena *arena, struct app_settings *settings, struct failure *failure)
{
	struct applier applier = { installation, server_of(installation, app, arena), settings,
				   .arena = arena, failure };
	bool ok = read_filter(&applier, "resource.exclusions", &settings->installed.excluded) &&
		  read_filter(&applier, "resource.inclusions", &settings->installed.included);

	VALUE_EACH(setting, installation->settings.values)
		ok = ok && read_customization(&applier, setting);
	ARENA_TAKE_VEC(arena, &settings->installed.with_health_check, &applier.checked);
	settings->installed.diffs_on_server = same_text(
		installation_setting(installation, "controller.diff.server.side"), "true");
	set_tracking(installation);
	return ok;
}

/* A repository under review must not have Kustomize run a program, or write a file. */
static const char *harmless_options(const char *given, struct request *request)
{
	struct buf kept = { 0 };

	request->kustomize.has_own_helm = strstr(given, "--helm-command");
	for (struct str rest = str_of(given), word; str_split(&rest, ' ', &word);) {
		const char *text = arena_text(request->repository.arena, str_trim(word));

		if (str_ends(str_of(text), "LoadRestrictionsNone"))
			buf_puts(&kept, " --load-restrictor=LoadRestrictionsNone");
		else if (same_text(text, "--enable-managedby-label") ||
			 (glob_fits("--enable-helm{,=true}", text) &&
			  !request->kustomize.has_own_helm))
			buf_printf(&kept, " %s", text);
	}
	return arena_take(request->repository.arena, &kept);
}

void installation_set_build_options(const struct installation *installation, const char *version,
				    struct request *request)
{
	const struct value *settings = installation->settings.values;
	const char *own = installation->config->kustomize_options;
	const struct value *given = value_get(
		settings, arena_printf(request->repository.arena, BUILD_OPTIONS ".%s", version));

	if (!given)
		given = value_get(settings, BUILD_OPTIONS);
	request->kustomize.knows_options = own || given;
	request->kustomize.options =
		own ? own : harmless_options(given ? given->text.ptr : "", request);
}

const char *installation_tool_of_plugin(const struct installation *installation, const char *name)
{
	VEC_EACH(plugin, &installation->config->plugins)
		if (glob_fits(plugin->key, name))
			return plugin->value;
	return NULL;
}
