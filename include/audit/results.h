/*
 * What was found in each of many apps or releases. The rows stay in memory, and their findings wait
 * in a file without a name.
 */
#ifndef HOOK2WAVE_AUDIT_RESULTS_H
#define HOOK2WAVE_AUDIT_RESULTS_H

#include "diff/diff.h"
#include "release/spool.h"

/* The first four are those of `enum consequence`. */
enum verdict {
	VERDICT_FINE,
	VERDICT_DRIFTS,
	VERDICT_HARMFUL,
	VERDICT_BROKEN,
	VERDICT_SKIPPED,
	VERDICT_FAILED,
	VERDICT_COUNT
};

const char *verdict_name(enum verdict verdict);

/* The steps that mend an app, in the order in which they are taken. */
enum advice {
	ADVICE_PATCHES = 1,
	ADVICE_REWRITE = 2,
	ADVICE_COMMIT = 4,
	ADVICE_APPLICATION = 8,
	ADVICE_BY_HAND = 16,
};

enum { ADVICE_COUNT = 5 };

/* By the number of its bit. */
extern const struct advice_text {
	const char *word, *meaning;
} advice_texts[ADVICE_COUNT];

/* See audit/between.h. An object and the Application that lacks finalizers have keys of their own.
 */
struct claim {
	enum { CLAIMS_OBJECT, APPLIES_CHILD, LACKS_FINALIZERS } type;
	bool is_old; /* the app had it at the base revision too */
	uint64_t key;
	uint64_t place;	  /* of an object: see claim_place() */
	const char *what; /* "Kind/name", or the finalizers */
};

typedef VEC(struct claim) claim_list;

/* Under --base. An app that has not changed has a row only for what it has to do with another. */
enum app_change { NOT_CHANGED, APP_ADDED, APP_CHANGED, APP_REMOVED };

/* It borrows all that it points to. */
struct result {
	const char *name;
	const char *error;	      /* why it was not judged, or NULL */
	const char *subject, *clause; /* the cause in the table, of which either may be "" */
	const char *steps;	      /* the words of `advice`, joined by "+" */
	const char *first_file, *refusal;
	const char *parent; /* the app, set or root that brought it, or NULL */
	struct position at; /* of the Application */
	enum verdict verdict;
	enum occasion when; /* of the cause, or 0 */
	unsigned advice;
	bool assumes_defaults; /* of Argo CD 3, since none of its settings are known */
	size_t resources, changed;
	size_t counts[SEVERITY_ERROR + 1]; /* without the corrections that were made */
	finding_set serious;
	finding_list findings, by_hand; /* as it is today; and what the advice leaves */
	claim_list claims;
	size_t member; /* of the fleet */
	/* The rest but for the last two is for --base. */
	uint64_t reads, places[2]; /* see audit/survey.h; and of its cluster and its namespace */
	enum app_change change;
	sync_changes changes;
	uint64_t offset, size; /* in the spool */
};

/* The subject is in `arena`. */
struct result result_of_plan(const char *name, const struct plan *plan, struct arena *arena);
struct result result_of_error(const char *name, enum verdict verdict, const char *error);

/* The words of its steps, joined by "+", in `arena`. */
const char *advice_words(unsigned advice, struct arena *arena);

/* One that no plan has, and that is mended by hand. The texts are borrowed. */
struct outside_finding {
	enum finding_id id;
	const char *subject, *text;
	bool is_old;
};

/* It stands at the Application. The result's lists are copied into `arena`. */
void result_add_finding(struct result *result, struct outside_finding given, struct arena *arena);

/* Appends it as bytes that point to nothing, for results_add() in this process or its parent. */
void result_pack(struct result result, struct buf *out);

typedef VEC(struct result) result_list;

/* Zero it, and free it whatever happens. */
struct results {
	result_list rows; /* without their findings */
	struct arena arena;
	struct spool spool;
};

bool results_add(struct results *results, struct str packed, struct failure *failure);

bool results_keep(struct results *results, struct result result, struct failure *failure);

/* Hands on each row in turn with its findings, which last for that call. */
bool results_visit(const struct results *results,
		   void (*visit)(void *context, const struct result *result), void *context,
		   struct failure *failure);

/* The same, and keeps each row as `amend` leaves it, worst first. `arena` lasts for that row. */
bool results_amend(struct results *results,
		   void (*amend)(void *context, struct result *result, struct arena *arena),
		   void *context, struct failure *failure);

/* Worst first: by verdict for apps, and for releases by their findings too. */
void results_sort_apps(struct results *results);
void results_sort_releases(struct results *results);

void results_free(struct results *results);

#endif
