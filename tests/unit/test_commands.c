#include "unit.h"

#include "evidence/commands.h"
#include "evidence/hosts.h"
#include "k8s/details.h"

/* `words` has those that must be in the set, and after a "!" those that must not. */
static void expect(struct token_set set, const char *words, const char *script)
{
	for (struct str rest = str_of(words), word; rest.len && str_split(&rest, ' ', &word);) {
		bool is_wanted = word.ptr[0] != '!';

		if (tokens_contain(set, token_hash(str_slice(word, !is_wanted, word.len))) !=
		    is_wanted)
			fail_msg("%.*s, in: %s", STR_ARG(word), script);
	}
}

static struct commands read_script(const char *script, struct arena *arena)
{
	return commands_read(str_of(script), str_of(""), arena);
}

#define APPLY "kubectl apply -f - <<-'END'\n"

TEST(the_objects_that_a_script_writes)
{
	static const struct {
		const char *script;
		unsigned kinds; /* of which it writes one named "a" */
		const char *written;
	} cases[] = {
		{ "kubectl patch secret a -p b", WRITES_SECRETS, "!b" },
		{ "kubectl -n b patch cm/a --patch-file c", WRITES_CONFIG_MAPS, "!b !c" },
		{ "kubectl patch secrets.v1 --type merge \\\n  a -p b", WRITES_SECRETS, "!merge" },
		{ "kubectl create secret generic a --from-file=b", WRITES_SECRETS, "!generic !b" },
		{ "kubectl patch $KIND a -p b", WRITES_ANYTHING, "" },
		{ "kubectl patch deployment a -p b", 0, "" },
		{ "kubectl get secret b; kubectl patch secret a -p c", WRITES_SECRETS, "!b" },
		{ "echo patch secret b; kubectl patch secret a -p c", WRITES_SECRETS, "!b" },
		{ "kubectl get secret a -o yaml |\n  kubectl apply -f -", WRITES_SECRETS, "" },
		{ "kubectl get secret b | sed 's/x/a/' y=c | kubectl apply -f -", WRITES_SECRETS,
		  "b !c" },
		{ "kubectl get cm a | sed $(kubectl get secret B) | kubectl apply -f -",
		  WRITES_CONFIG_MAPS, "" },
		{ "printf 'kind: Secret name: a' | kubectl apply -f -", WRITES_SECRETS, "" },
		{ "printf 'v1\\nkind: Secret name: a' | kubectl apply -f -", WRITES_SECRETS, "" },
		{ "cat a | kubectl apply -f -", WRITES_ANYTHING, "" },
		{ "curl -X PATCH $API/api/v1/namespaces/$NS/secrets/a -d b", WRITES_SECRETS, "!b" },
		{ "curl -X POST $API/api/v1/namespaces/$NS/configmaps -d a -o /tmp/b",
		  WRITES_CONFIG_MAPS, "" },
		{ APPLY
		  "kind: Secret\nmetadata:\n  labels:\n    name: b\n\n  name: a\n  namespace: c\n"
		  "data:\n  name: d\nEND\nkubectl patch secret e -p f",
		  WRITES_SECRETS, "!b !c !d e" },
		{ APPLY "metadata: {name: a}\nkind: ConfigMap\ndata:\n  kind: Secret\nEND",
		  WRITES_CONFIG_MAPS, "" },
		{ APPLY "kind: Pod\nmetadata:\n  name: b\n---\nkind: Secret\nmetadata:\n  name: a",
		  WRITES_SECRETS, "!b" },
		{ APPLY "metadata:\n  name: a\nEND", WRITES_ANYTHING, "" },
		{ "kubectl patch secret b -p c < file\nmetadata:\n  name: a", 0, "b" },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases) {
		struct token_set written = read_script(each->script, &arena).written;

		for (unsigned kind = 1; kind <= WRITES_ANYTHING; kind <<= 1)
			if (tokens_contain(written,
					   rights_token((enum writable)kind, token_of_name("a"))) !=
			    !!(each->kinds & kind))
				fail_msg("kind %u, in: %s", kind, each->script);
		expect(written, each->written, each->script);
	}
	arena_free(&arena);
}

