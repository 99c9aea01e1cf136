/*
 * The stages of a rewrite in one process, from text to text, for the fuzzers.
 */
#ifndef HOOK2WAVE_TESTS_FUZZ_PIPELINE_H
#define HOOK2WAVE_TESTS_FUZZ_PIPELINE_H

#include "engines/engines.h"
#include "release/release.h"

#include <stdio.h>

/* Unlike assert(), no build flag turns this off. */
#define REQUIRE(condition)                                                                         \
	((condition) ? (void)0                                                                     \
		     : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Zeroed, it can be freed. It must not move. */
struct rewriting {
	struct matcher matcher;
	struct release release;
};

/* The built-in rules and `text`, which must be valid. */
void load_config(struct config *config, const char *text);

/* Takes the next part off an input that holds several files, with a form feed between them. */
struct str next_file(struct str *input);

void set_standard_input(struct str text);

/* Each is false if the input is refused, and requires that the refusal says why. */
bool read_text(struct release *release, struct str input);
bool rewriting_run(struct rewriting *rewriting, const struct config *config,
		   const struct engine *engine, struct str input);
void rewriting_free(struct rewriting *rewriting);

/* Appends to `out`. */
void write_text(struct release *release, struct buf *out);

typedef void (*release_inspector)(const struct release *release);

/* Appends to `out`. False if the input is refused. `inspect`, unless NULL, sees what was read. */
bool rewrite_text(const struct config *config, const struct engine *engine, struct str input,
		  struct buf *out, release_inspector inspect);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
