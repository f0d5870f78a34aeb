/* Tells the conductor, with the notice `changed`, when a file that it follows appears or grows. */
#pragma once

#include "ptyd/lib/channel.h"

void watches_init(Channel *conductor);
