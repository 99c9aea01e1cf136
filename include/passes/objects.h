/*
 * The objects that the operation detect adds, from the templates in src/passes/detect.
 *
 * In a template, <name> stands for a slot's value. A line is left out if
 * one of its slots is empty, and so is a comment.
 */
#ifndef HOOK2WAVE_PASSES_OBJECTS_H
#define HOOK2WAVE_PASSES_OBJECTS_H

#include "plan/correct.h"

extern const char account_yaml[], binding_yaml[], defaults_yaml[], done_yaml[], gate_yaml[],
	marker_yaml[], role_yaml[];

/* What a gate does to a held Job, quoted for YAML and for a shell alike. */
#define PATCH_TO_RUN "'{\"spec\":{\"parallelism\":1}}'"
#define PATCH_TO_SKIP "'{\"spec\":{\"completions\":0}}'"

/* Borrowed, and either may be NULL. Users' text goes in `text`, which is quoted. */
struct slot {
	const char *name, *text, *yaml;
};

/* The object is reported at the place of `cause`. */
const struct step *object_add(struct plan *plan, const char *template, const struct step *cause,
			      const struct slot *slots, size_t count);

#define OBJECT_SLOTS(plan, wave, ...)                                                              \
	((struct slot[]){ { "wave", .text = plan_say(plan, "%lld", wave) }, __VA_ARGS__ })
#define OBJECT_ADD(plan, template, cause, wave, ...)                                               \
	object_add(plan, template, cause, OBJECT_SLOTS(plan, wave, __VA_ARGS__),                   \
		   COUNT_OF(OBJECT_SLOTS(plan, wave, __VA_ARGS__)))

#endif
