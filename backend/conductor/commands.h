/* What workers may ask of a conductor. They have asked SQL whether their caller may. */
#pragma once

#include "ptyd/lib/call.h"

extern const Command *const CONDUCTOR_COMMANDS[];
