#include "backend/store/secrets.h"

#include <sodium.h>
#include <string.h>

#define TOKEN_BYTES 32
#define TOKEN_VARIANT sodium_base64_VARIANT_URLSAFE_NO_PADDING

static guint8 instance_key[crypto_secretbox_KEYBYTES];

/* One hash at a time bounds the memory that a burst of sign-ins can take. */
static GMutex hashing;

void secrets_init(void)
{
    if (sodium_init() < 0)
        g_error("libsodium could not start");
}

static char *token_spell(const guint8 bytes[TOKEN_BYTES])
{
    char text[sodium_base64_ENCODED_LEN(TOKEN_BYTES, TOKEN_VARIANT)];
    sodium_bin2base64(text, sizeof text, bytes, TOKEN_BYTES, TOKEN_VARIANT);
    return g_strconcat(TOKEN_PREFIX, text, NULL);
}

char *token_new(void)
{
    guint8 bytes[TOKEN_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    return token_spell(bytes);
}

char *token_derive(const char *secret, const char *label)
{
    g_autofree char *input = g_strconcat(secret, "\n", label, NULL);
    guint8 bytes[TOKEN_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const guint8 *)input, strlen(input), instance_key,
                       sizeof instance_key);
    return token_spell(bytes);
}

char *token_hash(const char *token)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}

char *password_hash(const char *password, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hashing);
    char hash[crypto_pwhash_STRBYTES];
    if (crypto_pwhash_str_alg(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                              crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13)
        != 0)
        return fail(error, ERROR_UNAVAILABLE, "The server has no memory to check a password");
    return g_strdup(hash);
}

bool password_verify(const char *hash, const char *password)
{
    if (!hash) {
        g_free(password_hash(password, NULL));
        return false;
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hashing);
    return crypto_pwhash_str_verify(hash, password, strlen(password)) == 0;
}

bool secrets_load_key(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, error))
        return false;
    if (length < TOKEN_BYTES)
        return fail(error, ERROR_INVALID, "The key in %s has fewer than %d bytes", path,
                    TOKEN_BYTES);
    crypto_generichash(instance_key, sizeof instance_key, (const guint8 *)text, length, NULL, 0);
    return true;
}

char *secret_seal(const char *text)
{
    gsize size = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + strlen(text);
    g_autofree guint8 *box = g_malloc(size);
    randombytes_buf(box, crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(box + crypto_secretbox_NONCEBYTES, (const guint8 *)text, strlen(text),
                          box, instance_key);
    return g_base64_encode(box, size);
}

char *secret_unseal(const char *sealed, GError **error)
{
    gsize size;
    g_autofree guint8 *box = g_base64_decode(sealed, &size);
    g_autofree char *text = g_malloc0(size + 1);
    if (size < crypto_secretbox_NONCEBYTES
        || crypto_secretbox_open_easy((guint8 *)text, box + crypto_secretbox_NONCEBYTES,
                                      size - crypto_secretbox_NONCEBYTES, box, instance_key)
               != 0)
        return fail(error, ERROR_CONFLICT, "A stored secret was sealed with another instance key");
    return g_steal_pointer(&text);
}
