#include "audit/survey.h"

#include "base/file.h"
#include "render/files_read.h"

enum { NAMES_GROUP = 1, NAMES_KIND = 2, MAY_BRING_MEMBERS = NAMES_GROUP | NAMES_KIND };

/* A template may have its group and its kind in two files. The last three lead to Argo CD's charts.
 */
static const struct {
	const char *text;
	unsigned signs;
} rows[] = {
	{ "argoproj.io/v", NAMES_GROUP },
	{ ": Application", NAMES_KIND },
	{ "\"Application", NAMES_KIND },
	{ "'Application", NAMES_KIND },
	{ "argocd-cm", MAY_BRING_MEMBERS },
	{ "argocd.argoproj.io/secret-type", MAY_BRING_MEMBERS },
	{ "argocd-apps", MAY_BRING_MEMBERS },
	{ "name: argo-cd", MAY_BRING_MEMBERS },
	{ "argoproj/argo-cd", MAY_BRING_MEMBERS },
};

static void read_signs(struct survey *survey, struct str text)
{
	ARRAY_EACH(row, rows)
		if (row->signs & ~survey->signs && str_contains(text, row->text))
			survey->signs |= row->signs;
}

static void read_files(struct survey *survey, text_list files)
{
	struct buf text = { 0 };

	VEC_EACH(path, &files) {
		text.len = 0;
		file_read_path(*path, &text);
		read_signs(survey, buf_str(&text));
		/* Nothing tells what a packed chart holds. */
		if (str_ends(str_of(*path), ".tgz"))
			survey->signs = MAY_BRING_MEMBERS;
		if (file_is_within(*path, survey->top))
			survey->digest = str_hash(
				buf_str(&text),
				str_hash(str_of(*path + strlen(survey->top)), survey->digest));
	}
}

static void add_config(const struct config *config, text_list *files)
{
	VEC_EACH(file, &config->files)
		if (file->real_path)
			VEC_PUSH(files, file->real_path);
}

bool survey_requests(struct survey *survey, request_list requests, struct failure *failure)
{
	text_list files = { 0 };

	add_config(&survey->layers->all, &files);
	VEC_EACH(request, &requests) {
		struct config own = { 0 };

		if (!files_read_by(request, &files, failure) ||
		    (request->opt_in.is_on &&
		     !layers_derive(survey->layers, request, &own, failure)))
			return false;
		add_config(&own, &files);
		read_signs(survey, request->input);
		VEC_EACH(argument, &request->argv)
			read_signs(survey, str_of(*argument));
	}
	read_files(survey, files);
	return true;
}

/* A template may stand for anything in the folder before it. */
static const char *certain_part(const char *path, struct arena *arena)
{
	struct str part = str_slice(str_of(path), 0, strcspn(path, "{*"));

	while (path[part.len] && part.len && !str_ends(part, "/"))
		part.len--;
	return arena_text(arena, part);
}

static void add_named(const struct survey *survey, const char *folder, const char *path,
		      text_list *files)
{
	const char *whole =
		arena_printf(survey->arena, "%s/%s", folder, certain_part(path, survey->arena));
	const char *real = file_real_path(survey->arena, whole);
	struct failure unused = { 0 };

	if (!file_is_within(real, survey->top))
		return;
	if (!file_is_folder(real))
		VEC_PUSH(files, real);
	else
		files_read_under(&(struct repository){ survey->top, real, .arena = survey->arena },
				 files, &unused);
}

/* `folder` is that of the source, or NULL. */
static void find_mentions(const struct survey *survey, const struct value *value,
			  const char *folder, const struct workspace *workspace, text_list *files)
{
	const char *text = value_type(value) == VALUE_TEXT ? value->text.ptr : "";
	const char *root =
		workspace_checkout(workspace, value_text(value, "repoURL"), survey->arena);

	if (root && *value_text(value, "path")) {
		folder = arena_printf(survey->arena, "%s/%s", root, value_text(value, "path"));
		add_named(survey, root, value_text(value, "path"), files);
	}
	VALUE_EACH(member, value)
		find_mentions(survey, member, folder, workspace, files);
	if (folder && str_starts(str_of(text), "../"))
		add_named(survey, folder, text, files);
	else if (is_any_of(*text, "$/") && strchr(text, '/') && strchr(text, '/')[1])
		VEC_EACH(checkout, &workspace->checkouts)
			add_named(survey, checkout->root, strchr(text, '/'), files);
}

void survey_mentions(struct survey *survey, const struct value *spec,
		     const struct workspace *workspace)
{
	text_list files = { 0 };

	find_mentions(survey, spec, NULL, workspace, &files);
	read_files(survey, files);
}

/* A chart's remote dependencies are not read, but an app of apps deploys to where Argo CD is. */
bool survey_may_bring_members(const struct survey *survey, const char *namespace)
{
	return survey->signs == MAY_BRING_MEMBERS || strstr(namespace, "argo") ||
	       strstr(namespace, "gitops");
}
