#include "render/render.h"

#include "release/inputs.h"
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

	if (!ok && request->workspace)
		redact_failure(request, failure);
	return ok;
}

bool render_read(struct request *request, struct variant variant, chunk_handler handle,
		 void *context, struct failure *failure)
{
	if (request->type == REQUEST_FILES) {
		VEC_EACH(file, variant.is_second ? &request->second_files : &request->files)
			if (!inputs_read(*file, handle, context, failure))
				return false;
		return true;
	}

	int *output = &request->renders[variant.is_upgrade][variant.is_second];

	if (!*output && !render(request, variant, output, failure))
		return false;
	lseek(*output, 0, SEEK_SET);
	return inputs_read_open(*output, request->name, handle, context, failure);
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
