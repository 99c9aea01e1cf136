/*
 * The state that scan.c, scan_scalar.c and skim.c share. Nothing else includes this.
 */
#ifndef HOOK2WAVE_YAML_SCANNER_H
#define HOOK2WAVE_YAML_SCANNER_H

#include "base/limits.h"
#include "yaml/scan.h"

#define SCAN_TAB_INDENTS "a tab cannot indent YAML; use spaces"

struct scanner {
	struct scan *result;
	struct str text;
	size_t at;
	size_t line;			 /* where the current line starts */
	size_t last_wrap;		 /* where the copy's last added line break is */
	size_t unicode_break;		 /* the next one that no quoted scalar has taken */
	long indents[LIMIT_NESTING + 2]; /* columns of the open block collections, after a -1 */
	size_t depth, flow_depth;
	size_t flow_start; /* of the outermost open bracket */
	size_t tokens;
	long key_column;       /* of what would be the key if a colon came; or -1 */
	size_t unfinished_key; /* the start of text that can only be a key, plus 1; or 0 */
	bool key_allowed;
	bool follows_plain; /* only white space has come since a plain scalar */
	bool is_json, skims;
};

static inline bool scanner_fail(struct scanner *scanner, size_t at, const char *problem)
{
	scanner->result->problem = problem;
	scanner->result->problem_at = at;
	return false;
}

/* Each starts on the scalar's first byte and stops just after its last. */
bool scan_plain(struct scanner *scanner);
bool scan_quoted(struct scanner *scanner);
bool scan_block(struct scanner *scanner);

/* Starts after a key's colon, and steps over its value if it can. */
void skim_schema(struct scanner *scanner);

#endif
