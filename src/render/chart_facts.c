#include "render/chart_facts.h"

#include "base/file.h"
#include "base/glob.h"
#include "base/spelling.h"
#include "base/table.h"
#include "k8s/removed.h"

#include <ctype.h>

/* A file or a named template calls another, or `lookup`. */
struct call {
	const char *caller, *callee;
};

#define LOOKUP "\nlookup"

struct scan {
	struct chart_facts *facts;
	const struct workspace *workspace;
	struct arena *arena;
	struct failure *failure;
	struct table folders, versions;
	text_list api_versions;
	unsigned depth; /* in subcharts */
	VEC(struct call) calls;
	const char *file, *definition; /* that are being read; either may be NULL */
};

static void add_call(struct scan *scan, struct str callee)
{
	const char *callers[] = { scan->file, scan->definition };

	ARRAY_EACH(caller, callers)
		if (*caller)
			VEC_PUSH(&scan->calls,
				 (struct call){ *caller, arena_text(scan->arena, callee) });
}

static void add_api_version(struct scan *scan, struct str literal)
{
	const char *text = arena_text(scan->arena, literal), *last = strrchr(text, '/');

	if (!glob_fits("[a-z]*/v[0-9]*", text) || strpbrk(text, " ,%"))
		return;

	bool has_kind = isupper((unsigned char)last[1]);
	const char *version =
		has_kind ? arena_text(scan->arena, (struct str){ text, (size_t)(last - text) })
			 : text;

	if (!api_removed_in(version, has_kind ? last + 1 : "") &&
	    table_add(&scan->versions, text_key(literal)))
		VEC_PUSH(&scan->api_versions, text);
}

static void read_word(struct scan *scan, struct str word)
{
	scan->facts->names_operation |=
		str_ends(word, ".IsInstall") || str_ends(word, ".IsUpgrade");
	scan->facts->names_now |= str_is(word, "now");
	if (str_is(word, "lookup"))
		add_call(scan, str_of(LOOKUP));
}

/* `previous` is the word before it. */
static void read_literal(struct scan *scan, struct str literal, struct str previous, bool asks)
{
	if (str_is(previous, "define"))
		scan->definition = arena_text(scan->arena, literal);
	else if (str_is_among(previous, "include template"))
		add_call(scan, literal);
	else if (asks)
		add_api_version(scan, literal);
}

static size_t end_of_literal(struct str text, size_t start)
{
	size_t at = start + 1;

	while (at < text.len && text.ptr[at] != text.ptr[start])
		at += text.ptr[at] == '\\' && text.ptr[start] == '"' ? 2 : 1;
	return smaller(at, text.len);
}

static void read_action(struct scan *scan, struct str action)
{
	bool asks = str_contains_nocase(action, "apiversions");
	struct str previous = str_of("");

	for (size_t at = 0, end; at < action.len; at = end + (end == at)) {
		end = at;
		while (isalnum((unsigned char)str_at(action, end)) ||
		       is_any_of(str_at(action, end), "._$"))
			end++;
		if (end > at) {
			previous = str_slice(action, at, end);
			read_word(scan, previous);
		} else if (is_any_of(action.ptr[at], "\"`")) {
			end = end_of_literal(action, at);
			read_literal(scan, str_slice(action, at + 1, end++), previous, asks);
			previous = str_of("");
		}
	}
}

static size_t find_pair(struct str text, size_t at, const char *pair)
{
	while ((at = str_find(text, at, pair[0])) < text.len && str_at(text, at + 1) != pair[1])
		at++;
	return at;
}

static void read_text(struct scan *scan, struct str text)
{
	scan->definition = NULL;
	for (size_t at = 0, end; (at = find_pair(text, at, "{{")) < text.len; at = end) {
		struct str rest = str_slice(text, at + strlen("{{"), text.len);
		bool is_comment = str_starts(rest, "/*") || str_starts(rest, "- /*");

		end = find_pair(text, at + strlen("{{"), is_comment ? "*/" : "}}");
		if (!is_comment)
			read_action(scan, str_slice(text, at, end));
	}
}

/* A subchart may go by an alias, so all of them count as one. */
static const char *file_key(bool is_in_subchart, const char *name, struct arena *arena)
{
	return arena_printf(arena, "%s/%s", is_in_subchart ? "subchart" : "chart", name);
}

