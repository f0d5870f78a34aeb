/* Splits bytes into text and control sequences, with the states of DEC's VT500 parser. */
#pragma once

#include "params.h"
#include "screen.h"

typedef enum {
    PARSER_GROUND,
    PARSER_ESCAPE,
    /* CSI and DCS share these four. */
    PARSER_ENTRY,
    PARSER_PARAMS,
    PARSER_INTERMEDIATE,
    PARSER_MALFORMED,
    PARSER_OSC,
    PARSER_DCS,
    PARSER_SKIPPED_STRING, /* SOS, PM and APC */
} ParserState;

typedef struct {
    ParserState state;
    bool in_dcs;
    char prefix, intermediate, final;
    Params params;
    GString *string;
    bool string_too_long;
    guint8 utf8[4];
    int utf8_length;
} Parser;

void parser_init(Parser *parser);
void parser_clear(Parser *parser);
void parser_feed(Screen *screen, const guint8 *in, const guint8 *end);
/* Appends the start of the sequence or character that is half read. */
void parser_append_pending(const Parser *parser, GString *out);
