/*
 * What `audit` does with its input before it runs any program: each Application that it finds reads
 * back, and each set expands or says why not.
 */
#include "app/field_types.h"
#include "app/set.h"
#include "audit/fleet.h"
#include "pipeline.h"

static bool parse_generated(void *unused, const struct found *found, struct failure *failure)
{
	struct yaml_doc doc;
	bool ok = yaml_parse(NULL, &doc, found->json, NOWHERE, failure);

	(void)unused;
	yaml_free(&doc);
	return ok;
}

/* Go templates are reworded, and then fail, since there is no folder for Helm's chart. */
static bool take(const struct fleet *fleet, const struct member *member, struct yaml root,
		 struct arena *arena, struct failure *failure)
{
	static const struct workspace nowhere = { .own_folder = "/dev/null" };
	struct app_spec spec = { 0 };

	if (member->found.kind == FOUND_SET)
		return set_expand(root, (struct surroundings){ &nowhere, &fleet->installation },
				  &(struct finder){ .take = parse_generated }, arena, failure);

	bool ok = field_types_check_app(root, failure) &&
		  app_spec_read(root, arena, &spec, failure) &&
		  installation_apply(&fleet->installation, root, arena, &spec.settings, failure);

	REQUIRE(!ok || same_text(spec.settings.name, member->found.name));
	app_settings_free(&spec.settings);
	return ok;
}

static void read_back(const struct fleet *fleet, const struct member *member)
{
	struct failure failure = { 0 };
	struct arena arena = { 0 };
	struct buf text = { 0 };
	struct yaml_doc doc;

	REQUIRE((fleet_parse(fleet, member, &text, &doc, &failure) &&
		 take(fleet, member, yaml_root(&doc), &arena, &failure)) ||
		failure.message.len);
	yaml_free(&doc);
	buf_free(&text);
	buf_free(&failure.message);
	arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct config config = { 0 };
	struct fleet fleet = { .installation.config = &config };
	struct failure failure = { 0 };

	set_standard_input((struct str){ (const char *)data, size });
	REQUIRE(fleet_add_input(&fleet, "-", &failure) || failure.message.len);
	VEC_EACH(member, &fleet.members)
		if (!member->found.error)
			read_back(&fleet, member);
	fleet_free(&fleet);
	buf_free(&failure.message);
	return 0;
}
