#include "diff/fingerprints.h"

#include "release/rewrite.h"

bool fingerprints_read(struct release *release, struct fingerprint *prints, struct failure *failure)
{
	struct buf text = { 0 };
	bool ok = true;

	VEC_EACH(document, &release->documents) {
		struct manifest manifest;
		struct yaml_doc doc;

		if (!ok || document->is_dropped || !document->step_count)
			continue;
		ok = rewrite_parse(release, document, &text, &doc, failure) &&
		     manifest_read(&doc, &manifest, failure);
		for (size_t i = 0; ok && i < document->step_count; i++) {
			const struct step *step =
				release->plan.steps.items[document->first_step + i];

			if (step_is_dropped(step))
				continue;
			prints[step->index] = fingerprint_of(manifest.first, step->resource->row);
			manifest.first = yaml_next(manifest.first);
		}
		yaml_free(&doc);
	}
	buf_free(&text);
	return ok;
}
