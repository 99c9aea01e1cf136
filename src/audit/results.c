#include "audit/results.h"

#include "wording/folds.h"

const struct advice_text advice_texts[ADVICE_COUNT] = {
	{ "patches", "write a Kustomize Component with \"hook2wave patches\", and add it to the "
		     "kustomization" },
	{ "rewrite", "pass the render through hook2wave: with the Helm wrapper, give the "
		     "Application the parameter hook2wave[required]=true" },
	{ "commit", "have \"hook2wave --app PATH --release APP --repo DIR --output-dir FOLDER\" "
		    "rewrite the manifests, commit that folder, and point the app at it" },
	{ "application",
	  "add to the Application, or to its set, what \"hook2wave application --app "
	  "PATH --release APP --repo DIR\" shows" },
	{ "manual", "do as the help above says. Lines that start with \"rules:\" are for "
		    "hook2wave's config" },
};

const char *verdict_name(enum verdict verdict)
{
	if (verdict < VERDICT_SKIPPED)
		return consequence_names[verdict];
	return verdict == VERDICT_SKIPPED ? "skipped" : "failed";
}

struct result result_of_error(const char *name, enum verdict verdict, const char *error)
{
	return (struct result){ name, error, "", error ? "see below" : "", "", .verdict = verdict };
}

struct result result_of_plan(const char *name, const struct plan *plan, struct arena *arena)
{
	struct result result = result_of_error(name, VERDICT_FINE, NULL);
	const struct finding *worst = findings_worst(&plan->findings);

	result.first_file = plan_first_file(plan);
	result.refusal = plan->refusal;
	result.resources = plan->input_count;
	result.findings = plan->findings;
	folds_count(&plan->findings, false, result.counts);
	VEC_EACH(finding, &plan->findings)
		if (finding->severity != SEVERITY_NOTE)
			finding_set_add(&result.serious, finding->id);
	if (!worst)
		return result;

	const struct step *step = worst->step ? worst->step : worst->other;

	result.verdict = (enum verdict)worst->consequence;
	result.when = worst->when;
	result.clause = finding_clause(worst);
	if (step)
		result.subject = arena_printf(arena, "%s/%s", STEP_ARG(step));
	else
		result.subject = worst->is_refusal ? finding_ids[worst->id] : "the render";
	return result;
}

const char *advice_words(unsigned advice, struct arena *arena)
{
	struct buf words = { 0 };

	for (size_t bit = 0; bit < ADVICE_COUNT; bit++)
		if (advice >> bit & 1)
			buf_join(&words, "+", str_of(advice_texts[bit].word));
	return arena_take(arena, &words);
}

static void append(finding_list *findings, struct finding finding, struct arena *arena)
{
	struct finding *items = arena_alloc(arena, (findings->len + 1) * sizeof(*items));

	for (size_t i = 0; i < findings->len; i++)
		items[i] = findings->items[i];
	items[findings->len++] = finding;
	findings->items = items;
}

void result_add_finding(struct result *result, struct outside_finding given, struct arena *arena)
{
	enum finding_id id = given.id;
	struct effect effect = finding_effects[id];
	struct finding finding = { id,
				   SEVERITY_WARNING,
				   effect.consequence,
				   effect.when,
				   .is_old = given.is_old,
				   .text = given.text,
				   finding_remedies[id],
				   result->at };
	int order = COMPARE((enum verdict)effect.consequence, result->verdict);

	append(&result->findings, finding, arena);
	append(&result->by_hand, finding, arena);
	result->counts[finding.severity]++;
	finding_set_add(&result->serious, id);
	result->advice |= ADVICE_BY_HAND;
	result->steps = advice_words(result->advice, arena);
	if (order < 0 || (!order && effect.when <= result->when))
		return;
	result->verdict = (enum verdict)effect.consequence;
	result->when = effect.when;
	result->subject = given.subject;
	result->clause = effect.clause;
}

/* The same calls pack a result into `out`, or if that is NULL unpack one from `in`. */
struct packer {
	struct buf *out;
	const char *in;
	struct arena *arena;
};

static void pass_bytes(struct packer *packer, void *bytes, size_t size)
{
	if (packer->out) {
		buf_add(packer->out, (struct str){ bytes, size });
	} else {
		memcpy(bytes, packer->in, size);
		packer->in += size;
	}
}

/* It follows the struct that points to it, which tells whether it is NULL. */
static void pass_text(struct packer *packer, const char **text)
{
	if (*text && packer->out) {
		buf_add(packer->out, (struct str){ *text, strlen(*text) + 1 });
	} else if (*text) {
		*text = arena_text(packer->arena, str_of(packer->in));
		packer->in += strlen(*text) + 1;
	}
}

static void pass_row(struct packer *packer, struct result *result)
{
	const char **texts[] = { &result->name,	   &result->error,  &result->subject,
				 &result->clause,  &result->steps,  &result->first_file,
				 &result->refusal, &result->parent, &result->at.file };

	pass_bytes(packer, result, sizeof(*result));
	ARRAY_EACH(text, texts)
		pass_text(packer, *text);
}

static void pass_findings(struct packer *packer, finding_list *findings)
{
	findings->items =
		packer->out ? ARENA_COPY_VEC(packer->arena, findings)
			    : arena_alloc(packer->arena, findings->len * sizeof(*findings->items));
	VEC_EACH(finding, findings) {
		struct finding_words *words = arena_alloc(packer->arena, sizeof(*words));
		struct identity *id = &words->identity;
		const char **texts[] = { &finding->at.file, &words->message, &words->help,
					 &words->remedy,    &id->group,	     &id->kind,
					 &id->name,	    &id->namespace,  &id->template };

		if (packer->out)
			*words = finding_words(finding, packer->arena);
		finding->step = finding->other = NULL;
		pass_bytes(packer, finding, sizeof(*finding));
		pass_bytes(packer, words, sizeof(*words));
		ARRAY_EACH(text, texts)
			pass_text(packer, *text);
		finding->words = words;
	}
}

