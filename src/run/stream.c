/*
 * --stream: each document is a release of its own. The summaries of the first few
 * thousand resources are also planned together, only to tell what that left out.
 */
#include "base/limits.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"
#include "render/render.h"
#include "run/steps.h"

struct stream {
	struct run *rehearsal;
	run_handler handle;
	void *context;
	bool has_output;
};

static bool pass_on(struct stream *stream, const struct chunk *chunk, struct yaml_doc *doc,
		    struct failure *failure)
{
	struct release *whole = &stream->rehearsal->release;
	struct run run = { .settings = stream->rehearsal->settings,
			   .is_strict = stream->rehearsal->is_strict };
	struct release *release = &run.release;
	struct manifest manifest;

	release_init(release, whole->plan.options);
	release->plan.options.is_rehearsal = false;
	release->joins_inputs = whole->joins_inputs;

	bool ok = release_add_chunk(release, chunk, failure) &&
		  release_read_document(release, release->documents.items, doc, failure);

	whole->plan.streamed.resources += release->plan.steps.len;
	EACH_IN(step, &release->plan.steps)
		whole->plan.streamed.has_hooks |= step_was_helm_hook(step);
	pipeline_run(&release->plan, PLACING | ONE_DOCUMENT);
	stream->has_output |= plan_has_output(&release->plan);
	run_decide(&run, true);
	ok = ok && rewrite_release(release, failure) &&
	     stream->handle(stream->context, &run, failure);
	release_free(release);
	return ok && (whole->plan.streamed.resources > LIMIT_REHEARSED ||
		      release_summarise(whole, doc, &manifest, failure));
}

static bool parse_and_pass_on(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct stream *stream = context;
	struct yaml_doc doc;

	if (manifest_is_helm_progress(chunk->body))
		return true;

	bool ok = yaml_parse(&stream->rehearsal->release.parser, &doc, chunk->body, chunk->at,
			     failure) &&
		  pass_on(stream, chunk, &doc, failure);

	yaml_free(&doc);
	return ok;
}

bool run_stream(struct run *run, const struct run_settings *settings, request_list requests,
		run_handler handle, void *context, struct failure *failure)
{
	struct stream stream = { run, handle, .context = context };
	struct plan *rehearsal = &run->release.plan;

	if (!run_prepare(run, settings, requests, failure))
		return false;
	if (rehearsal->options.engine->orders_everything)
		return FAIL(
			failure, NOWHERE,
			"--stream does not go with the %s engine, which needs the whole release",
			rehearsal->options.engine->name);
	run->release.joins_inputs = requests.items->files.len > 1;
	if (!render_read(requests.items, (struct variant){ 0 }, parse_and_pass_on, &stream,
			 failure))
		return false;
	/* Part of a release would show faults that the whole does not have. */
	if (rehearsal->streamed.resources > LIMIT_REHEARSED)
		rehearsal->steps.len = rehearsal->input_count = 0;
	pipeline_run(rehearsal, PLACING | WHOLE_RELEASE);
	run_add_notices(run);
	run_decide(run, stream.has_output);
	return true;
}
