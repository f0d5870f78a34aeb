#pragma once

#include "ptyd/lib/json.h"

/*
 * The top-level keys of a markdown file's front matter, each with its value as one line of text,
 * and under "" the first line of the body. NULL unless the path is a readable, regular file.
 *
 * This is no YAML parser, because much of what people write there is not YAML, as in
 * "argument-hint: [file] [line]", and agents accept it all the same.
 */
json_t *front_matter_read(const char *path);
