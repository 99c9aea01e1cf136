/* The only calls to libfyaml. Its tree API stops at depth 64, so this uses events. */
#include "yaml/doc.h"

#include "base/limits.h"
#include "base/table.h"
#include "base/utf8.h"
#include "yaml/lines.h"
#include "yaml/scan.h"

#include <errno.h>
#include <libfyaml.h>
#include <signal.h>

/* What a node would come to with its aliases written out. */
struct extent {
	size_t bytes;
	uint32_t depth;
};

struct anchor {
	uint32_t node;
	struct extent extent;
	bool closed;
};

struct open_collection {
	uint32_t node, anchor;
	size_t aliased_before;
	uint32_t depth; /* of its deepest child */
	bool is_mapping, wants_value;
};

struct builder {
	struct yaml_doc *doc;
	struct failure *failure;
	struct scan scan;
	struct tally tally;
	size_t bom_len;
	size_t next_block;
	size_t end; /* of the last thing read */
	size_t aliased_bytes;
	VEC(struct open_collection) open;
	VEC(struct anchor) anchors;
	struct table anchor_names;
};

/* An alias to a short scalar still costs its readers a node. */
enum { BYTES_PER_NODE = 16 };

/* Text that was copied from a web page looks right, so the syntax error alone would puzzle. */
static const char *paste_hint(struct str text, size_t offset)
{
	struct str line = str_slice(text, line_start(text, offset), line_next(text, offset));

	if (str_starts(line, "```"))
		return " (remove the Markdown fence)";
	if (str_contains(line, "\xc2\xa0"))
		return " (this line has a no-break space, which is not a space to YAML)";
	return "";
}

static bool fail_at(struct builder *b, size_t offset, const char *problem)
{
	struct position at = yaml_position_at(b->doc, offset);

	if (!strcmp(problem, SCAN_TOO_DEEP))
		return FAIL(b->failure, at, "this exceeds the nesting limit of %d levels",
			    LIMIT_NESTING);
	if (!strcmp(problem, SCAN_TOO_MANY_VALUES))
		return FAIL(b->failure, at, "this document exceeds the limit of %d values",
			    LIMIT_DOCUMENT_VALUES);
	return FAIL(b->failure, at, "invalid YAML: %s%s", problem,
		    paste_hint(b->doc->text, offset));
}

static uint32_t locate(struct builder *b, size_t offset)
{
	if (b->scan.repairs.shifts.len)
		offset = repairs_locate(&b->scan.repairs, offset);
	offset += b->bom_len;
	return (uint32_t)(offset < b->doc->text.len ? offset : b->doc->text.len);
}

static size_t token_start(struct fy_token *token)
{
	return fy_token_start_mark(token)->input_pos;
}

static size_t token_end(struct fy_token *token)
{
	return fy_token_end_mark(token)->input_pos;
}

static struct str token_text(struct fy_token *token)
{
	size_t len = 0;
	const char *text = fy_token_get_text(token, &len);

	if (!text)
		mem_exhausted();
	return (struct str){ text, len };
}

static uint8_t tag_flags(struct fy_token *tag)
{
	struct str name = token_text(tag);

	if (str_is(name, "tag:yaml.org,2002:binary"))
		return YAML_TAG_STRING | YAML_TAG_BINARY;
	if (str_is(name, "tag:yaml.org,2002:int") || str_is(name, "tag:yaml.org,2002:float") ||
	    str_is(name, "tag:yaml.org,2002:bool") || str_is(name, "tag:yaml.org,2002:null"))
		return YAML_TAG_RESOLVED;
	return YAML_TAG_STRING;
}

static struct open_collection *parent(const struct builder *b)
{
	return b->open.len ? &b->open.items[b->open.len - 1] : NULL;
}

/* Filled in where it lies: copying a node that was just put together stalls the processor. */
static inline struct yaml_node *add_node(struct builder *b, enum yaml_kind kind)
{
	VEC_PUSH(&b->doc->nodes, (struct yaml_node){ 0 });
	b->doc->nodes.items[b->doc->nodes.len - 1].kind = (uint8_t)kind;
	return &b->doc->nodes.items[b->doc->nodes.len - 1];
}

