/* Runs a command once for each line of a file, and prints the milliseconds from spawn to exit. */
#include "tests/bench/clients/common.h"

#define PAUSE_US 10000

int main(int argc, char **argv)
{
    require(argc >= 3, "PAYLOADS-FILE PROGRAM [ARGUMENT...]");
    g_auto(GStrv) payloads = file_lines(argv[1]);
    for (char **payload = payloads; *payload; payload++) {
        g_usleep(PAUSE_US);
        gint64 start = g_get_monotonic_time();
        hook_run(argv + 2, *payload);
        figure_print(ms_since(start));
    }
    return 0;
}
