/* The fleet that a command's paths lead to, and the one app of it that --app stands for. */
#include "app/root.h"
#include "base/file.h"
#include "cli/invocation.h"

#include <unistd.h>

enum { DEFAULT_SECONDS = 180, MOST_JOBS = 256, MOST_SECONDS = 86400 };

static bool read_count(struct invocation *call, enum option option, int64_t most, int64_t *count)
{
	const char *given = call->options.given[option];

	return !given || (str_to_int(str_of(given), count) && *count > 0 && *count <= most) ||
	       FAIL(&call->failure, NOWHERE, "%s needs a whole number from 1 to %lld",
		    option_types[option].name, (long long)most);
}

static void show_progress(size_t done, size_t all)
{
	struct buf line = { 0 };

	buf_puts(&line, "\r\033[K");
	if (done < all)
		buf_printf(&line, "%zu of %zu apps", done, all);
	file_write(STDERR_FILENO, buf_str(&line));
	buf_free(&line);
}

bool invocation_open_fleet(struct invocation *call, struct texts paths, struct audit *audit)
{
	int64_t jobs = sysconf(_SC_NPROCESSORS_ONLN), seconds = DEFAULT_SECONDS;
	const struct options *options = &call->options;
	bool has_chart = false;

	VEC_EACH(path, &paths)
		has_chart |= root_type_of(*path, &call->arena) == ROOT_CHART;
	if (options->values.len && !has_chart)
		return FAIL(&call->failure, NOWHERE,
			    "--values is for a path that is a chart, and none of them is");
	if (!read_count(call, OPTION_JOBS, MOST_JOBS, &jobs) ||
	    !read_count(call, OPTION_TIMEOUT, MOST_SECONDS, &seconds))
		return false;
	call->fleet.installation.config = &call->layers.all;
	audit->fleet = &call->fleet;
	audit->workspace = &call->workspace;
	audit->values = &options->values;
	audit->at_once = jobs > 0 ? (size_t)jobs : 1;
	audit->seconds = (unsigned)seconds;
	if (isatty(STDERR_FILENO) && !options->given[OPTION_QUIET])
		audit->show_progress = show_progress;
	return true;
}

struct texts invocation_fleet_paths(struct invocation *call)
{
	text_list *paths = &call->options.files;

	if (!paths->len)
		VEC_PUSH(paths, "-");
	return (struct texts){ paths->items, paths->len };
}

bool invocation_fail_for_no_app(struct invocation *call)
{
	return FAIL(&call->failure, NOWHERE,
		    "the input leads to no Application of argoproj.io. If a chart renders them, "
		    "name that chart's own folder; for an app's render, use "
		    "\"hook2wave check --as-is\"");
}

bool invocation_open_workspace(struct invocation *call)
{
	return call->workspace.temp.path ||
	       workspace_open(&call->workspace, &call->options.repositories, &call->arena,
			      &call->failure);
}

void invocation_close_workspace(struct invocation *call)
{
	if (call->workspace.temp.path)
		temp_folder_close(&call->workspace.temp);
	call->workspace.temp.path = NULL;
}

bool invocation_run_audit(struct invocation *call, struct audit *audit)
{
	bool ok = invocation_open_workspace(call) && audit_run(audit, &call->failure);

	invocation_close_workspace(call);
	return ok;
}

static bool is_named(const struct fleet *fleet, const struct member *member, const char *name)
{
	struct failure unused = { 0 };
	struct app_spec spec = { 0 };
	struct arena arena = { 0 };
	struct buf text = { 0 };
	struct yaml_doc doc;

	if (fleet_parse(fleet, member, &text, &doc, &unused))
		app_spec_read(yaml_root(&doc), &arena, &spec, &unused);

	bool is = same_text(member->found.name, name) || same_text(spec.release, name);

	app_settings_free(&spec.settings);
	yaml_free(&doc);
	buf_free(&text);
	buf_free(&unused.message);
	arena_free(&arena);
	return is;
}

static bool pick_member(struct invocation *call, const struct results *errors,
			const struct member **picked)
{
	const char *name = call->options.given[OPTION_RELEASE];
	struct position at = { .file = call->options.given[OPTION_APP] };
	size_t count = 0;

	VEC_EACH(member, &call->fleet.members) {
		if (member->found.kind == FOUND_APP && !member->found.error &&
		    (!name || is_named(&call->fleet, member, name))) {
			*picked = member;
			count++;
		}
	}
	if (count > 1 && !name)
		return FAIL(&call->failure, at,
			    "this leads to %zu Applications; name one with --release NAME", count);
	if (count != 1)
		failure_set(&call->failure, at, "this leads to %s Application%s%s%s",
			    count ? "more than one" : "no", name ? " that is named \"" : "",
			    str_of(name).ptr, name ? "\", or has a release of that name" : "");
	if (!count && errors->rows.len)
		buf_printf(&call->failure.message, ". It may be in %s, but %s",
			   errors->rows.items->name, errors->rows.items->error);
	return count == 1;
}

/* The set that has generated it, or the app itself before a kustomization has changed it. */
static const char *name_in_files(const struct invocation *call, const struct member *member)
{
	const struct member *parent =
		member->parent == NO_PARENT ? NULL : &call->fleet.members.items[member->parent];

	if (parent && parent->found.kind == FOUND_APP)
		return NULL;
	return parent && parent->found.kind == FOUND_SET ? parent->found.name : member->found.name;
}

static bool search_fleet(struct invocation *call, struct audit *audit)
{
	const struct member *member = NULL;
	struct buf json = { 0 };

	audit->only_finds = true;

	bool ok = invocation_run_audit(call, audit) &&
		  pick_member(call, &audit->results, &member) &&
		  spool_read(&call->fleet.spool, member->offset, member->found.json.len, &json,
			     &call->failure) &&
		  application_adopt(&call->application, buf_str(&json), member->found.at,
				    name_in_files(call, member), &call->failure);

	if (ok && call->options.command == COMMAND_APPLICATION && !call->application.is_in_files &&
	    call->options.given[OPTION_OUTPUT_FILE])
		ok = FAIL(&call->failure, member->found.at,
			  "%s renders this Application, so no file can be edited; leave out "
			  "--output-file, and make the additions in its template",
			  fleet_parent_name(&call->fleet, member));
	results_free(&audit->results);
	buf_free(&json);
	return ok;
}

bool invocation_find_app(struct invocation *call)
{
	const char *const *path = &call->options.given[OPTION_APP];
	struct application *app = &call->application;
	struct finder finder = fleet_finder(&call->fleet, NO_PARENT);
	struct audit audit = { .settings = call->settings };
	bool is_root = root_type_of(*path, &call->arena);
	bool ok = invocation_open_fleet(call, (struct texts){ path, 1 }, &audit) &&
		  application_load(app, *path, &call->failure);

	/* The files are read only once, since they may be pipes. */
	if (is_root)
		ok = ok && fleet_add_input(&call->fleet, *path, &call->failure);
	else
		VEC_EACH(chunk, &app->chunks)
			ok = ok && find_in_chunk(&finder, chunk, &call->failure);
	if (!ok)
		return false;
	ok = !is_root &&
	     application_choose(app, call->options.given[OPTION_RELEASE], true, &call->failure);
	if (is_root || (ok ? application_is_set(app) : app->lacks_name)) {
		call->failure.message.len = 0;
		ok = search_fleet(call, &audit);
	}
	return ok && installation_apply(&call->fleet.installation, app->deployed, &app->arena,
					&app->spec.settings, &call->failure);
}
