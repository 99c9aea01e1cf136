#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "pipeline.h"

#include "base/file.h"
#include "output/writer.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"

#include <sys/mman.h>
#include <unistd.h>

static int memory_file(struct str content)
{
	int fd = memfd_create("fuzz", 0);

	REQUIRE(fd >= 0 && file_write(fd, content) && !lseek(fd, 0, SEEK_SET));
	return fd;
}

void set_standard_input(struct str text)
{
	int fd = memory_file(text);

	REQUIRE(dup2(fd, STDIN_FILENO) == STDIN_FILENO && !close(fd));
}

void load_config(struct config *config, const char *text)
{
	struct failure failure = { 0 };

	REQUIRE(config_load_defaults(config, &failure) &&
		config_load_text(config, str_of(text), "config", &failure));
}

struct str next_file(struct str *input)
{
	struct str file = str_of("");

	str_split(input, '\f', &file);
	return file;
}

bool read_text(struct release *release, struct str input)
{
	struct splitter splitter = { .source = { .name = "input", .fd = memory_file(input) } };
	struct failure failure = { 0 };
	bool ok = splitter_read_all(&splitter, release_add_chunk, release, &failure) &&
		  release_read(release, &failure);

	REQUIRE(ok || failure.message.len);
	close(splitter.source.fd);
	splitter_free(&splitter);
	buf_free(&failure.message);
	return ok;
}

bool rewriting_run(struct rewriting *rewriting, const struct config *config,
		   const struct engine *engine, struct str input)
{
	struct release *release = &rewriting->release;
	struct failure failure = { 0 };
	bool asks_for_gates =
		config->operation == OPERATION_AUTO || config->operation == OPERATION_DETECT;
	bool has_gates = !engine->instead_of_detect && engine->reach != REACH_NOTHING;

	matcher_init(&rewriting->matcher, config, "demo");
	release_init(release,
		     (struct plan_options){ config, &rewriting->matcher, engine,
					    asks_for_gates && !has_gates ? OPERATION_ANY
									 : config->operation,
					    "demo", .release = "shop" });
	if (!read_text(release, input))
		return false;
	pipeline_run(&release->plan, ALL_PASSES);

	bool ok = rewrite_release(release, &failure);

	REQUIRE(ok || failure.message.len);
	buf_free(&failure.message);
	return ok && !findings_count(&release->plan.findings, SEVERITY_ERROR);
}

void rewriting_free(struct rewriting *rewriting)
{
	release_free(&rewriting->release);
	matcher_free(&rewriting->matcher);
}

void write_text(struct release *release, struct buf *out)
{
	struct writer writer = { .fd = memory_file(str_of("")), .name = "output" };
	struct failure failure = { 0 };

	REQUIRE(writer_write(&writer, release, &failure));
	REQUIRE(!lseek(writer.fd, 0, SEEK_SET) && file_read_all(writer.fd, SIZE_MAX, out));
	close(writer.fd);
	writer_free(&writer);
}

bool rewrite_text(const struct config *config, const struct engine *engine, struct str input,
		  struct buf *out, release_inspector inspect)
{
	struct rewriting rewriting;
	bool ok = rewriting_run(&rewriting, config, engine, input);

	if (ok && inspect)
		inspect(&rewriting.release);
	if (ok)
		write_text(&rewriting.release, out);
	rewriting_free(&rewriting);
	return ok;
}
