/* `audit --base`: the same command line once more, for another revision of one checkout. */
#include "audit/review.h"
#include "app/root.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "render/git_revision.h"
#include "report/results.h"

#include <unistd.h>

/* It owns all but `call`. */
struct sides {
	struct invocation *call;
	struct audit base, head; /* each has its top as `surveyed` */
	struct fleet fleet;
	struct layers layers;
	struct workspace workspace;
	text_list values;
};

static const char *work_tree_of(const char *path, struct arena *arena)
{
	const char *real = file_real_path(arena, path);
	const char *top = real ? repository_around(arena, real) : NULL;

	return top && file_exists(file_path_from(arena, top, ".git")) ? top : NULL;
}

/* That of the current folder, if the audit reads it. Else that of the first path or checkout. */
static bool find_top(struct sides *sides, struct texts paths)
{
	struct invocation *call = sides->call;
	const char *here = work_tree_of(".", &call->arena), **top = &sides->head.surveyed;
	text_list places = { 0 };

	VEC_EACH(path, &paths)
		VEC_PUSH(&places, *path);
	VEC_EACH(checkout, &call->workspace.checkouts)
		VEC_PUSH(&places, checkout->root);
	VEC_EACH(place, &places) {
		const char *own = work_tree_of(*place, &call->arena);

		if (!*top || (own && same_text(own, here)))
			*top = own;
	}
	free(places.items);
	return *top || FAIL(&call->failure, NOWHERE,
			    "--base needs a Git checkout, and no path or --repo is in one");
}

/* Where the base revision has that path. One outside the checkout is the same for both. */
static const char *at_base(const struct sides *sides, const char *path)
{
	struct arena *arena = &sides->call->arena;
	const char *real = path && !same_text(path, "-") ? file_real_path(arena, path) : NULL;

	if (!file_is_within(real, sides->head.surveyed))
		return path;
	return arena_printf(arena, "%s%s", sides->base.surveyed,
			    real + strlen(sides->head.surveyed));
}

static const char *if_there(const char *path)
{
	return path && file_exists(path) ? path : NULL;
}

static bool load_base_config(struct sides *sides)
{
	struct invocation *call = sides->call;
	const char *own = call->layers.path, *lower = call->layers.base_path;
	struct layers *layers = &sides->layers;

	layers->base_path = if_there(at_base(sides, lower));
	layers->path =
		if_there(own ? at_base(sides, own)
			     : file_path_from(&call->arena, at_base(sides, "."), CONFIG_FILE_NAME));
	/* A config from elsewhere may be a pipe, which has been read. */
	if (layers->path == own && layers->base_path == lower)
		layers = &call->layers;
	sides->base.settings.layers = layers;
	sides->fleet.installation.config = &layers->all;
	return layers == &call->layers || layers_load(layers, NULL, &call->failure);
}

static bool open_base(struct sides *sides, struct texts paths)
{
	struct invocation *call = sides->call;
	VEC(struct checkout) checkouts = { 0 };

	sides->base = sides->head;
	if (!find_top(sides, paths) ||
	    !git_revision_export(&call->workspace, sides->head.surveyed,
				 call->options.given[OPTION_BASE], &call->arena,
				 &sides->base.surveyed, &call->failure))
		return false;
	VEC_EACH(checkout, &call->workspace.checkouts)
		VEC_PUSH(&checkouts,
			 (struct checkout){ checkout->repository, at_base(sides, checkout->root) });
	sides->workspace = call->workspace;
	ARENA_TAKE_VEC(&call->arena, &sides->workspace.checkouts, &checkouts);
	VEC_EACH(file, &call->options.values)
		if (if_there(at_base(sides, *file)))
			VEC_PUSH(&sides->values, at_base(sides, *file));
	sides->base.fleet = &sides->fleet;
	sides->base.workspace = &sides->workspace;
	sides->base.values = &sides->values;
	return load_base_config(sides);
}

static bool take_for_both(void *context, const struct found *found, struct failure *failure)
{
	struct sides *sides = context;
	struct finder finders[] = { fleet_finder(sides->head.fleet, NO_PARENT),
				    fleet_finder(sides->base.fleet, NO_PARENT) };

	ARRAY_EACH(finder, finders)
		if (!finder->take(finder->context, found, failure))
			return false;
	return true;
}

static bool add_inputs(struct sides *sides, struct texts paths)
{
	struct invocation *call = sides->call;

	VEC_EACH(path, &paths) {
		const char *old = at_base(sides, *path);
		/* What is outside the checkout is read once, since it may be a pipe. */
		bool ok = old == *path && !root_type_of(old, &call->arena)
				  ? find_in_path(&(struct finder){ take_for_both, sides }, old,
						 &call->arena, &call->failure)
				  : fleet_add_input(&call->fleet, *path, &call->failure) &&
					    (!if_there(old) ||
					     fleet_add_input(&sides->fleet, old, &call->failure));

		if (!ok)
			return false;
	}
	return true;
}

struct gate {
	bool allows_skipped;
	enum status status;
};

static void weigh(void *context, const struct result *row)
{
	struct gate *gate = context;
	bool is_unjudged = row->verdict == VERDICT_FAILED ||
			   (row->verdict == VERDICT_SKIPPED && !gate->allows_skipped);

	if (row->change && is_unjudged)
		gate->status = STATUS_FAILED;
	else if (!gate->status && (result_new_dangers(row) || result_new_findings(row)))
		gate->status = STATUS_FINDINGS;
}

enum status command_review(struct invocation *call)
{
	struct sides sides = { call, .head.settings = call->settings };
	struct review review = { &sides.base, .head = &sides.head };
	struct gate gate = { call->options.given[OPTION_ALLOW_SKIPPED], STATUS_DONE };
	struct texts paths = invocation_fleet_paths(call);
	struct page page = page_for(STDOUT_FILENO);
	bool ok = invocation_open_fleet(call, paths, &sides.head) &&
		  invocation_open_workspace(call) && open_base(&sides, paths) &&
		  add_inputs(&sides, paths) && review_run(&review, &call->failure);

	invocation_close_workspace(call);
	ok = ok &&
	     (review.app_count || review.results.rows.len || invocation_fail_for_no_app(call)) &&
	     results_visit(&review.results, weigh, &gate, &call->failure) &&
	     report_review(&page, &review, call->options.format, &call->failure);
	/* It may point into the base's fleet or config. */
	if (!ok && call->failure.at.file)
		call->failure.at.file = arena_text(&call->arena, str_of(call->failure.at.file));
	results_free(&review.results);
	results_free(&sides.base.results);
	results_free(&sides.head.results);
	fleet_free(&sides.fleet);
	layers_free(&sides.layers);
	free(sides.values.items);
	return invocation_print(call, &page, ok ? gate.status : STATUS_FAILED);
}
