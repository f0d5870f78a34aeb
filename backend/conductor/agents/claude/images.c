#include "backend/conductor/agents/claude/images.h"

#include "ptyd/lib/fields.h"

#define IMAGES_MAX 40

/* Only types that a browser draws without running anything. */
static int image_add(Feed *feed, const char *key, int count, const char *media, json_t *base64)
{
    if (!media
        || !g_strv_contains(CHOICES("image/png", "image/jpeg", "image/gif", "image/webp"), media)
        || !json_is_string(base64) || count >= IMAGES_MAX)
        return count;
    feed_op(feed, json_pack("{s:s, s:s, s:i, s:s, s:O}", "op", "image", "key", key, "index", count,
                            "media", media, "base64", base64));
    return count + 1;
}

int images_add(Feed *feed, const char *key, const json_t *content)
{
    int count = 0;
    size_t index;
    json_t *block;
    json_array_foreach(content, index, block) {
        const json_t *source = json_object_get(block, "source");
        if (field_is(block, "type", "image"))
            count = image_add(feed, key, count, field_str(source, "media_type"),
                              json_object_get(source, "data"));
    }
    return count;
}

void images_note_prompt(Feed *feed, const char *key, int count)
{
    json_object_set_new(feed->state, "attaching",
                        json_pack("{s:s, s:i}", "key", key, "count", count));
}

void images_add_attached(Feed *feed, const json_t *attachment)
{
    json_t *prompt = json_object_get(feed->state, "attaching");
    const json_t *file = json_object_get(json_object_get(attachment, "content"), "file");
    if (prompt && !feed->parent)
        field_set_int(prompt, "count",
                      image_add(feed, field_str(prompt, "key"), field_int(prompt, "count"),
                                field_str(file, "type"), json_object_get(file, "base64")));
}
