/*
 * One parsed document: a flat array of nodes that point into its text.
 *
 * Reading follows Helm and kubectl: aliases and `<<` merges are resolved, and the
 * last of two equal keys wins. Every function takes an absent node, and treats a
 * node of the wrong kind as empty. Texts that they return are borrowed from the
 * document.
 */
#ifndef HOOK2WAVE_YAML_DOC_H
#define HOOK2WAVE_YAML_DOC_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"

enum yaml_kind {
	YAML_ABSENT,
	YAML_PLAIN,
	YAML_QUOTED,
	YAML_BLOCK,
	YAML_ALIAS,
	YAML_MAPPING,
	YAML_SEQUENCE,
};

enum yaml_flag {
	YAML_FLOW = 1, /* a collection in brackets */
	YAML_ANCHORED = 2,
	YAML_TAG_STRING = 4, /* any tag that keeps a scalar from being a number or boolean */
	YAML_TAG_BINARY = 8,
	YAML_TAG_RESOLVED = 16, /* !!int and its like, which resolve even a quoted scalar */
};

/* A node's descendants follow it in the array. A mapping's are key, value, key, value. */
struct yaml_node {
	uint32_t start, end; /* with quotes or brackets, without anchor or tag */
	union {
		uint32_t after;	 /* collection: the index that follows its last descendant */
		uint32_t target; /* alias */
		uint32_t indent; /* block scalar */
	};
	uint8_t kind, flags;
};

/* In JSON a node gains quotes and a comma, or grows as 1e5 does. */
enum { MOST_JSON_GROWTH = 5 };

/* How much of a document is scalars, without indentation. It bounds the size as JSON. */
struct bulk {
	size_t literal;	      /* bytes that are taken as they stand */
	size_t quoted;	      /* bytes in quotes, which escapes and folding may change */
	size_t breaks;	      /* line ends inside either */
	size_t skimmed;	      /* the most that JSON adds to the nodes that were skimmed over */
	size_t skimmed_least; /* the least that those come to in JSON, their text included */
};

/* Spares each small document the cost of starting libfyaml. Zeroed, it is ready for use. */
struct yaml_parser {
	struct fy_parser *events;
	struct fy_diag *diag;
	bool skims; /* the value of an openAPIV3Schema may be left out: see yaml/skim.c */
};

struct yaml_doc {
	struct str text;	    /* borrowed */
	struct yaml_parser *parser; /* borrowed, to parse its edits with; may be NULL */
	struct position origin;
	VEC(struct yaml_node) nodes;
	struct bulk bulk;
	bool has_anchors, has_merges, has_binary;
	bool has_stray_tab; /* harmless, but Go refuses it, so no edit may bring one about */
	struct arena decoded;
	size_t cursor,
		cursor_line; /* the last offset asked for and its line's start, to count from */
	uint32_t cursor_lines;
	VEC(uint32_t)
	line_counts; /* before each block of the text, once the cursor has gone back */
};

/* A node of a document. Zeroed, it is absent. */
struct yaml {
	struct yaml_doc *doc;
	uint32_t index;
	uint32_t limit; /* where its siblings end */
};

struct yaml_entry {
	struct str name;
	struct yaml key, value; /* as written: the value may be an alias */
};

/* The caller frees `items`. */
typedef VEC(struct yaml_entry) yaml_entries;

/* Parses `text`, which is borrowed. `parser` may be NULL. Call yaml_free() whatever the result. */
bool yaml_parse(struct yaml_parser *parser, struct yaml_doc *doc, struct str text,
		struct position origin, struct failure *failure);
void yaml_free(struct yaml_doc *doc);
void yaml_parser_free(struct yaml_parser *parser);

/* For a handler of SIGSEGV: libfyaml 0.7 uses one allocation without checking it. */
bool yaml_crashed_for_memory(void);

/* Absent if the document holds only comments. */
struct yaml yaml_root(struct yaml_doc *doc);

/* The node as written, which may be an alias. It must not be absent. */
static inline const struct yaml_node *yaml_node(struct yaml node)
{
	return &node.doc->nodes.items[node.index];
}

/* What an alias stands for; any other node as it is. */
static inline struct yaml yaml_follow(struct yaml node)
{
	if (node.doc && yaml_node(node)->kind == YAML_ALIAS)
		return (struct yaml){ node.doc, yaml_node(node)->target, 0 };
	return node;
}

/* Never YAML_ALIAS. */
static inline enum yaml_kind yaml_kind(struct yaml node)
{
	return node.doc ? yaml_node(yaml_follow(node))->kind : YAML_ABSENT;
}

/* Children as written: duplicates and merge keys are still there. */
static inline struct yaml yaml_first(struct yaml collection)
{
	collection = yaml_follow(collection);
	if (yaml_kind(collection) < YAML_MAPPING ||
	    yaml_node(collection)->after == collection.index + 1)
		return (struct yaml){ 0 };
	return (struct yaml){ collection.doc, collection.index + 1, yaml_node(collection)->after };
}

static inline uint32_t yaml_index_after(struct yaml node)
{
	return yaml_node(node)->kind >= YAML_MAPPING ? yaml_node(node)->after : node.index + 1;
}

static inline struct yaml yaml_next(struct yaml child)
{
	if (!child.doc)
		return child;
	child.index = yaml_index_after(child);
	return child.index < child.limit ? child : (struct yaml){ 0 };
}

/* A key always has a value, if only a null. */
static inline struct yaml yaml_value_of(struct yaml key)
{
	key.index = yaml_index_after(key);
	return key;
}

static inline struct yaml yaml_first_of(struct yaml collection, enum yaml_kind kind)
{
	return yaml_kind(collection) == kind ? yaml_first(collection) : (struct yaml){ 0 };
}

#define YAML_EACH_ITEM(item, sequence)                                                             \
	for (struct yaml item = yaml_first_of(sequence, YAML_SEQUENCE); item.doc;                  \
	     item = yaml_next(item))

#define YAML_EACH_KEY(key, mapping)                                                                \
	for (struct yaml key = yaml_first_of(mapping, YAML_MAPPING); key.doc;                      \
	     key = yaml_next(yaml_value_of(key)))

bool yaml_is_merge_key(struct yaml key);

struct yaml yaml_get(struct yaml mapping, const char *key);

/* The text under `key`, in `arena`; "" if there is none. */
const char *yaml_copy(struct yaml mapping, const char *key, struct arena *arena);

/* Follows keys separated by dots. */
struct yaml yaml_dig(struct yaml mapping, const char *path);

/* The entries that count, each key once, in order of first appearance. */
yaml_entries yaml_list_entries(struct yaml mapping);

struct position yaml_position(struct yaml node);
struct position yaml_position_at(struct yaml_doc *doc, size_t offset);

#endif
