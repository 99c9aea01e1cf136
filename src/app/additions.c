#include "app/additions.h"

#include "app/ignored_keys.h"
#include "base/escape.h"
#include "k8s/field_path.h"
#include "yaml/scalar.h"

#define REMOVE_AND_RERUN "; remove that, and run this again before you commit"
#define FREEZES_MORE "which also freezes what is not generated"
#define TURNED_OFF "the Application turns off what the release needs: "

struct merger {
	struct application *app;
	struct app_settings *settings; /* the Application's, which grow with what is added */
	struct arena *arena;
	additions list;
	struct table judged; /* entries of the Application's own, by resource */
};

static const char *spelled(struct merger *merger, struct str path)
{
	struct buf text = { 0 };

	if (field_path_has_item(path))
		field_path_to_jq(&text, path);
	else
		buf_add(&text, path);
	return arena_take(merger->arena, &text);
}

static void name_wide_entry(struct merger *merger, const struct step *step, const char *ignored,
			    const char *why)
{
	if (table_add(&merger->judged, key_numbered(text_key(str_of(ignored)), step->index)))
		ADDITION(&merger->list, merger->arena, ADDITION_TO_MEND,
			 "ignoreDifferences has %s for %s/%s, %s" REMOVE_AND_RERUN,
			 spelled(merger, str_of(ignored)), STEP_ARG(step), why);
}

static void judge_entry(struct merger *merger, const struct step *step, const char *ignored,
			struct str path)
{
	if (field_path_covers(str_of(ignored), path) == COVERS_BY_INDEX)
		name_wide_entry(merger, step, ignored,
				"and another item can come to have that index");
	else if (str_count(str_of(ignored), '/') < str_count(path, '/'))
		name_wide_entry(merger, step, ignored, FREEZES_MORE);
}

static void judge_whole_data(struct merger *merger, const struct step *step)
{
	VEC_EACH(key, &step->resource->evidence->keys) {
		const char *ignored = app_settings_ignores(merger->settings, step, str_of("/data"));
		const char *field = arena_printf(merger->arena, "/%s", key->field);

		if (!ignored)
			ignored = app_settings_ignores(merger->settings, step, str_of(field));
		if (ignored)
			name_wide_entry(merger, step, ignored, FREEZES_MORE);
	}
}

static void ignore_fields(struct merger *merger, const struct finding *cause,
			  const struct remedy_part *part)
{
	const struct step *step = part->step;
	struct ignored_field field = { step->resource->kind.group,
				       .kind = step->resource->kind.name };
	struct buf paths = { 0 }, text = { 0 }, json = { 0 };

	if (step->resource->namespace && *step->namespace)
		field.namespace = step->namespace;
	for (struct str rest = str_of(part->pointers), path; str_split(&rest, '\n', &path);) {
		const char *ignored = app_settings_ignores(merger->settings, step, path);

		if (ignored) {
			judge_entry(merger, step, ignored, path);
			continue;
		}
		app_settings_add_ignored(merger->settings, field, str_of(step_name(step)),
					 arena_text(merger->arena, path));
		buf_printf(&text, "%s%s", paths.len ? ", " : "ignoreDifferences for ",
			   spelled(merger, path));
		buf_join(&paths, "\n", path);
	}
	if (paths.len) {
		if (step != cause->step)
			buf_printf(&text, " of %s/%s", STEP_ARG(step));
		app_settings_write_entry(&json, step, buf_str(&paths));
		change_append(application_change(merger->app, "spec.ignoreDifferences"),
			      arena_take(merger->arena, &json), true);
		VEC_PUSH(&merger->list,
			 (struct addition){ ADDITION_MADE, .text = arena_take(merger->arena, &text),
					    cause });
	}
	buf_free(&paths);
}

static void diff_on_client(struct merger *merger, const struct finding *cause)
{
#define CLIENT_DIFF "the annotation " ARGO_COMPARE_OPTIONS ": ServerSideDiff=false"
	struct application *app = merger->app;
	struct buf options = { 0 };

	if (app->spec.settings.diffs_on_server == ANSWER_YES) {
		VEC_PUSH(&merger->list, (struct addition){ ADDITION_TO_MEND,
							   .text = TURNED_OFF CLIENT_DIFF, cause });
		return;
	}
	VEC_PUSH(&merger->list, (struct addition){ ADDITION_MADE, .text = CLIENT_DIFF, cause });
	buf_add(&options,
		yaml_string(yaml_get(yaml_dig(app->body, ANNOTATIONS), ARGO_COMPARE_OPTIONS)));
	options_merge(&options, "ServerSideDiff=false");
	change_set(application_change(app, ANNOTATIONS), ARGO_COMPARE_OPTIONS,
		   arena_take(merger->arena, &options));
}

