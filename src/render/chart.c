#include "render/chart.h"

#include "render/arguments.h"
#include "render/dependencies.h"
#include "render/helm.h"
#include "render/partial_copy.h"
#include "render/schemas.h"

#include <unistd.h>

bool chart_has_take(const struct request *request, enum take take)
{
	if (take == TAKE_AS_UPGRADE)
		return request->facts.names_operation;
	return take == TAKE_WITH_API_VERSIONS && request->facts.api_versions.len &&
	       !arguments_api_versions(request).len;
}

/* So that whatever a template makes of `now` differs: it is another second, and another day. */
static void change_time(const struct request *request, struct child *helm)
{
	enum { FURTHEST_EAST = 14 * 60 * 60 };
	time_t east = request->rendered_at.tv_sec + FURTHEST_EAST;
	struct tm here, there;

	localtime_r(&request->rendered_at.tv_sec, &here);
	gmtime_r(&east, &there);
	variable_add(&helm->variables, "TZ",
		     here.tm_yday == there.tm_yday ? "Etc/GMT+12" : "Etc/GMT-14",
		     request->repository.arena);
	clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME,
			&(struct timespec){ .tv_sec = request->rendered_at.tv_sec + 1 }, NULL);
}

static void add_flags(const struct request *request, struct variant variant, text_list *argv)
{
	if (variant.is_upgrade || variant.take == TAKE_AS_UPGRADE)
		VEC_PUSH(argv, "--is-upgrade");
	if (variant.take == TAKE_WITH_API_VERSIONS)
		VEC_EACH(version, &request->facts.api_versions)
			VEC_PUSH(argv, arena_printf(request->repository.arena, "--api-versions=%s",
						    *version));
}

static bool run_template(struct request *request, struct variant variant, int *output,
			 struct failure *failure)
{
	bool has_rendered =
		request->renders[false][FIRST_TAKE] || request->renders[true][FIRST_TAKE];
	struct repository chart = request->repository;
	text_list argv = { 0 };
	bool has_flags = false;

	chart.folder = request_folder(request);
	/* Only the plugin runs beside files that an Application's author must not read. */
	if (request->opt_in.is_plugin && !has_rendered && !request->chart.skips_schema &&
	    !schemas_check(&chart, failure))
		return false;
	VEC_EACH(argument, &request->argv) {
		if (!has_flags && (!*argument || same_text(*argument, "--"))) {
			add_flags(request, variant, &argv);
			has_flags = true;
		}
		VEC_PUSH(&argv, *argument);
	}

	struct child helm = { argv.items, request_folder(request), request->variables,
			      .input = request->input };

	/* Argo CD reads the errors and the exit status of the wrapper as those of Helm. */
	if (request->type == REQUEST_HELM_CALL && !has_rendered)
		helm.exit_status = &request->helm_status;
	if (variant.take == TAKE_AGAIN && request->facts.names_now)
		change_time(request, &helm);

	bool ok = helm_run(helm, output, failure);

	free(argv.items);
	return ok;
}

static bool copy_and_build(const void *context, const char *root, struct failure *failure)
{
	const struct request *request = context;
	struct partial_copy copy = { &request->repository, .root = root };
	bool ok = partial_copy_chart(&copy, failure) &&
		  dependencies_build(request, partial_copy_folder(copy.repository, root), failure);

	table_free(&copy.done);
	return ok;
}

/* The apps of one chart share one copy that has its dependencies. */
static bool move_to_built_copy(struct request *request, struct failure *failure)
{
	const struct repository *repository = &request->repository;
	struct shared_folder built = { repository->folder, copy_and_build, request };
	const char *root;

	if (!workspace_share(request->workspace, built, repository->arena, &root, failure))
		return false;
	request->copy = partial_copy_folder(repository, root);
	return true;
}

static bool build_and_run(struct request *request, struct variant variant, int *output,
			  struct failure *failure)
{
	const struct workspace *workspace = request->workspace;
	bool is_built = workspace && workspace_has_shared(workspace, request->repository.folder,
							  request->repository.arena);

	if (!is_built && run_template(request, variant, output, failure))
		return true;
	if (!is_built && (request->type == REQUEST_HELM_CALL || !dependencies_are_missing(failure)))
		return false;
	return (workspace ? move_to_built_copy(request, failure)
			  : dependencies_build(request, request->repository.folder, failure)) &&
	       run_template(request, variant, output, failure);
}

static bool renders_with_api_versions(struct request *request, struct variant variant)
{
	struct failure unused = { 0 };
	int output = 0;

	variant.take = TAKE_WITH_API_VERSIONS;

	bool renders = chart_has_take(request, variant.take) &&
		       run_template(request, variant, &output, &unused);

	if (renders)
		close(output);
	buf_free(&unused.message);
	return renders;
}

static void explain_failure(struct request *request, struct variant variant,
			    struct failure *failure)
{
	const char *template = chart_facts_lookup_in(&request->facts, buf_str(&failure->message),
						     request->repository.arena);

	if (renders_with_api_versions(request, variant)) {
		buf_puts(&failure->message,
			 "\nIt renders with the API versions that its templates ask for, so give "
			 "the cluster's in KUBE_API_VERSIONS or in helm.apiVersions");
		failure->is_skip = true;
	} else if (template) {
		buf_printf(&failure->message,
			   "\n%s calls lookup, which finds nothing under Argo CD, whatever the "
			   "cluster holds",
			   template);
		request->fails_at_lookup = true;
	}
}

bool chart_render(struct request *request, struct variant variant, int *output,
		  struct failure *failure)
{
	bool ok = build_and_run(request, variant, output, failure);

	if (!request->workspace || request->has_facts)
		return ok;
	request->has_facts = true;
	clock_gettime(CLOCK_REALTIME, &request->rendered_at);

	struct failure unread = { 0 };
	bool is_read = chart_facts_read(request_folder(request), request->input, request->workspace,
					request->repository.arena, &request->facts,
					ok ? failure : &unread);

	buf_free(&unread.message);
	if (!ok)
		explain_failure(request, variant, failure);
	return ok && is_read;
}
