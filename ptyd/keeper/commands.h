/* The calls on keeper.sock. */
#pragma once

void commands_serve(int listener);

/* From now on `spawn` fails, since the keeper is ending. */
void commands_refuse_spawns(void);
