/* The wrapper's arguments, one to a line: none is lost or changed unless it speaks of hook2wave. */
#include "pipeline.h"

#include "cmp/wrapper.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct failure failure = { 0 };
	struct arena arena = { 0 };
	text_list given = { 0 };
	struct request call;

	for (struct str rest = { (const char *)data, size }, line; str_split(&rest, '\n', &line);)
		VEC_PUSH(&given, arena_text(&arena, line));
	VEC_PUSH(&given, NULL);
	if (!wrapper_read(given.items, &call, &arena, &failure)) {
		REQUIRE(failure.message.len);
	} else if (!str_contains((struct str){ (const char *)data, size }, "hook2wave")) {
		REQUIRE(call.argv.len == given.len + 1);
		for (size_t i = 0; i < given.len; i++)
			REQUIRE(call.argv.items[i + 1] == given.items[i]);
	} else if (call.opt_in.is_on) {
		struct request again;

		/* What Helm gets has none of our parameters left. */
		REQUIRE(wrapper_read(call.argv.items + 1, &again, &arena, &failure));
		REQUIRE(!again.opt_in.is_on || again.opt_in.config);
	}
	free(given.items);
	arena_free(&arena);
	buf_free(&failure.message);
	return 0;
}
