#include "backend/conductor/agents/claude/team.h"

#include "backend/conductor/agents/claude/tasks.h"
#include "backend/conductor/conversation/text.h"
#include "ptyd/lib/fields.h"

#include <string.h>

#define MAIL_LEAD "Another Claude session sent a message:\n"
#define MESSAGE_START "<teammate-message teammate_id=\""
#define MESSAGE_END "\n</teammate-message>"
#define MESSAGES_MAX 100
#define HEADLINE_CHARS 200

bool team_is_mail(const char *text)
{
    return g_str_has_prefix(text, MAIL_LEAD MESSAGE_START);
}

static void message_read(Feed *feed, const char *key, const char *sender, const char *body)
{
    g_autoptr(json_t) signal = json_loads(body, 0, NULL);
    bool is_idle = field_is(signal, "type", "idle_notification");
    if (is_idle)
        tasks_on_member_idle(feed, sender, field_str(signal, "result"));

    g_autofree char *words = is_idle ? g_strdup_printf("Team member %s finished", sender)
                                     : g_strdup_printf("Team member %s says: %s", sender, body);
    g_autofree char *headline = text_line(words, HEADLINE_CHARS);
    const char *detail = strcmp(headline, words) == 0 ? NULL : body;
    feed_put(feed, (ItemChange){ key, PLACE_NEXT, "notice", headline,
                                 json_pack("{s:s, s:s*}", "topic", "task", "detail", detail) });
}

void team_mail_read(Feed *feed, const char *key, const char *text)
{
    for (int count = 0; count < MESSAGES_MAX; count++) {
        const char *start = strstr(text, MESSAGE_START);
        const char *head_end = start ? strstr(start, ">\n") : NULL;
        const char *body_start = head_end ? head_end + strlen(">\n") : NULL;
        text = body_start ? strstr(body_start, MESSAGE_END) : NULL;
        if (!text)
            return;
        start += strlen(MESSAGE_START);
        g_autofree char *sender = g_strndup(start, strcspn(start, "\">"));
        g_autofree char *body = g_strndup(body_start, text - body_start);
        g_autofree char *own_key = g_strdup_printf("%s:%d", key, count);
        message_read(feed, own_key, sender, body);
    }
}
