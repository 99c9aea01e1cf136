#include "base/escape.h"
#include "engines/engines.h"
#include "report/report.h"
#include "wording/format.h"
#include "wording/json.h"

/* A finding in words, raw. It owns them. */
struct finding_texts {
	struct arena arena;
	const char *place;
	struct finding_words words;
};

static struct finding_texts texts_of(const struct finding *finding)
{
	struct finding_texts texts = { 0 };
	struct buf place = { 0 };

	position_format(&place, finding->at);
	texts.place = arena_take(&texts.arena, &place);
	texts.words = finding_words(finding, &texts.arena);
	return texts;
}

/* The values in a remedy are quoted already, so its lines hold nothing to escape. */
static void add_indented(struct buf *out, const char *indent, struct str lines)
{
	for (struct str line; str_split(&lines, '\n', &line);)
		if (line.len)
			buf_printf(out, "%s%.*s\n", indent, STR_ARG(line));
}

static void add_headline(struct page *page, const struct finding *finding,
			 const struct finding_texts *texts, size_t others)
{
	static const enum style styles[] = { STYLE_CYAN, STYLE_YELLOW, STYLE_RED };

	page_add(page, STYLE_BOLD, str_of(texts->place));
	buf_puts(&page->text, ": ");
	page_add(page, styles[finding->severity], str_of(severity_names[finding->severity]));
	buf_puts(&page->text, ": ");
	page_add(page, STYLE_PLAIN, str_of(texts->words.message));
	if (others)
		buf_printf(&page->text, " (and %zu more)", others);
	buf_printf(&page->text, " [%s]\n", finding_ids[finding->id]);
}

void report_finding_text(struct page *page, const struct finding *finding)
{
	struct finding_texts texts = texts_of(finding);

	add_headline(page, finding, &texts, 0);
	if (texts.words.identity.template && finding->at.line) {
		buf_puts(&page->text, "  from: ");
		page_add(page, STYLE_PLAIN, str_of(texts.words.identity.template));
		buf_putc(&page->text, '\n');
	}
	if (!finding_is_settled(finding)) {
		buf_printf(&page->text, "  help: %s\n", texts.words.help);
		add_indented(&page->text, "    ", str_of(texts.words.remedy));
	}
	arena_free(&texts.arena);
}

void report_findings_json(struct page *page, const finding_list *findings)
{
	struct buf *out = &page->text;

	buf_puts(out, "  \"findings\": [");
	VEC_EACH(finding, findings) {
		struct finding_texts texts = texts_of(finding);
		struct finding_words words = texts.words;

		if (*words.remedy)
			words.help = arena_printf(&texts.arena, "%s\n%s", words.help, words.remedy);
		buf_puts(out, finding == findings->items ? "\n    {" : ",\n    {");
		json_text(out, "id", finding_ids[finding->id]);
		json_text(out, "severity", severity_names[finding->severity]);
		json_text(out, "consequence",
			  finding->consequence ? consequence_names[finding->consequence] : NULL);
		json_text(out, "when", occasion_names[finding->when]);
		if (page->tells_new)
			json_bool(out, "new", !finding->is_old);
		json_bool(out, "corrected", finding->is_corrected);
		json_text(out, "message", words.message);
		json_text(out, "help", words.help);
		json_text(out, "remedy", *words.remedy ? words.remedy : NULL);
		json_identity(out, words.identity);
		json_position(out, finding->at);
		buf_putc(out, '}');
		arena_free(&texts.arena);
		page_flush(page, false);
	}
	buf_puts(out, findings->len ? "\n  ]" : "]");
}

void report_refusal_json(struct page *page, const struct plan *plan)
{
	buf_puts(&page->text, "  \"refusal\": ");
	if (plan->refusal)
		escape_quoted(&page->text, str_of(plan->refusal));
	buf_puts(&page->text, plan->refusal ? ",\n" : "null,\n");
}

static void add_sharers(struct buf *out, const struct finding *finding,
			const struct shared_findings *shared)
{
	if (!finding_stands_for(finding, shared))
		return;
	buf_puts(out, "  and the like for ");
	format_count(out, finding_stands_for(finding, shared), "other resource");
	buf_putc(out, '\n');
}

