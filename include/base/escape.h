/*
 * Writes users' text so that it stays text wherever it goes.
 */
#ifndef HOOK2WAVE_BASE_ESCAPE_H
#define HOOK2WAVE_BASE_ESCAPE_H

#include "base/buf.h"

/* In double quotes, with only the escapes that JSON and YAML share. */
void escape_quoted(struct buf *out, struct str text);

/* On one line, with control and direction characters spelled out. */
void escape_terminal(struct buf *out, struct str text);

/* As one word of a shell command, on one line. */
void escape_shell(struct buf *out, struct str text);

/* As one more step of a JSON pointer, on one line. */
void escape_pointer_key(struct buf *out, struct str key);

/* As literal Markdown text, safe in a table cell. */
void escape_markdown(struct buf *out, struct str text);

/* For the inside of a quoted Mermaid label. */
void escape_mermaid(struct buf *out, struct str text);

#endif
