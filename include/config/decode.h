/*
 * Strict decoding of a parsed config: every key and value is known, or it fails.
 * config/schema.json describes the same format, and a test keeps the two in step.
 */
#ifndef HOOK2WAVE_CONFIG_DECODE_H
#define HOOK2WAVE_CONFIG_DECODE_H

#include "config/config.h"
#include "yaml/doc.h"

enum value_type {
	VALUE_CHOICE,
	VALUE_ANSWER,
	VALUE_WAVE,
	VALUE_ANNOTATIONS,
	VALUE_LABELS,
	VALUE_MATCH,
	VALUE_TEXTS
};

/* By enum rule_key. */
extern const struct rule_key_type {
	const char *name;
	enum value_type type;
	const char *const *choices;
} rule_keys[];

/* Adds to `config`, copying what it needs out of the document. */
bool config_decode(struct config *config, struct yaml root, struct failure *failure);

/* Checks an annotation that a rule would write. */
bool config_check_annotation(struct pair annotation, struct position at, struct failure *failure);

#endif
