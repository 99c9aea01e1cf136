/*
 * What a value appears to be, by its text. Each is a guess.
 */
#ifndef HOOK2WAVE_EVIDENCE_SECRETS_H
#define HOOK2WAVE_EVIDENCE_SECRETS_H

#include "base/str.h"

/* Whether it holds a key, a certificate, or a word that nobody would have typed. */
bool secret_looks_generated(struct str value);

/* Whether it is a cipher text, or only names a value that is kept in a vault. */
bool secret_is_encrypted(struct str value);

/* Whether two renders of a generated value share words that someone has typed. */
bool secret_mixes_settings(struct str first, struct str second);

#endif
