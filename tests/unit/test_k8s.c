#include "unit.h"

#include "base/mem.h"
#include "k8s/hooks.h"

TEST(argo_cd_s_phase_for_each_spelling)
{
	static const struct {
		const char *helm, *argo;
		enum phase phase;
	} cases[] = {
		{ NULL, NULL, PHASE_SYNC },
		{ "crd-install", NULL, PHASE_SYNC },
		{ "post-install, pre-upgrade", NULL, PHASE_PRE },
		{ "post-upgrade", NULL, PHASE_POST },
		{ "Pre-Install", NULL, PHASE_NEVER },
		{ "test", NULL, PHASE_NEVER },
		{ "pre-install", "PostSync", PHASE_POST },
		{ "pre-install", "Skip", PHASE_NEVER },
	};

	ARRAY_EACH(each, cases)
		assert_int_equal(argo_phase(each->helm, each->argo), each->phase);
}

TEST(options_merge_by_name_and_keep_their_spelling_otherwise)
{
	struct buf list = { 0 };

	buf_puts(&list, "Prune=true, Validate=false");
	options_merge(&list, "Validate=false");
	assert_string_equal(buf_text(&list), "Prune=true, Validate=false");
	options_merge(&list, "Prune=false,PruneLast=true");
	assert_string_equal(buf_text(&list), "Prune=false,Validate=false,PruneLast=true");
	buf_free(&list);
}
