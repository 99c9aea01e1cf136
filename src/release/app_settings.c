#include "release/app_settings.h"

#include "base/escape.h"
#include "k8s/field_path.h"
#include "plan/correct.h"
#include "release/ignored_keys.h"
#include "yaml/scalar.h"

#define REMOVE_AND_RERUN "; remove that, and run this again before you commit"
#define TURNED_OFF "the Application turns off what the release needs: "

struct merger {
	struct application *app;
	struct arena *arena;
	settings list;
	struct table judged; /* entries of the Application's own, by resource */
};

static void edit(struct application *app, struct edit edit)
{
	edit.path = plan_say(&app->file.plan, "%s%s", app->body_path, edit.path);
	plan_add_edit(&app->file.plan, app->step, edit);
}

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
	if (!table_add(&merger->judged, key_numbered(text_key(str_of(ignored)), step->index)))
		return;
	VEC_PUSH(
		&merger->list,
		(struct setting){ SETTING_TO_MEND,
				  .text = arena_printf(
					  merger->arena,
					  "ignoreDifferences has %s for %s/%s, %s" REMOVE_AND_RERUN,
					  spelled(merger, str_of(ignored)), STEP_ARG(step), why) });
}

static void judge_entry(struct merger *merger, const struct step *step, const char *ignored,
			struct str path)
{
	if (field_path_covers(str_of(ignored), path) == COVERS_BY_INDEX)
		name_wide_entry(merger, step, ignored,
				"and another item can come to have that index");
	else if (str_count(str_of(ignored), '/') < str_count(path, '/'))
		name_wide_entry(merger, step, ignored, "which also freezes what is not generated");
}

static void judge_whole_data(struct merger *merger, const struct step *step)
{
	VEC_EACH(key, &step->resource->evidence->keys) {
		const char *field = arena_printf(merger->arena, "/%s", key->field);
		const char *ignored =
			setup_ignores(&merger->app->spec.setup, step, str_of("/data"));

		if (!ignored)
			ignored = setup_ignores(&merger->app->spec.setup, step, str_of(field));
		if (ignored)
			name_wide_entry(merger, step, ignored,
					"which also freezes what is not generated");
	}
}

static void ignore_fields(struct merger *merger, const struct finding *cause,
			  const struct remedy_part *part)
{
	struct setup *setup = &merger->app->spec.setup;
	const struct step *step = part->step;
	struct buf paths = { 0 }, text = { 0 }, json = { 0 };

	for (struct str rest = str_of(part->pointers), path; str_split(&rest, '\n', &path);) {
		const char *ignored = setup_ignores(setup, step, path);

		if (ignored) {
			judge_entry(merger, step, ignored, path);
			continue;
		}
		setup_add_ignored(setup,
				  (struct ignored_field){
					  step->resource->kind.group, step->resource->kind.name,
					  .namespace = step->resource->namespace && *step->namespace
							       ? step->namespace
							       : NULL },
				  str_of(step_name(step)), arena_text(merger->arena, path));
		buf_printf(&text, "%s%s", paths.len ? ", " : "ignoreDifferences for ",
			   spelled(merger, path));
		buf_join(&paths, "\n", path);
	}
	if (paths.len) {
		if (step != cause->step)
			buf_printf(&text, " of %s/%s", STEP_ARG(step));
		setup_write_entry(&json, step, buf_str(&paths));
		edit(merger->app, (struct edit){ EDIT_APPEND, "spec", "ignoreDifferences",
						 arena_take(merger->arena, &json) });
		VEC_PUSH(&merger->list,
			 (struct setting){ SETTING_ADDED, .text = arena_take(merger->arena, &text),
					   cause });
	}
	buf_free(&paths);
}

static void diff_on_client(struct merger *merger, const struct finding *cause)
{
#define CLIENT_DIFF "the annotation " ARGO_COMPARE_OPTIONS ": ServerSideDiff=false"
	struct application *app = merger->app;
	struct buf options = { 0 };

	if (app->spec.setup.diffs_on_server == ANSWER_YES) {
		VEC_PUSH(&merger->list, (struct setting){ SETTING_TO_MEND,
							  .text = TURNED_OFF CLIENT_DIFF, cause });
		return;
	}
	VEC_PUSH(&merger->list, (struct setting){ SETTING_ADDED, .text = CLIENT_DIFF, cause });
	buf_add(&options,
		yaml_string(yaml_get(yaml_dig(app->body, ANNOTATIONS), ARGO_COMPARE_OPTIONS)));
	options_merge(&options, "ServerSideDiff=false");
	edit(app, (struct edit){ *app->body_path ? EDIT_TEXT : EDIT_OPTION, ANNOTATIONS,
				 ARGO_COMPARE_OPTIONS, arena_take(merger->arena, &options) });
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
	VEC_PUSH(&merger->list,
		 (struct setting){ is_off ? SETTING_TO_MEND : SETTING_ADDED,
				   .text = arena_printf(merger->arena, "%s%strue, %s",
							is_off ? TURNED_OFF : "", start, reason) });
	if (!is_off)
		edit(merger->app,
		     (struct edit){ EDIT_APPEND, "spec.syncPolicy", "syncOptions",
				    arena_printf(merger->arena, "\"%strue\"", start) });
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
			 (struct setting){ SETTING_LEFT_ALONE, .text = why, finding });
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

settings application_merge(struct application *app, const struct plan *plan)
{
	struct merger merger = { app, .arena = &app->file.plan.arena };
	const struct finding *needs_client_diff = first_needing_client_diff(plan);
	bool ignores = false, respects = app->spec.setup.respects_ignored;

	EACH_IN(step, &plan->steps)
		if (app->spec.setup.ignored.len && step_is_tracked(step))
			judge_whole_data(&merger, step);
	VEC_EACH(finding, &plan->findings) {
		ignores |= ignore_for(&merger, finding);
		say_what_is_left(&merger, finding);
	}
	if (ignores)
		respects = turn_on(&merger, "RespectIgnoreDifferences",
				   "so that a sync leaves the ignored fields alone");
	if (respects)
		ignored_keys_write(app, plan, &merger.list);
	if (plan->options.config->prune_last == PRUNE_LAST_APPLICATION)
		turn_on(&merger, "PruneLast", "as the config's \"pruneLast: application\" says");
	if (needs_client_diff && setup_diffs_on_server(&app->spec.setup, plan->options.config))
		diff_on_client(&merger, needs_client_diff);
	table_free(&merger.judged);
	return merger.list;
}