void report_finding_markdown(struct buf *out, const struct finding *finding)
{
	struct finding_texts texts = texts_of(finding);

	buf_printf(out, "- **%s** `%s`: ", severity_names[finding->severity],
		   finding_ids[finding->id]);
	escape_markdown(out, str_of(texts.words.message));
	buf_puts(out, ".\n\n  At ");
	escape_markdown(out, str_of(texts.place));
	if (texts.words.identity.template && finding->at.line) {
		buf_puts(out, ", from ");
		escape_markdown(out, str_of(texts.words.identity.template));
	}
	buf_puts(out, ". Help: ");
	escape_markdown(out, str_of(texts.words.help));
	buf_puts(out, "\n\n");
	if (*texts.words.remedy) {
		buf_puts(out,
			 finding->remedy.type == REMEDY_COMMANDS ? "  ```sh\n" : "  ```yaml\n");
		add_indented(out, "  ", str_of(texts.words.remedy));
		buf_puts(out, "  ```\n\n");
	}
	arena_free(&texts.arena);
}

void report_findings_markdown(struct page *page, const finding_list *findings, enum severity least)
{
	struct shared_findings shared = findings_shared(findings);
	for (int severity = SEVERITY_ERROR; severity >= (int)least; severity--) {
		bool folds = severity == SEVERITY_NOTE && findings_count(findings, SEVERITY_NOTE);

		buf_puts(&page->text, folds ? "<details><summary>Notes</summary>\n\n" : "");
		VEC_EACH(finding, findings) {
			if ((int)finding->severity == severity &&
			    finding_is_shown(finding, &shared)) {
				report_finding_markdown(&page->text, finding);
				add_sharers(&page->text, finding, &shared);
			}
			page_flush(page, false);
		}
		buf_puts(&page->text, folds ? "</details>\n" : "");
	}
}

static void add_totals(struct buf *out, const struct plan *plan)
{
	format_count(out, plan->input_count, "resource");
	buf_puts(out, plan->options.engine == &engine_as_is ? ", without hook2wave" : "");
	for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
		buf_puts(out, severity == SEVERITY_ERROR ? ": " : ", ");
		format_count(out, findings_count(&plan->findings, (enum severity)severity),
			     severity_names[severity]);
	}
}

/* `explain` has each correction. Here those of one id are one line. */
static void add_text(struct page *page, const struct finding *finding,
		     const struct shared_findings *shared)
{
	if (!finding_is_settled(finding)) {
		report_finding_text(page, finding);
		add_sharers(&page->text, finding, shared);
		return;
	}

	struct finding_texts texts = texts_of(finding);

	add_headline(page, finding, &texts, finding_stands_for(finding, shared));
	arena_free(&texts.arena);
}

static int rank_of(enum severity severity, enum consequence consequence)
{
	return (int)severity * (APP_IS_BROKEN + 1) + (int)consequence;
}

/* The most serious come last, where a terminal leaves them in view. */
void report_findings_text(struct page *page, const finding_list *findings)
{
	struct shared_findings shared = findings_shared(findings);

	for (int rank = page->hides_notes ? rank_of(SEVERITY_WARNING, APP_IS_FINE) : 0;
	     rank <= rank_of(SEVERITY_ERROR, APP_IS_BROKEN); rank++) {
		VEC_EACH(finding, findings) {
			if (rank_of(finding->severity, finding->consequence) == rank &&
			    finding_is_shown(finding, &shared))
				add_text(page, finding, &shared);
			page_flush(page, false);
		}
	}
}

static void check_text(struct page *page, const struct plan *plan)
{
	report_findings_text(page, &plan->findings);
	add_totals(&page->text, plan);
	buf_putc(&page->text, '\n');
	if (plan->options.engine == &engine_as_is && findings_worst(&plan->findings))
		buf_printf(&page->text,
			   "Verdict under Argo CD alone: %s. A remedy that starts with \"rules:\" "
			   "is for hook2wave's config.\n"
			   "Next: \"hook2wave check --engine argocd\" shows what the rewrite "
			   "leaves, and\n"
			   "\"hook2wave patches --for chart\" what the chart's owner would write "
			   "instead.\n",
			   consequence_names[findings_worst(&plan->findings)->consequence]);
}

void report_check(struct page *page, const struct plan *plan, enum format format)
{
	if (format == FORMAT_TEXT) {
		check_text(page, plan);
	} else if (format == FORMAT_JSON) {
		buf_puts(&page->text, "{\n  \"version\": 1,\n");
		report_refusal_json(page, plan);
		report_findings_json(page, &plan->findings);
		buf_puts(&page->text, "\n}\n");
	} else if (format == FORMAT_SARIF) {
		report_sarif_head(page);
		report_sarif_results(page, &plan->findings, plan_first_file(plan));
		buf_puts(&page->text, SARIF_TAIL);
	} else if (format == FORMAT_GITHUB) {
		report_github(page, &plan->findings);
	} else {
		buf_puts(&page->text, "### hook2wave check\n\n");
		add_totals(&page->text, plan);
		buf_puts(&page->text, ".\n\n");
		report_findings_markdown(page, &plan->findings, SEVERITY_NOTE);
	}
}
