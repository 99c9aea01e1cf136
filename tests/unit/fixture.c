#include "fixture.h"

#include "release/rewrite.h"

static struct {
	struct config config;
	struct matcher matcher;
	struct release release;
	struct failure failure;
	struct buf output;
} now;

int fixture_free(void **state)
{
	(void)state;
	release_free(&now.release);
	matcher_free(&now.matcher);
	config_free(&now.config);
	buf_free(&now.failure.message);
	buf_free(&now.output);
	memset(&now, 0, sizeof(now));
	return 0;
}

const char *refusal_of(const char *config)
{
	fixture_free(NULL);
	assert_true(config_load_defaults(&now.config, &now.failure));
	config_load_text(&now.config, str_of(config), "config", &now.failure);
	return buf_text(&now.failure.message);
}

struct plan *given(const char *release, struct setting setting)
{
	struct splitter splitter = { .source = { .name = "input", .fd = -1, .ended = true } };

	assert_string_equal(refusal_of(setting.config), "");
	matcher_init(&now.matcher, &now.config, "demo");
	release_init(&now.release,
		     (struct plan_options){ &now.config, &now.matcher,
					    setting.engine ? setting.engine : &engine_argocd,
					    setting.operation, .namespace = "demo",
					    .release = "shop" });
	buf_puts(&splitter.text, release);
	if (!splitter_read_all(&splitter, release_add_chunk, &now.release, &now.failure) ||
	    !release_read(&now.release, &now.failure))
		fail_msg("%s", buf_text(&now.failure.message));
	splitter_free(&splitter);
	pipeline_run(&now.release.plan, PLACING);
	return &now.release.plan;
}

struct plan *planned(const char *release, struct setting setting)
{
	pipeline_run(given(release, setting), ALL_PASSES & ~PLACING);
	return &now.release.plan;
}

static bool is_named(const struct step *step, const char *name)
{
	return same_text(name, arena_printf(&now.config.arena, "%s/%s", step->resource->kind.name,
					    step_name(step)));
}

struct step *step_named(const char *name)
{
	struct step *found = NULL;

	VEC_EACH(step, &now.release.plan.steps)
		if (is_named(*step, name) &&
		    (!found || step_is_dropped(found) || !step_is_dropped(*step)))
			found = *step;
	if (!found) {
		fail_msg("there is no %s", name);
		abort();
	}
	return found;
}

int64_t wave_of(const char *name)
{
	return step_named(name)->place.at.wave;
}

bool has_option(const char *name, const char *option)
{
	return step_has_option(step_named(name), ARGO_SYNC_OPTIONS, option);
}

const char *verdict(enum finding_id id, const char *name)
{
	static const char *const words[][3] = { { "note", "warning", "error" },
						{ "corrected", "corrected with a warning", "" } };

	VEC_EACH(finding, &now.release.plan.findings)
		if (finding->id == id &&
		    (!name || (finding->step && is_named(finding->step, name))))
			return words[finding->is_corrected][finding->severity];
	return "none";
}

const char *rewritten(void)
{
	if (!rewrite_release(&now.release, &now.failure))
		return NULL;
	VEC_EACH(document, &now.release.documents) {
		struct pieces pieces = rewrite_pieces(document);

		ARRAY_EACH(piece, pieces.items)
			assert_true(document->is_dropped ||
				    spool_read(&now.release.spool, piece->offset, piece->len,
					       &now.output, &now.failure));
	}
	return buf_text(&now.output);
}
