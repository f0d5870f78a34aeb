/* Keeps an engine running, and tells it of every terminal. */
#pragma once

#include "ptyd/keeper/processes.h"

/* Runs once the engine knows, or once it is certain that the next one will before it serves. */
typedef void (*EngineTold)(Process *process);

/* Starts the program at `path`, and again whenever it dies. */
void engine_start(const char *path);

/* The engine ends and is not started again. */
void engine_stop(void);

/* 0 while there is none. */
pid_t engine_pid(void);
void engine_reaped(int status);

void engine_adopt(Process *process, EngineTold told);
/* The tree is gone: the engine reads what is left of its output. */
void engine_drain(Process *process, EngineTold told);
void engine_forget(const Process *process);
