#include "render/render.h"

#include "release/inputs.h"
#include "release/pieces.h"
#include "render/chart.h"
#include "render/kustomization.h"
#include "render/redact.h"

#include <unistd.h>

static bool render(struct request *request, struct variant variant, int *output,
		   struct failure *failure)
{
	bool ok = request->type == REQUEST_KUSTOMIZATION
			  ? kustomization_render(request, output, failure)
			  : chart_render(request, variant, output, failure);

	/* A first try may have failed. */
	if (ok)
		failure->message.len = 0;
	else if (request->workspace)
		redact_failure(request, failure);
	return ok;
}

static bool replay(const struct release *release, bool is_output, chunk_handler handle,
		   void *context, struct failure *failure)
{
	struct buf text = { 0 };
	bool ok = true;

	VEC_EACH(document, &release->documents) {
		struct document wanted = *document;

		/* Several blank documents are kept as one, with their markers inside. */
		if (document->is_blank ||
		    (is_output ? document->is_dropped
			       : document->first_step >= release->plan.input_count))
			continue;
		wanted.is_patched &= is_output;
		ok = ok && rewrite_read(release, &wanted, &text, failure) &&
		     handle(context,
			    &(struct chunk){ str_of("---\n"), buf_str(&text), document->at, true },
			    failure);
	}
	buf_free(&text);
	return ok;
}

bool render_read(struct request *request, struct variant variant, chunk_handler handle,
		 void *context, struct failure *failure)
{
	bool is_second = variant.take == TAKE_AGAIN;

	if (!is_second && !chart_has_take(request, variant.take))
		variant.take = FIRST_TAKE;
	if (request->type == REQUEST_REPLAY)
		return replay(request->replayed[is_second && request->replayed[1]],
			      request->replays_output, handle, context, failure);
	if (request->type == REQUEST_FILES) {
		VEC_EACH(file, is_second ? &request->second_files : &request->files)
			if (!inputs_read(*file, handle, context, failure))
				return false;
		return true;
	}

	int *output = &request->renders[variant.is_upgrade][variant.take];

	if (!*output && !render(request, variant, output, failure))
		return false;
	lseek(*output, 0, SEEK_SET);
	return inputs_read_open(*output, request->name, handle, context, failure);
}

bool requests_have_take(request_list requests, enum take take)
{
	VEC_EACH(request, &requests)
		if (chart_has_take(request, take))
			return true;
	return false;
}

void requests_free(request_list *requests)
{
	VEC_EACH(request, requests)
		ARRAY_EACH(pair, request->renders)
			ARRAY_EACH(output, *pair)
				if (*output)
					close(*output);
	free(requests->items);
}
