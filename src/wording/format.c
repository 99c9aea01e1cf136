#include "wording/format.h"

#include "yaml/emit.h"

#include <inttypes.h>

const char *const severity_names[] = { "note", "warning", "error" };

const char *const consequence_names[] = { "fine", "drifts", "harmful", "broken" };

const char *const occasion_names[] = { NULL, "delete", "install", "upgrade", "every-sync" };

const char *role_name(enum role role)
{
	static const char *const names[] = { "ordinary", "task",      "helper",
					     "lasting",	 "argo-hook", "idle" };

	return names[role];
}

const char *format_outcome(const struct step *step)
{
	if (step_is_dropped(step))
		return "dropped";
	return step->place.is_hook ? "hook" : "tracked";
}

const char *phase_name(enum phase phase)
{
	static const char *const names[] = { "PreSync", "Sync", "PostSync", NULL };

	return names[phase - PHASE_PRE];
}

/* With its name in the input. */
static void format_step(struct buf *out, const struct step *step)
{
	buf_printf(out, "%s/%s", step->resource->kind.name, step->resource->name);
}

void format_rule(struct buf *out, const struct rule *rule)
{
	position_format(out, (struct position){ rule->at.file, rule->at.line, 0 });
}

/* "pre-install+upgrade+rollback", from the events that share a prefix. */
static void add_events(struct buf *out, const char *list, const char *prefix)
{
	struct buf group = { 0 };

	for (const struct hook_keyword *event = helm_events; event->name; event++) {
		const struct hook_keyword only[] = { { event->name, 1 }, { NULL, 0 } };

		if (!str_starts(str_of(event->name), prefix) ||
		    !(keywords_read(only, list, true) & 1))
			continue;
		buf_join(&group, "+",
			 str_of(event->name + (group.len && *prefix == 'p' ? strlen(prefix) : 0)));
	}
	if (group.len)
		buf_join(out, ", ", buf_str(&group));
	buf_free(&group);
}

void format_sync_position(struct buf *out, struct sync_position at)
{
	if (at.phase != PHASE_SYNC)
		buf_printf(out, "%s, ", phase_name(at.phase));
	buf_printf(out, "wave %lld", at.wave);
}

void format_origin(struct buf *out, const struct step *step)
{
	const char *helm = resource_value(step->resource, HELM_HOOK);
	struct buf origin = { 0 };

	add_events(&origin, helm, "pre-");
	add_events(&origin, helm, "post-");
	add_events(&origin, helm, "test");
	if (keywords_read(helm_events, helm, true) & UNKNOWN_EVENT)
		buf_join(&origin, ", ", str_of("unknown event"));
	if (step_was_helm_hook(step) && step->hook.weight)
		buf_printf(&origin, ", weight %" PRId64, step->hook.weight);
	buf_add(out, buf_str(&origin));
	buf_free(&origin);
}

static void add_glob(struct buf *out, const char *literal)
{
	struct buf glob = { 0 };

	for (; *literal; literal++) {
		if (strchr("*?[\\", *literal))
			buf_putc(&glob, '\\');
		buf_putc(&glob, (char)(*literal == ',' ? '?' : *literal));
	}
	emit_string(out, buf_str(&glob));
	buf_free(&glob);
}

static void add_match(struct buf *out, const struct resource *resource, bool has_name)
{
	buf_puts(out, "{kind: ");
	add_glob(out, resource->kind.name);
	buf_puts(out, has_name ? ", name: " : ", group: ");
	add_glob(out, has_name ? resource->name : resource->kind.group);
	buf_putc(out, '}');
}

void format_finding(struct buf *out, const struct finding *finding)
{
	if (finding->is_missed_by_stream)
		buf_puts(out, "--stream left out a correction, so the sync may fail (with the "
			      "whole release, ");
	buf_puts(out, finding->text);
	if (finding->rule && finding->step) {
		buf_puts(out, " (rule ");
		format_rule(out, finding->rule);
		buf_putc(out, ')');
	}
	if (finding->is_missed_by_stream)
		buf_putc(out, ')');
}

void format_message(struct buf *out, const struct finding *finding)
{
	if (finding->step) {
		format_step(out, finding->step);
		buf_puts(out, ": ");
	}
	format_finding(out, finding);
}

