/*
 * Writes rewritten releases to a file descriptor as one stream.
 * Markers are written as they were read, and added only where kubectl needs one.
 */
#ifndef HOOK2WAVE_OUTPUT_WRITER_H
#define HOOK2WAVE_OUTPUT_WRITER_H

#include "release/release.h"

/* Set the first two, which are borrowed, and zero the rest. */
struct writer {
	int fd;
	const char *name;   /* for messages */
	bool joins_inputs;  /* then JSON objects in a row need markers too */
	struct buf pending; /* owned */
	char last;	    /* the last byte written, or NUL */
};

/* Writes all of `release`, and flushes it. */
bool writer_write(struct writer *writer, const struct release *release, struct failure *failure);

void writer_free(struct writer *writer);

#endif
