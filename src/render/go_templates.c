/*
 * Each template is a file of a chart, and is evaluated with `include`. Unlike `tpl`, that leaves
 * "<no value>" in its result, as Argo CD does.
 */
#include "render/go_templates.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/spelling.h"
#include "release/inputs.h"
#include "render/helm.h"
#include "yaml/scalar.h"

#include <unistd.h>

extern const char evaluator_yaml[];

void go_templates_add(struct go_templates *batch, struct str template)
{
	uint32_t *index = table_slot(&batch->indices, text_key(template));

	if (*index == TABLE_NONE) {
		*index = (uint32_t)batch->templates.len;
		VEC_PUSH(&batch->templates, arena_text(&batch->arena, template));
	}
	buf_join_printf(&batch->open_job, ", ", "%u", *index);
}

void go_templates_end_job(struct go_templates *batch, const struct value *parameters)
{
	struct buf json = { 0 };

	value_write(&json, parameters);
	buf_printf(&batch->jobs,
		   "%s- {templates: [%s], parameters: ", batch->jobs.len ? "" : "jobs:\n",
		   buf_text(&batch->open_job));
	/* As a text, since Helm would drop a null among its values. */
	escape_quoted(&batch->jobs, buf_str(&json));
	buf_puts(&batch->jobs, "}\n");
	batch->open_job.len = 0;
	buf_free(&json);
}

static bool write_chart(struct go_templates *batch, const char *folder, struct failure *failure)
{
	struct arena *arena = &batch->arena;
	const char *templates = file_path_from(arena, folder, "templates");
	bool ok = (file_make_folders(templates, 0700) ||
		   FAIL_ERRNO(failure, file_temp_folder(), "create a temporary folder")) &&
		  file_create(file_path_from(arena, folder, "Chart.yaml"),
			      str_of("{apiVersion: v2, name: set, version: 1.0.0}"), failure) &&
		  file_create(file_path_from(arena, templates, "jobs.yaml"), str_of(evaluator_yaml),
			      failure);

	for (size_t i = 0; ok && i < batch->templates.len; i++)
		ok = file_create(arena_printf(arena, "%s/_%zu", templates, i),
				 str_of(batch->templates.items[i]), failure);
	return ok;
}

bool go_templates_run(struct go_templates *batch, const struct workspace *workspace, int *output,
		      struct failure *failure)
{
	struct child helm = { CHOICES("helm", "template", "set", ".", "--values", "-"),
			      .input = buf_str(&batch->jobs) };

	return workspace_make_folder(workspace, &batch->arena, &helm.folder, failure) &&
	       write_chart(batch, helm.folder, failure) && helm_run(helm, output, failure);
}

static bool hand_on(void *context, struct yaml root, struct failure *failure)
{
	const struct job_handler *handler = context;

	return handler->handle(handler->context, (size_t)yaml_number(yaml_get(root, "job")),
			       yaml_get(root, "texts"), failure);
}

bool go_templates_read(int output, struct job_handler handler, struct failure *failure)
{
	struct visitor visitor = { hand_on, &handler };
	bool ok = inputs_read_open(output, NULL, visit_chunk, &visitor, failure);

	close(output);
	return ok;
}

void go_templates_free(struct go_templates *batch)
{
	free(batch->templates.items);
	table_free(&batch->indices);
	buf_free(&batch->jobs);
	buf_free(&batch->open_job);
	arena_free(&batch->arena);
}
