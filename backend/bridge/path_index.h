/* The files and folders below a folder, without those that git ignores. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;   /* relative; a folder's ends in "/" */
    const char *folded; /* as path_fold() gives it */
    int name_start;     /* of the last part, in `folded` */
    int depth;
    bool is_hidden;
} IndexedPath;

typedef struct {
    GArray *paths;
    GStringChunk *strings;
    bool is_cut;    /* a limit of size or time was reached */
    gint64 made_us; /* monotonic */
} PathIndex;

PathIndex *path_index_new(const char *folder);
void path_index_free(PathIndex *index);

/* In one case and one normal form. */
char *path_fold(const char *path);
