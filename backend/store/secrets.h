/* Tokens, passwords and sealed values. The database only ever sees hashes and ciphertext. */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

#define TOKEN_PREFIX "cterm_"
#define PASSWORD_CHARS_MIN 8
#define PASSWORD_CHARS_MAX 1024

/* Call once, before anything else here. */
void secrets_init(void);

/* 256 random bits, as URL-safe text. */
char *token_new(void);
/* The same token for the same two inputs, so a repeated request can return it again. */
char *token_derive(const char *secret, const char *label);
char *token_hash(const char *token);

/* Argon2id, which takes 64 MiB and tens of milliseconds. */
char *password_hash(const char *password, GError **error);
/* Takes as long without a `hash` as with one, so that timing does not reveal user names. */
bool password_verify(const char *hash, const char *password);

/* Loads the instance's key: any file of random text, named by CTERM_KEY_FILE. */
bool secrets_load_key(const char *path, GError **error);
char *secret_seal(const char *text);
char *secret_unseal(const char *sealed, GError **error);
