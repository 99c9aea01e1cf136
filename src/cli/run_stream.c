/*
 * --stream: each document is a release of its own. The summaries of the first few
 * thousand resources are also planned together, only to tell what that left out.
 */
#include "cli/invocation.h"
#include "release/rewrite.h"
#include "output/writer.h"
#include "engines/engine.h"
#include "plan/step.h"
#include "report/format.h"

#include <unistd.h>

enum { MOST_REMEMBERED = 2000 };

struct stream {
	struct invocation *run;
	struct writer writer;
	size_t resources, warnings;
	bool has_hooks;
	enum status status;
};

static enum status log_and_judge(struct invocation *run, struct stream *stream, struct plan *plan)
{
	plan_sort_findings(plan);
	log_findings(&run->log, plan);
	stream->warnings += plan_count_findings(plan, SEVERITY_WARNING);
	return invocation_judge(run, stream->warnings, plan_count_findings(plan, SEVERITY_ERROR));
}

static bool pass_on(struct stream *stream, const struct chunk *chunk, struct yaml_doc *doc,
		    struct failure *failure)
{
	struct invocation *run = stream->run;
	struct release release;
	struct manifest manifest;

	release_init(&release, run->planning, &run->matcher);

	bool ok = release_add_chunk(&release, chunk, failure) &&
		  release_read_document(&release, release.documents.items, doc, failure);

	stream->resources += release.plan.steps.len;
	VEC_EACH(step, &release.plan.steps)
		stream->has_hooks |= step_was_helm_hook(*step);
	plan_finish(&release.plan);
	ok = ok && rewrite_release(&release, failure);
	if (ok)
		stream->status = log_and_judge(run, stream, &release.plan);
	ok = ok && stream->status == STATUS_DONE &&
	     writer_write(&stream->writer, &release, failure);
	release_free(&release);
	return ok && (stream->resources > MOST_REMEMBERED ||
		      release_summarise(&run->release, doc, &manifest, failure));
}

static bool parse_and_pass_on(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct stream *stream = context;
	struct yaml_doc doc;
	bool ok = yaml_parse(&stream->run->release.parser, &doc, chunk->body, chunk->at, failure) &&
		  pass_on(stream, chunk, &doc, failure);

	yaml_free(&doc);
	return ok;
}

static void report_missed_corrections(struct plan *plan)
{
	struct buf text = { 0 };

	/* What each resource showed alone has been said already. */
	plan->findings.len = 0;
	plan_correct_release(plan);
	VEC_EACH(finding, &plan->findings) {
		if (!finding->is_corrected ||
		    plan->options.engine->demoted & FINDING_BIT(finding->id))
			continue;
		text.len = 0;
		format_finding(&text, finding);
		*finding =
			(struct finding){ finding->id,
					  SEVERITY_WARNING,
					  .step = finding->step,
					  .at = finding->at,
					  .is_missed_by_stream = true,
					  .detail = arena_text(&plan->arena, buf_str(&text)),
					  .text = "--stream left out a correction, so the sync may "
						  "fail (with the whole release, {detail})" };
	}
	buf_free(&text);
}

static enum status finish(struct invocation *run, struct stream *stream)
{
	struct plan *plan = &run->release.plan;

	if (stream->resources <= MOST_REMEMBERED) {
		report_missed_corrections(plan);
	} else {
		plan->findings.len = 0;
		if (stream->has_hooks)
			plan_report(plan,
				    (struct finding){
					    FINDING_STREAM_UNCHECKED, SEVERITY_WARNING,
					    .wave = MOST_REMEMBERED,
					    .text = "past {wave} resources, --stream cannot tell "
						    "if a whole-release correction was needed" });
	}
	invocation_report_leftovers(run, plan, stream->resources);
	return log_and_judge(run, stream, plan);
}

enum status run_stream(struct invocation *run)
{
	struct stream stream = { .run = run,
				 .writer = { .fd = STDOUT_FILENO,
					     .name = "<stdout>",
					     .joins_inputs = run->options.files.len > 1 } };

	if (!invocation_prepare(run))
		return STATUS_FAILED;
	if (run->planning.engine->orders_everything) {
		failure_set(
			&run->failure, NOWHERE,
			"--stream does not go with the %s engine, which needs the whole release",
			run->planning.engine->name);
		return STATUS_FAILED;
	}
	if (invocation_read_inputs(run, parse_and_pass_on, &stream))
		stream.status = finish(run, &stream);
	else if (stream.status == STATUS_DONE)
		stream.status = STATUS_FAILED;
	writer_free(&stream.writer);
	return stream.status;
}
