#include "ptyd/engine/memory.h"

#include "ptyd/lib/error.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

Memory *memory_open(int fd, int cols, int rows, bool *was_lost, GError **error)
{
    Memory *memory = MAP_FAILED;
    if (ftruncate(fd, sizeof *memory) == 0)
        memory = mmap(NULL, sizeof *memory, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (memory == MAP_FAILED)
        return fail_errno(error, errno, "Could not map a terminal's memory");
    /* A core dump would fill every hole. */
    madvise(memory, sizeof *memory, MADV_DONTDUMP);

    *was_lost = memory->version != 0 && memory->version != MEMORY_VERSION;
    if (memory->version != MEMORY_VERSION) {
        memory_release(memory, sizeof *memory);
        memory->journals[0].cols = cols;
        memory->journals[0].rows = rows;
        memory->version = MEMORY_VERSION;
    }
    return memory;
}

void memory_close(Memory *memory)
{
    munmap(memory, sizeof *memory);
}

void memory_release(void *start, gsize length)
{
    if (madvise(start, length, MADV_REMOVE) < 0)
        g_error("Could not release a terminal's memory: %s", g_strerror(errno));
}
