#include "audit/results.h"

#include "wording/format.h"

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
	VEC_EACH(finding, &plan->findings) {
		result.counts[finding->severity] += !finding_is_settled(finding);
		if (finding->severity != SEVERITY_NOTE)
			finding_set_add(&result.serious, finding->id);
	}
	if (!worst)
		return result;

	const struct step *step = worst->step ? worst->step : worst->other;

	result.verdict = (enum verdict)worst->consequence;
	result.when = worst->when;
	result.clause = finding_clause(worst);
	if (step)
		result.subject = arena_printf(arena, "%s/%s", STEP_ARG(step));
	else if (worst->is_refusal)
		result.subject = finding_ids[worst->id];
	return result;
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
	const char **texts[] = { &result->name,	   &result->error, &result->subject,
				 &result->clause,  &result->steps, &result->first_file,
				 &result->refusal, &result->parent };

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

static void pass_result(struct packer packer, struct result *result)
{
	pass_row(&packer, result);
	pass_findings(&packer, &result->findings);
	pass_findings(&packer, &result->by_hand);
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
	row.offset = spool_size(&results->spool);
	row.size = packed.len;
	VEC_PUSH(&results->rows, row);
	return spool_append(&results->spool, packed, failure);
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
		visit(context, &whole);
		arena_free(&arena);
	}
	buf_free(&packed);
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
