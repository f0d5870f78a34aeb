/* A libFuzzer target: no bytes crash the screen, and its snapshot restores it wherever it is cut.
 */
#include "tests/screen/recovery.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length);

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length)
{
    recovery_check(bytes, length);
    return 0;
}
