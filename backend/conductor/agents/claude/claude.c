#include "backend/conductor/agents/claude/claude.h"

const Agent claude_agent = {
    .kind = "claude",
    .program = "claude",
    .name = "Claude",
    .launch = claude_launch,
    .on_hook = claude_on_hook,
    .on_status = claude_on_status,
    .on_ask = claude_on_ask,
    .on_record = claude_on_record,
    .report_path = claude_report_path,
    .on_report = claude_on_report,
    .screen_read = claude_screen_read,
    .ask_reply = claude_ask_reply,
    .ask_keys = claude_ask_keys,
    .prompt_prepare = claude_prompt_prepare,
    .prompt_is_command = claude_prompt_is_command,
    .prompt_keys = claude_prompt_keys,
    /* Ctrl+U clears a line, and Backspace leaves shell mode. Many keys at once pass for a paste. */
    .clear_keys = "\025\025\025\025\025\025\025\025\025\025\177",
    .submit_keys = "\r",
    .stop_keys = "\033",
};