TEST(what_a_script_asks_about_deletes_and_labels)
{
	static const struct {
		const char *script, *targets, *deleted, *labelled, *labels;
	} cases[] = {
		{ "kubectl get pod a -l app=b", "a !b", "!a", "!a", "!app" },
		{ "kubectl delete job a", "!a", "a", "!a", "" },
		{ "kubectl label ns a 'team=x' -l app=b", "!a", "!a", "a", "team !app !ns" },
		{ "N=a\nexport M=b\necho c d=e\nkubectl get pod $N", "a b !c !e", "!a", "", "" },
		{ "N=a\nkubectl get pod b", "!a b", "", "", "" },
		{ "N=a\nkubectl delete pod $N", "!a", "a", "", "" },
		{ "# kubectl get pod a\necho kubectl get pod b\necho; kubectl get pod c\n"
		  "echo | kubectl get pod d\necho && kubectl get pod e",
		  "!a !b c d e", "", "", "" },
		{ APPLY "labels:\n  example.com/a: b\n  c: d\nEND", "", "", "",
		  "example.com/a !c" },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases) {
		struct commands commands = read_script(each->script, &arena);

		expect(commands.targets, each->targets, each->script);
		expect(commands.deleted, each->deleted, each->script);
		expect(commands.labelled, each->labelled, each->script);
		expect(commands.labels, each->labels, each->script);
	}
	arena_free(&arena);
}

TEST(the_services_that_a_script_calls)
{
	static const struct {
		const char *script, *services; /* each as NAME.NAMESPACE, and a space */
	} cases[] = {
		{ "curl http://db/path", "db. " },
		{ "wait db.data:5432", "db.data " },
		{ "psql pg://user:word@db.data.svc.cluster.local", "db.data " },
		{ "ping db-0.db.data.svc:80", "db.data " },
		{ "curl http://www.example.com http://a.b.c.d", "" },
		{ "psql -h db other", "db. " },
		{ "join host a,b c", "a. b. " },
		{ "ssh -h user@db", "db. " },
		{ "psql -x db hostile other key:value DB:5432", "" },
	};
	struct arena arena = { 0 };

	ARRAY_EACH(each, cases) {
		struct link_collector found = { .arena = &arena };
		struct buf services = { 0 };

		hosts_read_script(&found, str_of(each->script));
		VEC_EACH(link, &found.links)
			buf_printf(&services, "%s.%s ", link->name,
				   link->namespace ? link->namespace : "");
		assert_string_equal(buf_text(&services), each->services);
		buf_free(&services);
		free(found.links.items);
	}
	arena_free(&arena);
}

TEST(the_services_through_which_a_script_calls_one_pod)
{
	static const char script[] = "x-0.a.ns x-$i.b x-%d.c x-{}.d x-y.e x 0.f x.g";
	struct arena arena = { 0 };

	expect(read_script(script, &arena).member_services, "a b c d !ns !e !f !g", script);
	expect(read_script("-0.a", &arena).member_services, "!a", "-0.a");
	arena_free(&arena);
}

TEST(the_words_that_could_be_names)
{
	static const char text[] =
		"a.b... --flag Upper under_score Run_Me.sh X.bash X.py ${N:-c} d-e ...";
	struct arena arena = { 0 };
	token_list list = { 0 };

	tokens_add_text(&list, str_of(text));

	struct token_set set = tokens_keep(&list, SIZE_MAX, &arena);

	expect(set, "a.b Run_Me.sh X.bash X.py c d-e", text);
	assert_int_equal(set.len, 6);
	tokens_add_text(&list, str_of("a b a c d"));
	set = tokens_keep(&list, 3, &arena);
	expect(set, "a b c", "the first three");
	assert_int_equal(set.len, 3);
	arena_free(&arena);
}