/* For the node added last. Returns the anchor's index, or TABLE_NONE if `name` is NULL. */
static inline uint32_t add_anchor(struct builder *b, struct fy_token *name)
{
	if (!name)
		return TABLE_NONE;
	*table_slot(&b->anchor_names, text_key(token_text(name))) = (uint32_t)b->anchors.len;
	VEC_PUSH(&b->anchors, (struct anchor){ .closed = false });
	b->doc->nodes.items[b->doc->nodes.len - 1].flags |= YAML_ANCHORED;
	b->doc->has_anchors = true;
	return (uint32_t)b->anchors.len - 1;
}

static inline bool finish_node(struct builder *b, uint32_t index, uint32_t anchor,
			       struct extent extent)
{
	const struct yaml_node *node = &b->doc->nodes.items[index];
	struct open_collection *open = parent(b);

	b->end = node->end;
	if (anchor != TABLE_NONE) {
		extent.bytes +=
			node->end - node->start + (b->doc->nodes.len - index) * BYTES_PER_NODE;
		b->anchors.items[anchor] = (struct anchor){ index, extent, true };
	}
	if (b->open.len + extent.depth > LIMIT_NESTING)
		return fail_at(b, node->start, SCAN_TOO_DEEP);
	if (!open)
		return true;
	if (extent.depth > open->depth)
		open->depth = extent.depth;
	if (!open->is_mapping)
		return true;
	open->wants_value = !open->wants_value;
	if (open->wants_value && node->start == node->end)
		return fail_at(b, node->start, "a key is missing before this colon");
	if (open->wants_value && extent.depth)
		return fail_at(b, node->start,
			       "a key must be a scalar; is this a template that was not rendered?");
	return true;
}

/* The two versions of libfyaml disagree on where an empty scalar is. Here it follows its colon. */
static uint32_t place_empty(struct builder *b, struct fy_event_scalar_data *scalar)
{
	const struct open_collection *open = parent(b);
	size_t at = b->end, next = skip_to_token(b->doc->text, at);
	struct fy_token *properties[] = { scalar->anchor, scalar->tag };

	if (open && str_at(b->doc->text, next) == (open->wants_value ? ':' : '-'))
		at = next + 1;
	ARRAY_EACH(token, properties)
		if (*token && locate(b, token_end(*token)) > at)
			at = locate(b, token_end(*token));
	return (uint32_t)at;
}

/* libfyaml sees a plain stand-in for a block scalar. */
static void place_scalar(struct builder *b, struct fy_token *token, struct yaml_node *node)
{
	enum fy_scalar_style style = fy_token_scalar_style(token);
	size_t quotes = style == FYSS_SINGLE_QUOTED || style == FYSS_DOUBLE_QUOTED ? 1 : 0;

	node->kind = quotes ? YAML_QUOTED : YAML_PLAIN;
	node->start = locate(b, token_start(token) - quotes);
	node->end = locate(b, token_end(token) + quotes);
	if (b->next_block == b->scan.blocks.len)
		return;

	const struct block_scalar *block = &b->scan.blocks.items[b->next_block];

	if (node->start == block->start + b->bom_len && node->end > node->start) {
		node->kind = YAML_BLOCK;
		node->start = block->start + (uint32_t)b->bom_len;
		node->end = block->end + (uint32_t)b->bom_len;
		node->indent = block->indent;
		b->next_block++;
	}
}

static bool add_scalar(struct builder *b, struct fy_event_scalar_data *scalar)
{
	uint32_t index = (uint32_t)b->doc->nodes.len;
	struct yaml_node *node = add_node(b, YAML_PLAIN);

	if (scalar->tag)
		node->flags = tag_flags(scalar->tag);
	b->doc->has_binary |= (node->flags & YAML_TAG_BINARY) != 0;
	if (scalar->value)
		place_scalar(b, scalar->value, node);
	if (node->end > node->start)
		tally_add(&b->tally, node->start - b->bom_len, node->end - b->bom_len);
	else
		node->start = node->end = place_empty(b, scalar);
	b->doc->has_merges |= node->end - node->start == 2 && b->doc->text.ptr[node->start] == '<';
	return finish_node(b, index, add_anchor(b, scalar->anchor), (struct extent){ 0 });
}