/* Returns whether the option is on afterwards. */
static bool turn_on(struct merger *merger, const char *option, const char *reason)
{
	const char *start = arena_printf(merger->arena, "%s=", option);
	bool is_off = false;

	YAML_EACH_ITEM(item, yaml_dig(merger->app->body, "spec.syncPolicy.syncOptions")) {
		if (str_starts(yaml_text(item), start) && str_ends(yaml_text(item), "=true"))
			return true;
		is_off |= str_starts(yaml_text(item), start);
	}
	ADDITION(&merger->list, merger->arena, is_off ? ADDITION_TO_MEND : ADDITION_MADE,
		 "%s%strue, %s", is_off ? TURNED_OFF : "", start, reason);
	if (!is_off)
		change_append(application_change(merger->app, "spec.syncPolicy.syncOptions"),
			      arena_printf(merger->arena, "\"%strue\"", start), true);
	return !is_off;
}

static void say_what_is_left(struct merger *merger, const struct finding *finding)
{
	const struct remedy *remedy = &finding->remedy;
	const char *why = remedy->left_alone;

	if (remedy->is_optional && finding->id == FINDING_UNSTABLE_SECRET)
		why = "unless --second-render shows the need";
	else if (remedy->is_optional && finding->id == FINDING_PATCHED_FIELD)
		why = "since it is not known which keys are written";
	if (why && !finding->is_corrected)
		VEC_PUSH(&merger->list,
			 (struct addition){ ADDITION_LEFT_ALONE, .text = why, finding });
}

/* Returns whether the finding needs fields ignored. */
static bool ignore_for(struct merger *merger, const struct finding *finding)
{
	if (!finding_is_for_application(finding) ||
	    finding->remedy.type != REMEDY_IGNORE_DIFFERENCES)
		return false;

	struct remedy_part own = { finding->step, finding->remedy.pointers, finding->remedy.also };

	for (const struct remedy_part *part = &own; part; part = part->next)
		ignore_fields(merger, finding, part);
	return true;
}

/* Server-side diff tries the update, ignored fields and all. */
static const struct finding *first_needing_client_diff(const struct plan *plan)
{
	VEC_EACH(finding, &plan->findings)
		if (finding_is_for_application(finding) &&
		    (finding->id == FINDING_SERVER_SIDE_DIFF ||
		     finding->id == FINDING_VERSIONED_CLAIM))
			return finding;
	return NULL;
}

additions application_merge(struct application *app, struct needs needs)
{
	const struct plan *plan = needs.rewritten;
	struct merger merger = { app, &app->spec.settings, .arena = &app->arena };
	const struct finding *needs_client_diff = first_needing_client_diff(plan);
	bool ignores = false, respects = app->spec.settings.respects_ignored;

	EACH_IN(step, &plan->steps)
		if (app->spec.settings.ignored.len && step_is_tracked(step))
			judge_whole_data(&merger, step);
	VEC_EACH(finding, &plan->findings) {
		ignores |= ignore_for(&merger, finding);
		say_what_is_left(&merger, finding);
	}
	if (needs.alone)
		VEC_EACH(finding, &needs.alone->findings)
			ignores |= ignore_for(&merger, finding);
	if (ignores)
		respects = turn_on(&merger, "RespectIgnoreDifferences",
				   "so that a sync leaves the ignored fields alone");
	if (respects)
		ignored_keys_write(app, needs.sources, plan, &merger.list);
	if (plan->options.config->prune_last == PRUNE_LAST_APPLICATION)
		turn_on(&merger, "PruneLast", "as the config's \"pruneLast: application\" says");
	if (needs_client_diff &&
	    app_settings_diffs_on_server(&app->spec.settings, plan->options.config))
		diff_on_client(&merger, needs_client_diff);
	table_free(&merger.judged);
	return merger.list;
}
