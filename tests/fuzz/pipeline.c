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

static bool read_all(struct release *release, struct str input, struct failure *failure)
{
	struct splitter splitter = { .source = { .name = "input", .fd = memory_file(input) } };
	bool ok = splitter_read_all(&splitter, release_add_chunk, release, failure) &&
		  release_read(release, failure);

	close(splitter.source.fd);
	splitter_free(&splitter);
	return ok;
}

bool rewrite_text(const struct config *config, const struct engine *engine, struct str input,
		  struct buf *out, release_inspector inspect)
{
	struct writer writer = { .fd = memory_file(str_of("")), .name = "output" };
	struct failure failure = { 0 };
	struct matcher matcher;
	struct release release;

	matcher_init(&matcher, config, "demo");
	release_init(&release, (struct plan_options){ config, &matcher, engine, config->operation,
						      "demo", .release = "shop" });

	bool ok = read_all(&release, input, &failure);

	if (ok) {
		pipeline_run(&release.plan, ALL_PASSES);
		ok = rewrite_release(&release, &failure);
	}
	REQUIRE(ok || failure.message.len);
	ok = ok && !findings_count(&release.plan.findings, SEVERITY_ERROR);
	if (ok) {
		if (inspect)
			inspect(&release);
		REQUIRE(writer_write(&writer, &release, &failure));
		REQUIRE(!lseek(writer.fd, 0, SEEK_SET) && file_read_all(writer.fd, SIZE_MAX, out));
	}
	close(writer.fd);
	writer_free(&writer);
	release_free(&release);
	matcher_free(&matcher);
	buf_free(&failure.message);
	return ok;
}