static bool add_alias(struct builder *b, struct fy_token *name)
{
	uint32_t found = table_get(&b->anchor_names, text_key(token_text(name)));
	uint32_t index = (uint32_t)b->doc->nodes.len;
	struct yaml_node node = { .start = locate(b, token_start(name) - 1),
				  .end = locate(b, token_end(name)),
				  .kind = YAML_ALIAS };

	if (found >= b->anchors.len)
		return fail_at(b, node.start, "this alias has no anchor in its document");

	struct anchor anchor = b->anchors.items[found];

	if (!anchor.closed)
		return fail_at(b, node.start, "this alias is inside its own anchor");
	b->aliased_bytes += anchor.extent.bytes;
	if (b->aliased_bytes > MIB(LIMIT_ALIAS_MIB))
		return FAIL(b->failure, yaml_position_at(b->doc, node.start),
			    "this document exceeds the alias expansion limit of %d MiB",
			    LIMIT_ALIAS_MIB);
	node.target = anchor.node;
	tally_add(&b->tally, node.start - b->bom_len, node.end - b->bom_len);
	*add_node(b, YAML_ALIAS) = node;
	return finish_node(b, index, TABLE_NONE, anchor.extent);
}

static void open_collection(struct builder *b, enum yaml_kind kind, struct fy_token *token,
			    struct fy_token *anchor)
{
	struct yaml_node *node = add_node(b, kind);

	node->start = token ? locate(b, token_start(token)) : (uint32_t)b->end;
	if (token && str_at(b->doc->text, node->start) == (kind == YAML_MAPPING ? '{' : '[') &&
	    token_end(token) > token_start(token))
		node->flags = YAML_FLOW;
	b->end = node->start + (node->flags ? 1U : 0U);
	VEC_PUSH(&b->open,
		 (struct open_collection){ (uint32_t)b->doc->nodes.len - 1, add_anchor(b, anchor),
					   b->aliased_bytes, .is_mapping = kind == YAML_MAPPING });
}

static bool close_collection(struct builder *b, struct fy_token *token)
{
	if (!b->open.len)
		return fail_at(b, b->end, "a bracket closes nothing");

	struct open_collection open = b->open.items[--b->open.len];
	struct yaml_node *node = &b->doc->nodes.items[open.node];

	node->after = (uint32_t)b->doc->nodes.len;
	node->end =
		node->flags & YAML_FLOW && token ? locate(b, token_end(token)) : (uint32_t)b->end;
	/* The mapping in `[a: b]` starts at its colon, as libfyaml tells it. */
	if (node->after > open.node + 1 && node[1].start < node->start)
		node->start = node[1].start;
	return finish_node(
		b, open.node, open.anchor,
		(struct extent){ b->aliased_bytes - open.aliased_before, open.depth + 1 });
}

static bool add_event(struct builder *b, struct fy_event *event)
{
	switch (event->type) {
	case FYET_SCALAR:
		return add_scalar(b, &event->scalar);
	case FYET_ALIAS:
		return add_alias(b, event->alias.anchor);
	case FYET_MAPPING_START:
		open_collection(b, YAML_MAPPING, event->mapping_start.mapping_start,
				event->mapping_start.anchor);
		return true;
	case FYET_SEQUENCE_START:
		open_collection(b, YAML_SEQUENCE, event->sequence_start.sequence_start,
				event->sequence_start.anchor);
		return true;
	case FYET_MAPPING_END:
		return close_collection(b, event->mapping_end.mapping_end);
	case FYET_SEQUENCE_END:
		return close_collection(b, event->sequence_end.sequence_end);
	case FYET_DOCUMENT_START:
		return !b->doc->nodes.len || fail_at(b, skip_to_token(b->doc->text, b->end),
						     "this text follows the end of the document");
	default:
		return true;
	}
}

static bool fail_as_libfyaml_says(struct builder *b, struct fy_diag *diag)
{
	void *iterator = NULL;
	const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &iterator);

	/* libfyaml reports a failed allocation as it does bad syntax. */
	if (errno == ENOMEM)
		mem_exhausted();
	if (!error)
		return fail_at(b, b->end, "the parser stopped here");

	size_t at = error->fyt ? locate(b, token_start(error->fyt)) : b->end;

	/* The one message that would quote more than a character of the manifest. */
	return fail_at(b, at,
		       strstr(error->msg, "tag") ? "a value that starts with ! must be quoted"
						 : error->msg);
}

