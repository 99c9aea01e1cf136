/*
 * usage: print_fleet CHECKOUT FILE
 * Prints the Applications of the one set in FILE, or the render of its one Application, for
 * tests/live/oracle.py. It exits 2 if that fails, and 3 if it is skipped.
 */
#include "app/set.h"
#include "audit/fleet.h"
#include "run/run.h"

#include <stdio.h>

static bool print_app(void *unused, const struct found *found, struct failure *failure)
{
	(void)unused;
	(void)failure;
	return printf("---\n%s\n", found->json.ptr) > 0;
}

static bool print_chunk(void *unused, const struct chunk *chunk, struct failure *failure)
{
	struct manifest manifest;
	struct yaml_doc doc;
	bool ok = yaml_parse(NULL, &doc, chunk->body, chunk->at, failure) &&
		  manifest_read(&doc, &manifest, failure);

	(void)unused;
	for (struct yaml node = ok ? manifest.first : (struct yaml){ 0 }; node.doc;
	     node = yaml_next(node))
		printf("---\n%s\n", value_json(value_of_yaml(node, &doc.decoded), &doc.decoded));
	ok = ok && (manifest.type != MANIFEST_OTHER || FAIL(failure, chunk->at, "not a resource"));
	yaml_free(&doc);
	return ok;
}

static bool print(struct fleet *fleet, struct surroundings where, struct failure *failure)
{
	const struct member *member = fleet->members.items;
	static request_list requests;
	static struct yaml_doc doc;
	static struct buf text;

	if (fleet->members.len != 1 || member->found.error)
		return FAIL(failure, NOWHERE, "it has not just one Application or set");
	if (!fleet_parse(fleet, member, &text, &doc, failure))
		return false;
	if (member->found.kind == FOUND_SET)
		return set_expand(yaml_root(&doc), where, &(struct finder){ .take = print_app },
				  &fleet->arena, failure);
	return app_sources_read(yaml_root(&doc), where, &fleet->arena, &requests, failure) &&
	       run_read_renders(requests, true, print_chunk, NULL, failure);
}

int main(int argc, const char **argv)
{
	static struct config config;
	static struct fleet fleet = { .installation.config = &config };
	static struct failure failure;
	struct workspace workspace;

	if (argc != 3 ||
	    !workspace_open(&workspace, &(text_list){ argv + 1, 1, 1 }, &fleet.arena, &failure))
		return 1;

	bool ok = fleet_add_input(&fleet, argv[2], &failure) &&
		  print(&fleet, (struct surroundings){ &workspace, &fleet.installation }, &failure);

	temp_folder_close(&workspace.temp);
	(void)fputs(failure_take(&failure, &fleet.arena), stderr);
	return ok ? 0 : 2 + failure.is_skip;
}
