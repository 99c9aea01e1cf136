/* What `audit` does with its input before it renders: each Application that it finds reads back. */
#include "app/find.h"
#include "app/spec.h"
#include "pipeline.h"

static void read_back(const struct applications *apps, const struct found_app *app)
{
	struct failure failure = { 0 };
	struct app_spec spec = { 0 };
	struct arena arena = { 0 };
	struct buf text = { 0 };
	struct yaml_doc doc;

	if (!applications_parse(apps, app, &text, &doc, &failure) ||
	    !app_spec_read(yaml_root(&doc), &arena, &spec, &failure))
		REQUIRE(failure.message.len);
	else
		REQUIRE(same_text(spec.settings.name, app->name));
	app_settings_free(&spec.settings);
	yaml_free(&doc);
	buf_free(&text);
	buf_free(&failure.message);
	arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct applications apps = { .all = { 0 } };
	struct failure failure = { 0 };

	set_standard_input((struct str){ (const char *)data, size });
	REQUIRE(applications_find(&apps, "-", &failure) || failure.message.len);
	VEC_EACH(app, &apps.all)
		if (!app->error)
			read_back(&apps, app);
	applications_free(&apps);
	buf_free(&failure.message);
	return 0;
}
