/*
 * The whole rewrite in one process, from text to text, for the fuzzers.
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

typedef void (*release_inspector)(const struct release *release);

/* Appends to `out`. False if the input is refused. `inspect`, unless NULL, sees what was read. */
bool rewrite_text(const struct config *config, const struct engine *engine, struct str input,
		  struct buf *out, release_inspector inspect);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
