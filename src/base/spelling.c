#include "base/spelling.h"

#include "base/mem.h"

#include <ctype.h>

enum { LONGEST_WORD = 60, LONGEST_LISTING = 18 };

/* Edit distance without regard to case, where swapping two neighbours is one edit. */
static size_t distance(struct str a, struct str b)
{
	size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];

	for (size_t i = 0; i <= a.len; i++) {
		for (size_t j = 0; j <= b.len; j++) {
			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}

			bool differ = tolower((unsigned char)a.ptr[i - 1]) !=
				      tolower((unsigned char)b.ptr[j - 1]);

			cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
					     cost[i - 1][j - 1] + differ);
			if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] &&
			    a.ptr[i - 2] == b.ptr[j - 1])
				cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
		}
	}
	return cost[a.len][b.len];
}

const char *spelling_nearest(struct str word, const char *const *valid)
{
	word.len = smaller(word.len, LONGEST_WORD);

	const char *best = NULL;
	size_t best_cost = word.len / 3 + 2;

	for (; *valid; valid++) {
		struct str candidate = str_of(*valid);
		size_t cost = distance(word, candidate);

		/* "namespaces" and "sync-wave" are nearer to what they contain than edits say. */
		if ((candidate.len > 3 && str_contains_nocase(word, *valid)) ||
		    (word.len > 3 && candidate.len > word.len &&
		     str_equal(word, str_slice(candidate, 0, word.len))))
			cost = smaller(cost, 2);
		if (cost < best_cost) {
			best = *valid;
			best_cost = cost;
		}
	}
	return best;
}

int spelling_find(struct str word, const char *const *valid)
{
	for (int index = 0; valid[index]; index++)
		if (str_is(word, valid[index]))
			return index;
	return -1;
}

bool spelling_choose(struct str word, const char *const *valid, const char *what,
		     struct position at, int *index, struct failure *failure)
{
	size_t count = 0;

	*index = spelling_find(word, valid);
	if (*index >= 0)
		return true;
	word.len = smaller(word.len, LONGEST_WORD);
	failure_set(failure, at, "unknown %s \"%.*s\"", what, STR_ARG(word));

	const char *nearest = spelling_nearest(word, valid);

	if (nearest)
		buf_printf(&failure->message, "; did you mean \"%s\"?", nearest);
	while (valid[count])
		count++;
	for (size_t i = 0; count > 1 && count <= LONGEST_LISTING && i < count; i++)
		buf_printf(&failure->message, "%s%s%s", i ? ", " : " (valid: ", valid[i],
			   i + 1 == count ? ")" : "");
	return false;
}
