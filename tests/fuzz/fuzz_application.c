/* `application`, given an Application and then a release: one run adds all that is needed. */
#include "engines/engines.h"
#include "pipeline.h"
#include "release/app_settings.h"
#include "release/rewrite.h"

/* Needs a sync option, and fields of two objects ignored. */
static const char usual_release[] =
	"apiVersion: v1\nkind: Secret\nstringData: {key: value}\n"
	"metadata: {name: key, annotations: {helm.sh/hook: pre-install}}\n"
	"---\napiVersion: apiregistration.k8s.io/v1\nkind: APIService\n"
	"metadata: {name: metrics}\nspec: {caBundle: Cg==}\n";

/* Gives how many settings it added, or -1 if it refuses the Application. */
static int merge(struct str text, const struct plan *plan, struct buf *out)
{
	struct application app = { 0 };
	struct failure failure = { 0 };
	settings list = { 0 };
	int added = -1;

	application_init(&app);

	bool is_read = read_text(&app.file, text),
	     ok = is_read && application_check(&app, "input", NULL, &failure);

	if (ok)
		list = application_merge(&app, plan);
	if (ok && rewrite_release(&app.file, &failure)) {
		added = 0;
		VEC_EACH(setting, &list)
			added += setting->state == SETTING_ADDED;
		write_text(&app.file, out);
	}
	REQUIRE(added >= 0 || !is_read || failure.message.len);
	free(list.items);
	application_free(&app);
	buf_free(&failure.message);
	return added;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config config;
	struct str input = { (const char *)data, size }, text = next_file(&input);
	struct buf first = { 0 }, second = { 0 };
	struct rewriting needy;

	if (!config.rules.len)
		load_config(&config, "");
	if (rewriting_run(&needy, &config, &engine_argocd,
			  input.len ? input : str_of(usual_release)) &&
	    merge(text, &needy.release.plan, &first) >= 0) {
		REQUIRE(merge(buf_str(&first), &needy.release.plan, &second) == 0);
		REQUIRE(str_equal(buf_str(&first), buf_str(&second)));
	}
	rewriting_free(&needy);
	buf_free(&first);
	buf_free(&second);
	return 0;
}
