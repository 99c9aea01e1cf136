#include "output/kustomization.h"

#include "base/escape.h"
#include "output/component_checks.h"
#include "yaml/emit.h"

/* A patch's target is a regular expression, and an empty one fits anything. */
static void add_pattern(struct buf *out, struct str literal)
{
	struct buf pattern = { 0 };

	for (size_t at = 0; at < literal.len; at++) {
		if (is_any_of(literal.ptr[at], "\\.+*?()|[]{}^$"))
			buf_putc(&pattern, '\\');
		buf_putc(&pattern, literal.ptr[at]);
	}
	emit_string(out, pattern.len ? buf_str(&pattern) : str_of("^$"));
	buf_free(&pattern);
}

void kustomization_add_selector(struct buf *out, const struct step *step,
				void (*add_value)(struct buf *, struct str), const char *more)
{
	const struct label fields[] = { { "group", step->resource->kind.group },
					{ "kind", step->resource->kind.name },
					{ "name", step->resource->name },
					{ "namespace", component_namespace_of(step) } };

	ARRAY_EACH(field, fields) {
		if (!field->value)
			continue;
		buf_printf(out, "%s%s: ", field == fields ? "{" : ", ", field->key);
		add_value(out, str_of(field->value));
	}
	buf_printf(out, "%s}\n", more);
}

/* A replacement takes the core group's "" for any group. */
bool kustomization_can_be_source(const struct component *component, const struct step *step)
{
	struct kind core = { "", step->resource->kind.name };

	return *step->resource->kind.group ||
	       !table_has(&component->other_groups, object_key(core, step->resource->name));
}

void kustomization_begin_patch(struct buf *out, const struct step *step, const char *more)
{
	buf_puts(out, "  - target: ");
	kustomization_add_selector(out, step, add_pattern, more);
	buf_puts(out, "    patch: |\n");
}

void kustomization_add_reason(struct buf *out, const struct component *component,
			      const struct step *step)
{
	buf_puts(out, "  # ");
	escape_terminal(out, str_of(component->reasons[step->index]));
	buf_putc(out, '\n');
}

/* Without a target, this fails if the resource is gone. */
void kustomization_add_merge_patch(struct buf *out, const struct step *step, const char *first_line)
{
	buf_printf(out, "  - patch: |\n%s      apiVersion: ", first_line);
	emit_string(out, str_of(step->resource->api_version));
	buf_puts(out, "\n      kind: ");
	emit_string(out, str_of(step->resource->kind.name));
	buf_puts(out, "\n      metadata: {name: ");
	emit_string(out, str_of(step->resource->name));
	if (component_namespace_of(step)) {
		buf_puts(out, ", namespace: ");
		emit_string(out, str_of(component_namespace_of(step)));
	}
	buf_puts(out, "}\n");
}

void kustomization_begin_replacement(struct buf *out, const struct step *source,
				     const char *field_path)
{
	struct buf more = { 0 };

	buf_printf(&more, ", fieldPath: \"%s\"", field_path);
	buf_puts(out, "  - source: ");
	kustomization_add_selector(out, source, emit_string, buf_text(&more));
	buf_puts(out, "    targets:\n");
	buf_free(&more);
}

void kustomization_add_target(struct buf *out, const struct step *added, const char *field_path)
{
	buf_puts(out, "      - select: {kind: ");
	emit_string(out, str_of(added->resource->kind.name));
	buf_puts(out, ", name: ");
	emit_string(out, str_of(step_name(added)));
	buf_printf(out, "}\n        fieldPaths: [\"%s\"]\n        options: {create: true}\n",
		   field_path);
}
