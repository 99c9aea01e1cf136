#include "base/utf8.h"

static const uint32_t smallest_of_length[] = { 0, 0, 0x80, 0x800, 0x10000 };

size_t utf8_decode(struct str text, size_t at, uint32_t *code)
{
	unsigned char lead = (unsigned char)text.ptr[at];
	size_t len = 2U + (lead >= 0xe0) + (lead >= 0xf0);

	*code = lead;
	if (lead < 0x80)
		return 1;
	if (lead < 0xc0 || lead > 0xf4)
		return 0;
	*code &= 0x7fU >> len;
	for (size_t i = 1; i < len; i++) {
		unsigned char next = (unsigned char)str_at(text, at + i);

		if ((next & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (next & 0x3fU);
	}
	if (*code < smallest_of_length[len] || *code > 0x10ffff || utf16_is_high(*code) ||
	    utf16_is_low(*code))
		return 0;
	return len;
}

void utf8_encode(struct buf *out, uint32_t code)
{
	static const unsigned char leads[] = { 0, 0, 0xc0, 0xe0, 0xf0 };
	size_t len = 1;

	while (len < 4 && code >= smallest_of_length[len + 1])
		len++;
	buf_putc(out, (char)(leads[len] | code >> (6 * (len - 1))));
	while (--len)
		buf_putc(out, (char)(0x80 | (code >> (6 * (len - 1)) & 0x3f)));
}

bool utf8_is_valid(struct str text)
{
	uint32_t code;

	for (size_t at = 0, len; at < text.len; at += len) {
		len = utf8_decode(text, at, &code);
		if (!len)
			return false;
	}
	return true;
}

size_t utf8_length(struct str text)
{
	size_t count = 0;

	for (size_t at = 0; at < text.len; at++)
		count += (text.ptr[at] & 0xc0) != 0x80;
	return count;
}

struct str utf8_skip_bom(struct str text)
{
	return str_starts(text, UTF8_BOM) ? str_slice(text, UTF8_BOM_LEN, text.len) : text;
}