/* Manifests that are written by hand get an edit instead. */
static bool needs_only_rewrite(const struct finding *finding)
{
	return finding->is_mended_by_rewrite && !finding->is_for_manifests;
}

/* A correction that was made needs no remedy, only a way to turn it off. */
static enum remedy_type remedy_of(const struct finding *finding)
{
	if (finding->is_missed_by_stream || finding->remedy.type == REMEDY_APPLICATION ||
	    needs_only_rewrite(finding))
		return REMEDY_NONE;
	return finding_is_settled(finding) ? REMEDY_IGNORE : finding->remedy.type;
}

static void format_help(struct buf *out, const struct finding *finding)
{
	if (finding->is_missed_by_stream)
		buf_puts(out, "leave out --stream");
	else if (finding_is_settled(finding))
		buf_puts(out, "nothing to do; to turn this correction off");
	else if (needs_only_rewrite(finding))
		buf_puts(out, "pass the render through hook2wave, which mends this");
	else
		buf_puts(out, finding->remedy.help);
	if (remedy_of(finding) != REMEDY_NONE)
		buf_putc(out, ':');
}

static void add_ignore_differences(struct buf *out, const struct finding *finding)
{
	struct remedy_part own = { finding->step, finding->remedy.pointers, finding->remedy.also };

	buf_puts(out, "spec:\n  ignoreDifferences:\n");
	for (const struct remedy_part *part = &own; part; part = part->next) {
		struct buf json = { 0 };

		app_settings_write_entry(&json, part->step, str_of(part->pointers));
		emit_json_item(out, buf_text(&json), (struct layout){ 4, 2, str_of("\n") });
		buf_free(&json);
	}
	buf_puts(out, "  syncPolicy:\n    syncOptions: [RespectIgnoreDifferences=true]\n");
}

static void add_wave_rule(struct buf *out, const struct step *step, long long wave)
{
	buf_puts(out, "  - match: ");
	add_match(out, step->resource, true);
	buf_printf(out, "\n    %s\n    wave: %lld\n",
		   step->resource->is_task && step->place.is_hook
			   ? "hooks: auto\n    annotations:\n      " ARGO_HOOK ": Sync"
			   : "hooks: convert",
		   wave);
}

/* Waves order only what is in one phase, so the other resource may have to join Sync too. */
static void add_wave_rules(struct buf *out, const struct finding *finding)
{
	const struct step *step = finding->step, *other = finding->other;
	long long wave = finding->remedy.wave;

	buf_puts(out, "rules:\n");
	if (other && other->place.at.phase != PHASE_SYNC) {
		long long own = step->place.at.phase == PHASE_SYNC ? step->place.at.wave : 0;

		add_wave_rule(out, other, own);
		wave += own - other->place.at.wave;
	}
	add_wave_rule(out, step, wave);
}

/* What the Jobs need follows them by itself, unless it has been given its place. */
static void add_early_waves(struct buf *out, const struct finding *finding)
{
	const struct step *step = finding->step, *need = finding->other;

	buf_puts(out, "rules:\n");
	add_wave_rule(out, step, step->place.at.wave - DEFAULT_OFFSET);
	for (const struct remedy_part *job = finding->remedy.also; job; job = job->next)
		if (job->step != step)
			add_wave_rule(out, job->step, job->step->place.at.wave - DEFAULT_OFFSET);
	if (need && (need->place.by || need->hook.role == ROLE_ARGO_HOOK))
		add_wave_rule(out, need, step->place.at.wave - DEFAULT_OFFSET);
}

static void add_rule(struct buf *out, const struct resource *resource, struct remedy remedy)
{
	buf_puts(out, "rules:\n  - match: ");
	add_match(out, resource, remedy.type != REMEDY_KIND_AFTER);
	buf_putc(out, '\n');
	if (remedy.type == REMEDY_RULE) {
		format_indented(out, "    ", remedy.lines);
	} else {
		buf_puts(out, remedy.type == REMEDY_BEFORE ? "    before: " : "    after: ");
		add_match(out, remedy.anchor->resource, true);
		buf_putc(out, '\n');
	}
}