static void pass_claims(struct packer *packer, claim_list *claims)
{
	if (!packer->out)
		claims->items = arena_alloc(packer->arena, claims->len * sizeof(*claims->items));
	VEC_EACH(claim, claims) {
		pass_bytes(packer, claim, sizeof(*claim));
		pass_text(packer, &claim->what);
	}
}

static void pass_changes(struct packer *packer, sync_changes *changes)
{
	if (!packer->out)
		changes->items = arena_alloc(packer->arena, changes->len * sizeof(*changes->items));
	VEC_EACH(change, changes) {
		struct identity *id = &change->identity;
		const char **texts[] = { &change->danger,
					 &change->fields.named,
					 &change->fields.exact,
					 &id->group,
					 &id->kind,
					 &id->name,
					 &id->namespace,
					 &id->template };

		pass_bytes(packer, change, sizeof(*change));
		ARRAY_EACH(text, texts)
			pass_text(packer, *text);
	}
}

static void pass_result(struct packer packer, struct result *result)
{
	pass_row(&packer, result);
	pass_findings(&packer, &result->findings);
	pass_findings(&packer, &result->by_hand);
	pass_claims(&packer, &result->claims);
	pass_changes(&packer, &result->changes);
}

void result_pack(struct result result, struct buf *out)
{
	struct arena arena = { 0 };

	pass_result((struct packer){ out, .arena = &arena }, &result);
	arena_free(&arena);
}

bool results_add(struct results *results, struct str packed, struct failure *failure)
{
	struct result row;

	if (!spool_spill(&results->spool, failure))
		return false;
	pass_row(&(struct packer){ .in = packed.ptr, &results->arena }, &row);
	row.findings = row.by_hand = (finding_list){ 0 };
	row.claims = (claim_list){ 0 };
	row.changes = (sync_changes){ 0 };
	row.offset = spool_size(&results->spool);
	row.size = packed.len;
	VEC_PUSH(&results->rows, row);
	return spool_append(&results->spool, packed, failure);
}

bool results_keep(struct results *results, struct result result, struct failure *failure)
{
	struct buf packed = { 0 };

	result_pack(result, &packed);

	bool ok = results_add(results, buf_str(&packed), failure);

	buf_free(&packed);
	return ok;
}

bool results_visit(const struct results *results,
		   void (*visit)(void *context, const struct result *result), void *context,
		   struct failure *failure)
{
	struct buf packed = { 0 };
	bool ok = true;

	VEC_EACH(row, &results->rows) {
		struct arena arena = { 0 };
		struct result whole;

		packed.len = 0;
		ok = spool_read(&results->spool, row->offset, (size_t)row->size, &packed, failure);
		if (!ok)
			break;
		pass_result((struct packer){ .in = packed.data, &arena }, &whole);
		whole.offset = row->offset;
		visit(context, &whole);
		arena_free(&arena);
	}
	buf_free(&packed);
	return ok;
}

struct amending {
	void (*amend)(void *context, struct result *result, struct arena *arena);
	void *context;
	struct failure *failure;
	struct results kept;
	bool ok;
};

static void amend_one(void *context, const struct result *row)
{
	struct amending *all = context;
	struct result result = *row;
	struct arena arena = { 0 };

	all->amend(all->context, &result, &arena);
	all->ok = all->ok && results_keep(&all->kept, result, all->failure);
	arena_free(&arena);
}

bool results_amend(struct results *results,
		   void (*amend)(void *context, struct result *result, struct arena *arena),
		   void *context, struct failure *failure)
{
	struct amending all = { amend, context, failure, .ok = true };
	bool ok = results_visit(results, amend_one, &all, failure) && all.ok;

	results_free(results);
	*results = all.kept;
	results_sort_apps(results);
	return ok;
}

static int worst_app_first(const void *left, const void *right)
{
	static const int ranks[] = {
		[VERDICT_BROKEN] = 0, [VERDICT_HARMFUL] = 1, [VERDICT_DRIFTS] = 2,
		[VERDICT_FAILED] = 3, [VERDICT_SKIPPED] = 4, [VERDICT_FINE] = 5
	};
	const struct result *a = left, *b = right;
	int order = COMPARE(ranks[a->verdict], ranks[b->verdict]);

	if (!order)
		order = strcmp(a->name, b->name);
	if (!order)
		order = strcmp(str_of(a->parent).ptr, str_of(b->parent).ptr);
	return order ? order : strcmp(a->subject, b->subject);
}

static int worst_release_first(const void *left, const void *right)
{
	const struct result *a = left, *b = right;
	int order = COMPARE(b->verdict, a->verdict);

	for (int severity = SEVERITY_ERROR; !order && severity >= SEVERITY_NOTE; severity--)
		order = COMPARE(b->counts[severity], a->counts[severity]);
	return order ? order : strcmp(a->name, b->name);
}

void results_sort_apps(struct results *results)
{
	VEC_SORT(&results->rows, worst_app_first);
}

void results_sort_releases(struct results *results)
{
	VEC_SORT(&results->rows, worst_release_first);
}

void results_free(struct results *results)
{
	free(results->rows.items);
	arena_free(&results->arena);
	spool_free(&results->spool);
}
