/*
 * The findings of one run. The list owns its items, and borrows all that they point to.
 */
#ifndef HOOK2WAVE_FINDINGS_LIST_H
#define HOOK2WAVE_FINDINGS_LIST_H

#include "base/failure.h"
#include "base/mem.h"
#include "findings/types.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

struct finding {
	enum finding_id id;
	enum severity severity : 8;
	enum consequence consequence; /* APP_IS_FINE for a note */
	enum occasion when;
	bool is_corrected;
	bool is_refusal;	   /* the wrapper or the plugin stops at it */
	bool is_for_manifests;	   /* they are written by hand, so its remedy is an edit to them */
	bool is_old;		   /* the app had it at the base revision too */
	bool is_shared;		   /* a correction of many steps, which `explain` shows once */
	bool is_mended_by_rewrite; /* of Argo CD alone, and so needs no remedy but hook2wave */
	bool is_missed_by_stream;  /* a correction that --stream could not make */
	const struct step *step, *other; /* either may be NULL */
	const struct rule *rule;	 /* the cause, or NULL */
	const char *text;
	struct remedy remedy;
	struct position at;
	const struct finding_words
		*words; /* in place of all that it points to, once its plan is gone */
};

typedef VEC(struct finding) finding_list;

/* A correction that was made, and that asks nothing of the user. */
bool finding_is_settled(const struct finding *finding);

/* Whether `application` writes its remedy. */
bool finding_is_for_application(const struct finding *finding);

/* Whether its remedy is config for a rewrite; and whether one annotation would do as well. */
bool finding_needs_rewrite(const struct finding *finding);
bool finding_takes_annotation(const struct finding *finding);

/* A few words that follow its resource's name, if it has a consequence. */
const char *finding_clause(const struct finding *finding);

/* The first that is a refusal, or else the soonest of those with the worst consequence, or NULL if
 * none has any. */
const struct finding *findings_worst(const finding_list *findings);

size_t findings_count(const finding_list *findings, enum severity severity);

#endif
