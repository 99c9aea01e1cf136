/*
 * Puts steps and findings into words. The text is raw: each format escapes it.
 * Every function that takes a buffer appends to it.
 */
#ifndef HOOK2WAVE_WORDING_FORMAT_H
#define HOOK2WAVE_WORDING_FORMAT_H

#include "plan/plan.h"

extern const char *const severity_names[], *const consequence_names[], *const occasion_names[];

/* For JSON. Text says what Argo CD takes a resource for: "hook", "tracked" or "dropped". */
const char *role_name(enum role role);
const char *format_outcome(const struct step *step);

const char *phase_name(enum phase phase);

/* "file:line", or the option that it stands for. */
void format_rule(struct buf *out, const struct rule *rule);

/* "wave 3", or "PreSync, wave 3" outside the Sync phase. */
void format_sync_position(struct buf *out, struct sync_position at);

/* What it was under Helm, such as "pre-install+upgrade, weight -5"; nothing if ordinary. */
void format_origin(struct buf *out, const struct step *step);

/* The finding's one sentence, without its resource. */
void format_finding(struct buf *out, const struct finding *finding);

/* The same, after its resource. */
void format_message(struct buf *out, const struct finding *finding);

/* Any may be NULL. */
struct identity {
	const char *group, *kind, *name, *namespace, *template;
};

struct identity identity_of(const struct step *step, const char *name);

/* Of its resource, also once its plan is gone. */
struct identity finding_identity(const struct finding *finding);

/* All that a report shows of a finding. */
struct finding_words {
	const char *message;
	const char *help;   /* one sentence, which ends in a colon if a remedy follows */
	const char *remedy; /* lines to paste, or "" */
	struct identity identity;
};

/* The texts are in `arena`, or borrowed from the finding. */
struct finding_words finding_words(const struct finding *finding, struct arena *arena);

/* The message, the help and the remedy, on lines of their own. */
void format_advice(struct buf *out, const struct finding *finding);

/* Each line that is not empty, after `indent`. */
void format_indented(struct buf *out, const char *indent, const char *lines);

/* "1 warning", "2 warnings". */
void format_count(struct buf *out, size_t count, const char *noun);

#endif
