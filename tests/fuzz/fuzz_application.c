/* `application`, given an Application and then a release: one run adds all that is needed. */
#include "app/additions.h"
#include "app/sources.h"
#include "pipeline.h"

/* Needs a sync option, and fields of two objects ignored. */
static const char usual_release[] =
	"apiVersion: v1\nkind: Secret\nstringData: {key: value}\n"
	"metadata: {name: key, annotations: {helm.sh/hook: pre-install}}\n"
	"---\napiVersion: apiregistration.k8s.io/v1\nkind: APIService\n"
	"metadata: {name: metrics}\nspec: {caBundle: Cg==}\n";

/* Gives how many settings it added, or -1 if it refuses the Application. */
static int merge(struct str text, const struct plan *plan, struct buf *out)
{
	struct application app = { .chunk = NULL };
	struct failure failure = { 0 };
	additions list = { 0 };
	request_list sources = { 0 };
	const char *unread;
	int added = -1;

	set_standard_input(text);

	bool ok = application_load(&app, "-", &failure) &&
		  application_choose(&app, NULL, false, &failure) &&
		  app_sources_peek(app.body, &app.arena, &sources, &unread, &failure);

	if (ok)
		list = application_merge(&app, (struct needs){ plan, .sources = &sources });
	if (ok && application_write(&app, out, &failure)) {
		added = 0;
		VEC_EACH(addition, &list)
			added += addition->state == ADDITION_MADE;
	}
	REQUIRE(added >= 0 || failure.message.len);
	free(list.items);
	free(sources.items);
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
