/*
 * --stream: each document is a release of its own. The summaries of the first few
 * thousand resources are also planned together, only to tell what that left out.
 */
#include "base/limits.h"
#include "cli/invocation.h"
#include "output/writer.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"

#include <unistd.h>

struct stream {
	struct invocation *run;
	struct writer writer;
	bool has_output;
	enum status status;
};

static bool pass_on(struct stream *stream, const struct chunk *chunk, struct yaml_doc *doc,
		    struct failure *failure)
{
	struct invocation *run = stream->run;
	struct plan *rehearsal = &run->release.plan;
	struct release release;
	struct manifest manifest;

	stream->writer.joins_inputs = run->joins_inputs;
	release_init(&release, run->planning);
	release.plan.options.is_rehearsal = false;

	bool ok = release_add_chunk(&release, chunk, failure) &&
		  release_read_document(&release, release.documents.items, doc, failure);

	rehearsal->streamed.resources += release.plan.steps.len;
	VEC_EACH(step, &release.plan.steps)
		rehearsal->streamed.has_hooks |= step_was_helm_hook(*step);
	pipeline_run(&release.plan, PLACING | ONE_DOCUMENT);
	stream->has_output |= plan_has_output(&release.plan);
	ok = ok && rewrite_release(&release, failure);
	if (ok)
		stream->status = invocation_judge(run, &release.plan);
	ok = ok && stream->status == STATUS_DONE &&
	     writer_write(&stream->writer, &release, failure);
	release_free(&release);
	return ok && (rehearsal->streamed.resources > LIMIT_REHEARSED ||
		      release_summarise(&run->release, doc, &manifest, failure));
}

static bool parse_and_pass_on(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct stream *stream = context;
	struct yaml_doc doc;

	if (manifest_is_helm_progress(chunk->body))
		return true;

	bool ok = yaml_parse(&stream->run->release.parser, &doc, chunk->body, chunk->at, failure) &&
		  pass_on(stream, chunk, &doc, failure);

	yaml_free(&doc);
	return ok;
}

static enum status finish(struct invocation *run)
{
	struct plan *rehearsal = &run->release.plan;

	/* Part of a release would show faults that the whole does not have. */
	if (rehearsal->streamed.resources > LIMIT_REHEARSED)
		rehearsal->steps.len = rehearsal->input_count = 0;
	pipeline_run(rehearsal, PLACING | WHOLE_RELEASE);
	return invocation_judge(run, rehearsal);
}

enum status run_stream(struct invocation *run)
{
	struct stream stream = { .run = run,
				 .writer = { .fd = STDOUT_FILENO, .name = "<stdout>" } };

	if (!invocation_prepare(run))
		return STATUS_FAILED;
	if (run->planning.engine->orders_everything) {
		failure_set(
			&run->failure, NOWHERE,
			"--stream does not go with the %s engine, which needs the whole release",
			run->planning.engine->name);
		return STATUS_FAILED;
	}
	if (invocation_read_inputs(run, parse_and_pass_on, &stream) &&
	    (stream.has_output || invocation_accepts_empty(run)))
		stream.status = finish(run);
	else if (stream.status == STATUS_DONE)
		stream.status = STATUS_FAILED;
	writer_free(&stream.writer);
	return stream.status;
}
