#include "unit.h"

#include "evidence/guess.h"
#include "evidence/secrets.h"

/* Both lists end in NULL. */
static void expect(bool (*holds)(struct str), const char *const *like, const char *const *unlike)
{
	for (; *like; like++)
		if (!holds(str_of(*like)))
			fail_msg("it does not hold for \"%s\"", *like);
	for (; *unlike; unlike++)
		if (holds(str_of(*unlike)))
			fail_msg("it holds for \"%s\"", *unlike);
}

#define TEXTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

TEST(dates_and_times_in_a_name)
{
	static const struct {
		const char *name;
		enum stamp stamp;
	} cases[] = {
		{ "job-20260101", STAMP_OF_DATE },
		{ "2026-12-31-job", STAMP_OF_DATE },
		{ "job-2026.03.14t09", STAMP_OF_DATE },
		{ "job-202603140926", STAMP_OF_TIME },
		{ "job-2026-03-14T09-26-00", STAMP_OF_TIME },
		{ "v2-job-1600000000", STAMP_OF_TIME },
		{ "job-1500000000", NO_STAMP },
		{ "job-9700000000", NO_STAMP },
		{ "job-170000000", NO_STAMP },
		{ "job-2026031", NO_STAMP },
		{ "job-20260014", NO_STAMP },
		{ "job-20261314", NO_STAMP },
		{ "job-20260300", NO_STAMP },
		{ "job-20260332", NO_STAMP },
		{ "job-19990314", NO_STAMP },
		{ "job-920260314", NO_STAMP },
		{ "job-2026x0314", NO_STAMP },
		{ "job-2026--0314", NO_STAMP },
		{ "job-202603140926001", NO_STAMP },
		{ "job-20260314092600123456", NO_STAMP },
	};

	ARRAY_EACH(each, cases)
		if (guess_stamp(str_of(each->name)) != each->stamp)
			fail_msg("%s", each->name);
}

TEST(a_first_revision_at_the_end_of_a_name)
{
	expect(guess_ends_in_revision, TEXTS("migrate-1", "migrate-r1", "migrate-rev1"),
	       TEXTS("migrate-2", "migrate-11", "migrate-1-4-1", "migrate"));
}

TEST(labels_that_hold_a_version)
{
	static const struct {
		const char *key, *value, *workload;
		bool is_version, changes;
	} cases[] = {
		{ "chart", "db-1.2.3", "db", true, true },
		{ "chart", "db-1.2.3", "db-1-2-3", true, false },
		{ "chart", "db-1.2.3", "db-1-2-4", true, true },
		{ "chart", "db-1.2.3", "db-2-2-3", true, true },
		{ "chart", "db.2", "db", false, false },
		{ "chart", "db-1.x", "db", false, false },
		{ "chart", "db-1-2", "db", false, false },
		{ "version", "stable", "db", true, false },
		{ "version", "", "db", false, false },
		{ "commit", "9fceb02", "db", false, true },
		{ "commit", "9fceb0", "db", false, false },
		{ "team", "9fceb02", "db", false, false },
		{ "built", "20260314", "db", false, true },
	};

	ARRAY_EACH(each, cases) {
		struct str key = str_of(each->key), value = str_of(each->value);

		if (guess_is_version(key, value) != each->is_version ||
		    guess_label_changes(key, value, each->workload) != each->changes)
			fail_msg("%s: %s, of %s", each->key, each->value, each->workload);
	}
}

TEST(a_kind_s_plural_and_scope)
{
	static const struct {
		const char *kind, *plural;
		bool is_cluster_scoped;
	} cases[] = {
		{ "Patch", "patches", false },
		{ "Class", "classes", false },
		{ "Y", "ys", false },
		{ "Cluster", "clusters", false },
		{ "ClusterPolicy", "clusterpolicies", true },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases) {
		struct resource resource = { .kind = { .group = "example.com",
						       .name = each->kind } };

		resource.row = kind_row_of(resource.kind);
		assert_string_equal(guess_plural(&resource, &arena), each->plural);
		assert_int_equal(guess_cluster_scope(resource.kind), each->is_cluster_scoped);
	}
	arena_free(&arena);
}

TEST(values_that_look_generated)
{
	expect(secret_looks_generated,
	       TEXTS("q7Xk2Lm9Pz", "qqXXkkLLmm", "user:q7Xk2Lm9Pz@db", "-----BEGIN KEY-----",
		     "0a1b2c3d4e5f60718293a4b5", "zzzz1111zzzz1111zzzz11111",
		     "123e4567-e89b-42d3-a456-426614174000", "ab;cd(efgh", "abcdefg;hijklmn("),
	       TEXTS("q7Xk2Lm9P", "qqqXXXkkLL", "connectionTimeoutSeconds",
		     "0a1b2c3d4e5f60718293a4b", "z7x2k9q4w8", "0A1b2C3d4E",
		     "aaaaaaaaaaaa111111111111", "123e4567-e89b-12d3-a456-426614174000",
		     "123e4567-e89b-42d3-a456-42661417400", "123e4567-e89b-42d3-a456-42661417-000",
		     "a;b(c)d*e", "abcdefgh;ijklmno(", "ab;cd(\nefgh", "{ab;cd(efgh"));
}

TEST(values_that_are_encrypted)
{
	expect(secret_is_encrypted,
	       TEXTS("ENC[AES256_GCM,data:eA==]\n", "<path:a/b#c>", "vault:a/b#c", "ref+vault://a",
		     "$ANSIBLE_VAULT;1.1\n3131",
		     "-----BEGIN PGP MESSAGE-----\nhQ\n-----END PGP MESSAGE-----"),
	       TEXTS("ENC[a", "a]", "ENC[a] and ENC[b]", "vault:a\npassword", "hunter2",
		     "-----BEGIN PGP MESSAGE-----\nhunter2"));
}

TEST(a_value_mixes_settings_if_two_renders_share_a_typed_word)
{
	static const struct {
		const char *first, *second;
		bool mixes;
	} cases[] = {
		{ "q7Xk2Lm9Pz@app", "Zr4Tb8Wn1c@app", true },
		{ "q7Xk2Lm9Pz@db", "Zr4Tb8Wn1c@db", false },
		{ "q7Xk2Lm9Pz@app", "Zr4Tb8Wn1c@web", false },
		{ "q7Xk2Lm9Pz:Zr4Tb8Wn1c", "q7Xk2Lm9Pz:W3nc8Tb4Zr", false },
		{ "base64:q7Xk2Lm9Pz", "base64:Zr4Tb8Wn1c", false },
		{ "q7X+abc/k2", "Zr4+abc/Tb", false },
		{ "-----BEGIN KEY-----\nq7\n-----END KEY-----",
		  "-----BEGIN KEY-----\nZr\n-----END KEY-----", false },
		{ "-----BEGIN KEY-----\nq7\n-----END KEY-----\nport",
		  "-----BEGIN KEY-----\nZr\n-----END KEY-----\nport", true },
		{ "-----BEGIN KEY-----\nport", "-----BEGIN KEY-----\nport", false },
	};

	ARRAY_EACH(each, cases)
		if (secret_mixes_settings(str_of(each->first), str_of(each->second)) != each->mixes)
			fail_msg("%s", each->first);
}