static void add_annotation(struct buf *out, const struct finding *finding)
{
	bool is_for_other = finding->remedy.type == REMEDY_OTHER_WAVE;

	buf_puts(out, "metadata: # of ");
	add_match(out, (is_for_other ? finding->other : finding->step)->resource, true);
	buf_putc(out, '\n');
	if (finding->remedy.type == REMEDY_RULE)
		format_indented(out, "  ", finding->remedy.lines);
	else
		buf_printf(out, "  annotations:\n    " ARGO_WAVE ": \"%lld\"\n",
			   finding->remedy.wave);
}

static void format_remedy(struct buf *out, const struct finding *finding)
{
	if (finding->is_for_manifests) {
		add_annotation(out, finding);
		return;
	}
	switch (remedy_of(finding)) {
	case REMEDY_IGNORE:
	case REMEDY_HIDE:
		buf_printf(out, "ignore:\n  - finding: %s\n", finding_ids[finding->id]);
		if (finding->step) {
			buf_puts(out, "    match: ");
			add_match(out, finding->step->resource, true);
			buf_putc(out, '\n');
		}
		if (remedy_of(finding) == REMEDY_HIDE)
			buf_puts(out, "    keepCorrection: true\n");
		break;
	case REMEDY_RULE:
	case REMEDY_BEFORE:
	case REMEDY_AFTER:
	case REMEDY_KIND_AFTER:
		add_rule(out, finding->step->resource, finding->remedy);
		break;
	case REMEDY_ANCHOR_FIRST:
		add_rule(out, finding->remedy.anchor->resource,
			 (struct remedy){ BY_GOING_BEFORE(finding->step) });
		break;
	case REMEDY_WAVE:
		add_wave_rules(out, finding);
		break;
	case REMEDY_OTHER_WAVE:
		buf_puts(out, "rules:\n");
		add_wave_rule(out, finding->other, finding->remedy.wave);
		for (const struct remedy_part *part = finding->remedy.also; part; part = part->next)
			add_wave_rule(out, part->step, finding->remedy.wave);
		break;
	case REMEDY_IGNORE_DIFFERENCES:
		add_ignore_differences(out, finding);
		break;
	case REMEDY_CLIENT_SIDE_DIFF:
		buf_puts(out, "metadata:\n  annotations:\n    " ARGO_COMPARE_OPTIONS
			      ": ServerSideDiff=false\n");
		break;
	case REMEDY_LEAVE_PRE_SYNC:
		add_early_waves(out, finding);
		break;
	case REMEDY_CONFIG:
	case REMEDY_GATES:
		buf_printf(out, "%s\n", finding->remedy.lines);
		break;
	case REMEDY_COMMANDS:
		buf_puts(out, finding->remedy.lines);
		break;
	case REMEDY_USUAL:
	case REMEDY_NONE:
	case REMEDY_APPLICATION:
		break;
	}
}

struct identity identity_of(const struct step *step, const char *name)
{
	return (struct identity){ step->resource->kind.group, step->resource->kind.name, name,
				  *step->namespace ? step->namespace : NULL,
				  step->resource->template };
}

struct identity finding_identity(const struct finding *finding)
{
	if (finding->words)
		return finding->words->identity;
	return finding->step ? identity_of(finding->step, finding->step->resource->name)
			     : (struct identity){ 0 };
}

static const char *worded(void (*format)(struct buf *, const struct finding *),
			  const struct finding *finding, struct arena *arena)
{
	struct buf text = { 0 };

	format(&text, finding);
	return arena_take(arena, &text);
}

struct finding_words finding_words(const struct finding *finding, struct arena *arena)
{
	if (finding->words)
		return *finding->words;
	return (struct finding_words){ worded(format_message, finding, arena),
				       worded(format_help, finding, arena),
				       worded(format_remedy, finding, arena),
				       finding_identity(finding) };
}

void format_advice(struct buf *out, const struct finding *finding)
{
	struct arena arena = { 0 };
	struct finding_words words = finding_words(finding, &arena);

	buf_printf(out, "%s\nhelp: %s\n%s", words.message, words.help, words.remedy);
	out->len--;
	arena_free(&arena);
}

void format_count(struct buf *out, size_t count, const char *noun)
{
	buf_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void format_indented(struct buf *out, const char *indent, const char *lines)
{
	for (struct str rest = str_of(lines), line; str_split(&rest, '\n', &line);)
		if (line.len)
			buf_printf(out, "%s%.*s\n", indent, STR_ARG(line));
}