static bool read_file(struct scan *scan, const char *path, const char *name)
{
	struct buf text = { 0 };
	bool ok = file_read_path(path, &text) || FAIL_ERRNO(scan->failure, path, "read");

	scan->file = str_starts(str_of(name), "templates/")
			     ? file_key(scan->depth, name, scan->arena)
			     : NULL;
	read_text(scan, buf_str(&text));
	buf_free(&text);
	return ok;
}

static bool unpack(const void *archive, const char *folder, struct failure *failure)
{
	struct child tar = { .argv = CHOICES("tar", "-xzf", archive, "-C", folder) };

	return child_run(&tar, NULL, failure);
}

static bool read_folder(struct scan *scan, const char *folder, const char *prefix);

/* `name` is its path in its own chart. */
static bool read_entry(struct scan *scan, const char *path, const char *name)
{
	bool is_subchart = str_starts(str_of(name), "charts/");
	const char *temp = scan->workspace->temp.path;

	/* An archive may hold a link to anywhere, which Helm would not follow. */
	if (file_is_within(path, temp) && !file_leads_within(scan->arena, path, temp))
		return true;
	if (is_subchart && str_ends(str_of(name), ".tgz"))
		return workspace_share(scan->workspace,
				       (struct shared_folder){ path, unpack, path }, scan->arena,
				       &path, scan->failure) &&
		       read_folder(scan, path, "charts/");
	if (file_is_folder(path))
		return !(is_subchart || glob_fits("{charts,templates,templates/*}", name)) ||
		       read_folder(scan, path,
				   is_subchart ? "" : arena_printf(scan->arena, "%s/", name));
	return !glob_fits("{values.yaml,templates/*}", name) ||
	       same_text(name, "templates/NOTES.txt") || !file_exists(path) ||
	       read_file(scan, path, name);
}

static bool read_folder(struct scan *scan, const char *folder, const char *prefix)
{
	folder_entries entries;

	if (!table_add(&scan->folders, text_key(str_of(file_real_path(scan->arena, folder)))))
		return true;
	if (!file_list(folder, scan->arena, &entries))
		return FAIL_ERRNO(scan->failure, folder, "list");
	scan->depth += same_text(prefix, "charts/");
	VEC_EACH(entry, &entries)
		if (!read_entry(scan, entry->path,
				arena_printf(scan->arena, "%s%s", prefix, entry->name)))
			return false;
	scan->depth -= same_text(prefix, "charts/");
	return true;
}

static void find_lookups(struct scan *scan)
{
	struct table callers = { 0 };
	text_list files = { 0 };

	table_add(&callers, text_key(str_of(LOOKUP)));
	for (uint32_t known = 0; known < callers.len;) {
		known = callers.len;
		VEC_EACH(call, &scan->calls)
			if (table_has(&callers, text_key(str_of(call->callee))) &&
			    table_add(&callers, text_key(str_of(call->caller))) &&
			    glob_fits("*chart/templates/[!_]*", call->caller))
				VEC_PUSH(&files, call->caller);
	}
	ARENA_TAKE_VEC(scan->arena, &scan->facts->lookups, &files);
	table_free(&callers);
}

bool chart_facts_read(const char *folder, struct str values, const struct workspace *workspace,
		      struct arena *arena, struct chart_facts *facts, struct failure *failure)
{
	struct scan scan = { facts, workspace, arena, .failure = failure };

	read_text(&scan, values);

	bool ok = read_folder(&scan, folder, "");

	find_lookups(&scan);
	ARENA_TAKE_VEC(arena, &facts->api_versions, &scan.api_versions);
	free(scan.calls.items);
	table_free(&scan.folders);
	table_free(&scan.versions);
	return ok;
}

static bool calls_lookup(const struct chart_facts *facts, const char *path, struct arena *arena)
{
	const char *own = strstr(path, "/templates/");
	const char *key = own ? file_key(strstr(path, "/charts/"), own + 1, arena) : NULL;

	VEC_EACH(file, &facts->lookups)
		if (same_text(*file, key))
			return true;
	return false;
}

const char *chart_facts_lookup_in(const struct chart_facts *facts, struct str text,
				  struct arena *arena)
{
	for (size_t start = 0, end = 0; facts->lookups.len && start < text.len; start = ++end) {
		while (end < text.len && !is_any_of(text.ptr[end], " \n\"():"))
			end++;

		const char *word = arena_text(arena, str_slice(text, start, end));

		if (calls_lookup(facts, word, arena))
			return word;
	}
	return NULL;
}
