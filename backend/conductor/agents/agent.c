#include "backend/conductor/agents/agent.h"

#include "backend/conductor/agents/claude/claude.h"

static const Agent *const AGENTS[] = { &claude_agent };

const Agent *agent_find(const char *kind)
{
    for (gsize index = 0; index < G_N_ELEMENTS(AGENTS); index++) {
        if (g_strcmp0(AGENTS[index]->kind, kind) == 0)
            return AGENTS[index];
    }
    return NULL;
}
