/*
 * Has Helm evaluate Go templates, many in one call. Parameters reach it as JSON, and never as part
 * of a template.
 */
#ifndef HOOK2WAVE_RENDER_GO_TEMPLATES_H
#define HOOK2WAVE_RENDER_GO_TEMPLATES_H

#include "base/table.h"
#include "render/workspace.h"
#include "yaml/value.h"

/* Zero it, and free it. It owns all that it holds. */
struct go_templates {
	struct arena arena;
	text_list templates; /* each once */
	struct table indices;
	struct buf jobs, open_job;
};

/* A job is some templates, and then the parameters for all of them. */
void go_templates_add(struct go_templates *batch, struct str template);
void go_templates_end_job(struct go_templates *batch, const struct value *parameters);

/* `texts` is a sequence with a text for each template of that job, and is borrowed for the call. */
struct job_handler {
	bool (*handle)(void *context, size_t job, struct yaml texts, struct failure *failure);
	void *context;
};

/* The first fails with Helm's message. Its `output` is for the second, which closes it. */
bool go_templates_run(struct go_templates *batch, const struct workspace *workspace, int *output,
		      struct failure *failure);
bool go_templates_read(int output, struct job_handler handler, struct failure *failure);

void go_templates_free(struct go_templates *batch);

#endif
