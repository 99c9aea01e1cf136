#include "report/chart_edits.h"

#include "base/escape.h"
#include "engines/changes.h"
#include "k8s/field_path.h"
#include "wording/format.h"
#include "wording/timeline.h"
#include "yaml/emit.h"

#define SWITCH "$.Values.argocd"

/* Escapes "{{", which Helm would evaluate. */
static void add_value(struct buf *out, const char *value)
{
	struct buf quoted = { 0 };

	escape_quoted(&quoted, str_of(value));
	if (strstr(value, "{{"))
		buf_printf(out, "{{ %s | quote }}", buf_text(&quoted));
	else
		buf_add(out, buf_str(&quoted));
	buf_free(&quoted);
}

static void add_annotation(struct buf *out, const char *key, const char *value)
{
	buf_puts(out, "    ");
	emit_string(out, str_of(key));
	buf_puts(out, ": ");
	add_value(out, value);
	buf_putc(out, '\n');
}

static bool is_helm_hook_annotation(const char *key)
{
	return str_starts(str_of(key), HELM_HOOK);
}

/* Argo CD goes by its own hook annotation where there is one, but nothing undoes Helm's. */
static void add_annotations(struct buf *out, const struct step *step,
			    const struct change *annotations)
{
	bool turns_hook_off =
		step->place.mode == OUTPUT_ORDINARY && resource_value(step->resource, HELM_HOOK);
	size_t start = out->len;

	if (turns_hook_off) {
		buf_puts(out, "  In metadata.annotations, in place of the helm.sh/hook ones:\n    "
			      "{{- if not " SWITCH " }}\n");
		VEC_EACH(annotation, &step->resource->annotations)
			if (is_helm_hook_annotation(annotation->key))
				add_annotation(out, annotation->key, annotation->value);
		buf_puts(out, "    {{- end }}\n");
	}
	VEC_EACH(change, &annotations->inner) {
		const struct annotation *own = resource_annotation(step->resource, change->key);

		if (change->op != CHANGE_SET ||
		    (own && !own->is_unquoted_number && same_text(own->value, change->value)))
			continue;
		if (out->len == start)
			buf_puts(out, "  In metadata.annotations:\n");
		add_annotation(out, change->key, change->value);
	}
	VEC_EACH(change, &annotations->inner) {
		const char *value;
		/* A summary has only the annotations that Helm and Argo CD read. */
		bool may_be_there = resource_value(step->resource, change->key) ||
				    rules_annotation(step->rules, change->key, &value);

		if (change->op == CHANGE_REMOVE && !is_helm_hook_annotation(change->key) &&
		    may_be_there)
			buf_printf(out, "  Remove the annotation %s\n", change->key);
	}
}

static void add_field_edit(struct buf *out, const struct edit *edit)
{
	struct buf holder = { 0 };

	if (same_text(edit->path, ANNOTATIONS))
		return;
	buf_printf(out, "  If " SWITCH " is set, %s ", edit->value ? "set" : "leave out");
	if (*edit->path == '/')
		field_path_to_dotted(&holder, str_of(edit->path));
	else
		buf_puts(&holder, edit->path);
	escape_terminal(out, buf_str(&holder));
	if (edit->key) {
		buf_puts(out, holder.len ? "." : "");
		emit_string(out, str_of(edit->key));
	}
	buf_free(&holder);
	if (edit->value) {
		buf_puts(out, " to ");
		add_value(out, edit->value);
	}
	buf_putc(out, '\n');
}

static void add_step(struct page *page, const struct plan *plan, const struct step *step,
		     const char *reason)
{
	struct change change = { 0 };
	struct arena arena = { 0 };
	struct pen pen = { page, .rail = "  #", .indent = strlen("  # ") };

	buf_putc(&page->text, '\n');
	pen_start_line(&pen, STYLE_PLAIN, "");
	pen_put_prose(&pen, STYLE_PLAIN, str_of(reason));
	pen_end_line(&pen);
	if (step_is_dropped(step)) {
		buf_puts(&page->text, "  If " SWITCH " is set, leave this resource out\n");
		return;
	}
	if (step->copy_of) {
		buf_puts(&page->text, "  If " SWITCH " is set, render a copy of ");
		page_add(page, STYLE_PLAIN, str_of(step->resource->name));
		buf_puts(&page->text, " too, with these edits\n");
	}
	step_changes(plan->options.engine, step, &change, &arena);
	add_annotations(&page->text, step,
			change_inside(change_inside(&change, "metadata"), "annotations"));
	VEC_EACH(edit, &step->edits)
		add_field_edit(&page->text, edit);
	change_free(&change);
	arena_free(&arena);
}

static const char *template_of(const struct step *step)
{
	return step->resource->template ? step->resource->template : step->resource->at.file;
}

static int by_template(const struct step *a, const struct step *b)
{
	int order = strcmp(template_of(a), template_of(b));

	return order ? order : COMPARE(a->index, b->index);
}

static void add_faults_left(struct page *page, const struct plan *plan, bool follows_edits)
{
	if (!findings_worst(&plan->findings))
		return;

	finding_list faults = { 0 };

	buf_puts(&page->text, follows_edits ? "\n" : "");
	page_add_prose(page,
		       str_of("hook2wave makes no edit of its own for the faults below. For a "
			      "remedy that starts with \"rules:\", put it in a config and "
			      "run this again, to get its edits."));
	buf_putc(&page->text, '\n');
	VEC_EACH(finding, &plan->findings)
		if (finding->consequence)
			VEC_PUSH(&faults, *finding);
	report_findings_text(page, &faults, SEVERITY_WARNING);
	free(faults.items);
}

void report_chart_edits(struct page *page, struct plan *plan)
{
	const char *const *reasons = timeline_reasons(plan), *template = NULL;
	step_list changed = { 0 };

	EACH_IN(step, &plan->steps)
		if (step_is_changed(step))
			VEC_PUSH(&changed, step);
	steps_sort(&changed, by_template);
	if (changed.len)
		page_add_prose(page,
			       str_of("Add \"argocd: false\" to values.yaml, and have those who "
				      "use Argo CD set it to true."));
	else if (!findings_worst(&plan->findings))
		buf_puts(&page->text, "The chart needs no edits.\n");
	EACH_IN(step, &changed) {
		if (!same_text(template, template_of(step))) {
			template = template_of(step);
			buf_puts(&page->text, "\n== ");
			page_add(page, STYLE_BOLD, str_of(template));
			buf_putc(&page->text, '\n');
		}
		add_step(page, plan, step, reasons[step->index]);
		page_flush(page, false);
	}
	add_faults_left(page, plan, changed.len);
	free(changed.items);
}
