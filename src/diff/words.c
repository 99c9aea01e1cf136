#include "diff/words.h"

#include "k8s/field_path.h"
#include "yaml/scalar.h"

#define ANNOTATION "/metadata/annotations/"
#define OF_ARGO_CD ANNOTATION "argocd.argoproj.io~1"

static struct str annotation_of(struct yaml node, const char *key)
{
	return yaml_string(yaml_get(yaml_get(yaml_get(node, "metadata"), "annotations"), key));
}

/* The options of `side` that `other` lacks. */
static void add_options(struct buf *out, const char *verb, struct yaml side, struct yaml other)
{
	static const char *const keys[] = { ARGO_SYNC_OPTIONS, ARGO_COMPARE_OPTIONS };
	struct buf options = { 0 }, lacking = { 0 }, option = { 0 };

	ARRAY_EACH(key, keys) {
		lacking.len = 0;
		buf_add(&lacking, annotation_of(other, *key));
		for (struct str rest = annotation_of(side, *key), word;
		     str_split(&rest, ',', &word);) {
			option.len = 0;
			buf_add(&option, str_trim(word));
			if (option.len && !options_have(buf_text(&lacking), buf_text(&option)))
				buf_join(&options, ", ", buf_str(&option));
		}
	}
	if (options.len)
		buf_join_printf(out, "; ", "%s %s", verb, buf_text(&options));
	buf_free(&options);
	buf_free(&lacking);
	buf_free(&option);
}

const char *update_in_words(struct side before, struct side after, const struct difference *fields,
			    struct arena *arena)
{
	const struct placement *was = &before.step->place, *is = &after.step->place;
	struct buf words = { 0 }, others = { 0 }, named = { 0 };

	if (was->is_hook != is->is_hook)
		buf_puts(&words, is->is_hook ? "becomes a hook" : "no longer a hook");
	else if (was->at.phase != is->at.phase)
		buf_puts(&words, "in another phase");

	bool says_hook = words.len, says_wave = was->at.wave != is->at.wave;

	if (says_wave)
		buf_join_printf(&words, "; ", "wave %lld", is->at.wave);

	size_t before_options = words.len;

	add_options(&words, "gets", after.node, before.node);
	add_options(&words, "loses", before.node, after.node);
	for (struct str rest = str_of(fields->each), path; str_split(&rest, '\n', &path);) {
		bool is_hook = str_starts(path, ANNOTATION "helm.sh~1hook") ||
			       str_starts(path, OF_ARGO_CD "hook");
		bool is_options = str_starts(path, OF_ARGO_CD) && str_ends(path, "-options");

		if (!(is_hook && says_hook) && !(is_options && words.len > before_options) &&
		    !(str_is(path, OF_ARGO_CD "sync-wave") && (says_wave || says_hook)))
			buf_join(&others, "\n", path);
	}
	if (others.len) {
		field_paths_to_words(&named, buf_str(&others));
		buf_join(&words, "; ", buf_str(&named));
	}
	buf_free(&others);
	buf_free(&named);
	return arena_take(arena, &words);
}