static bool read_events(struct builder *b, struct fy_parser *parser, struct fy_diag *diag)
{
	for (;;) {
		struct fy_event *event = fy_parser_parse(parser);

		if (!event)
			return fail_as_libfyaml_says(b, diag);

		bool ended = event->type == FYET_STREAM_END, ok = add_event(b, event);

		fy_parser_event_free(parser, event);
		if (!ok)
			return false;
		if (ended)
			return !fy_parser_get_stream_error(parser) ||
			       fail_as_libfyaml_says(b, diag);
	}
}

static void start_parser(struct yaml_parser *parser)
{
	/* Only a diag without a file keeps libfyaml from printing the manifest's lines. */
	struct fy_diag_cfg diag_config = { .level = FYET_ERROR, .module_mask = ~0U };

	parser->diag = fy_diag_create(&diag_config);
	if (!parser->diag)
		mem_exhausted();
	fy_diag_set_collect_errors(parser->diag, true);

	struct fy_parse_cfg config = { .flags = FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION |
						FYPCF_DEFAULT_VERSION_1_1 | FYPCF_JSON_NONE,
				       .diag = parser->diag };

	parser->events = fy_parser_create(&config);
	if (!parser->events)
		mem_exhausted();
}

void yaml_parser_free(struct yaml_parser *parser)
{
	if (parser->events) {
		fy_parser_destroy(parser->events);
		fy_diag_destroy(parser->diag);
	}
	*parser = (struct yaml_parser){ .skims = parser->skims };
}

/* A global, since a signal handler reads it. */
static volatile sig_atomic_t is_setting_input;

bool yaml_crashed_for_memory(void)
{
	return is_setting_input && errno == ENOMEM;
}

static bool run_libfyaml(struct builder *b, struct yaml_parser *parser, struct str text)
{
	if (!parser->events)
		start_parser(parser);
	errno = 0;
	is_setting_input = true;
	if (fy_parser_set_string(parser->events, text.ptr, text.len))
		mem_exhausted();
	is_setting_input = false;
	return read_events(b, parser->events, parser->diag);
}

static bool build(struct builder *b, struct yaml_parser *parser, struct str text)
{
	if (!scan_document(&b->scan, text, parser->skims))
		return fail_at(b, b->scan.problem_at + b->bom_len, b->scan.problem);
	if (skip_to_token(text, 0) == text.len)
		return true;
	/* Most documents have fewer collections than half their scalars. */
	b->doc->nodes.items = mem_grow(NULL, &b->doc->nodes.cap, b->scan.tally.count * 3 / 2 + 1,
				       sizeof(struct yaml_node));
	if (!run_libfyaml(b, parser, repairs_finish(&b->scan.repairs)))
		return false;
	if (b->tally.count != b->scan.tally.count || b->tally.sum != b->scan.tally.sum)
		return FAIL(b->failure, b->doc->origin,
			    "libfyaml and Helm would read this document differently; "
			    "quote its unusual values");
	return true;
}

bool yaml_parse(struct yaml_parser *parser, struct yaml_doc *doc, struct str text,
		struct position origin, struct failure *failure)
{
	struct yaml_parser own = { 0 };
	struct str content = utf8_skip_bom(text);
	struct builder b = { .doc = doc, .failure = failure, .bom_len = text.len - content.len };

	*doc = (struct yaml_doc){ .text = text, .origin = origin, .parser = parser };
	b.end = b.bom_len;

	bool ok = build(&b, parser ? parser : &own, content);

	/* Bad text leaves state behind, and fy_parser_reset() is a use-after-free in 0.7.12. */
	if (!ok && parser)
		yaml_parser_free(parser);

	doc->bulk = b.scan.bulk;
	doc->has_stray_tab = b.scan.has_stray_tab;
	yaml_parser_free(&own);
	scan_free(&b.scan);
	free(b.open.items);
	free(b.anchors.items);
	table_free(&b.anchor_names);
	return ok;
}
