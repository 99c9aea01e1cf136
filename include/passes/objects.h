/*
 * The objects that tell an install from an upgrade, from the templates in src/passes/gates.
 *
 * In a template, <name> stands for a slot's value. A line is left out if
 * one of its slots is empty, and so is a comment.
 */
#ifndef HOOK2WAVE_PASSES_OBJECTS_H
#define HOOK2WAVE_PASSES_OBJECTS_H

#include "plan/correct.h"

extern const char account_yaml[], binding_yaml[], container_yaml[], defaults_yaml[], done_yaml[],
	gate_yaml[], marker_yaml[], pod_yaml[], probe_yaml[], role_yaml[];

/* What a gate does to a held Job, quoted for YAML and for a shell alike. */
#define PATCH_TO_RUN "'{\"spec\":{\"parallelism\":1}}'"
#define PATCH_TO_SKIP "'{\"spec\":{\"completions\":0}}'"

/* Borrowed, and either may be NULL. Users' text goes in `text`, which is quoted. */
struct slot {
	const char *name, *text, *yaml;
};

/* The text is in the plan's arena. */
const char *object_fill(struct plan *plan, const char *template, const struct slot *slots,
			size_t count);
#define OBJECT_PART(plan, template, ...)                                                           \
	object_fill(plan, template, (struct slot[]){ __VA_ARGS__ },                                \
		    sizeof((struct slot[]){ __VA_ARGS__ }) / sizeof(struct slot))

/* The object is reported at the place of `cause`. */
void object_add(struct plan *plan, const char *text, const struct step *cause);
#define OBJECT_ADD(plan, template, cause, at, ...)                                                 \
	object_add(plan,                                                                           \
		   OBJECT_PART(plan, template,                                                     \
			       { "wave", .text = plan_say(plan, "%lld", (at).wave) },              \
			       { "phase", .yaml = (at).phase == PHASE_PRE ? "PreSync" : "Sync" },  \
			       __VA_ARGS__),                                                       \
		   cause)

#endif
