#include "parser.h"

#include "controls.h"
#include "osc.h"
#include "print.h"
#include "queries.h"

#define STRING_BYTES_MAX (16 * 1024)
/* Stands for several intermediates. No known sequence has several, or this one. */
#define INTERMEDIATE_UNKNOWN '/'

enum {
    BEL = 0x07,
    CAN = 0x18,
    SUB = 0x1a,
    ESC = 0x1b,
    DEL = 0x7f,
    C1_DCS = 0x90,
    C1_SOS = 0x98,
    C1_CSI = 0x9b,
    C1_ST = 0x9c,
    C1_OSC = 0x9d,
    C1_PM = 0x9e,
    C1_APC = 0x9f,
    C1_FROM_ESCAPE = 0x40, /* ESC [ is CSI, and so on */
    BYTE_ORDER_MARK = 0xfeff,
};

void parser_init(Parser *parser)
{
    *parser = (Parser){ .string = g_string_new(NULL) };
}

void parser_clear(Parser *parser)
{
    g_string_free(parser->string, TRUE);
}

static void start_header(Parser *parser, bool in_dcs)
{
    parser->state = PARSER_ENTRY;
    parser->in_dcs = in_dcs;
    parser->prefix = 0;
    parser->intermediate = 0;
    params_reset(&parser->params);
}

static void start_string(Parser *parser, ParserState state)
{
    parser->state = state;
    parser->string_too_long = false;
    g_string_truncate(parser->string, 0);
}

/* False if this C1 control opens nothing. */
static bool start_sequence(Parser *parser, gunichar control)
{
    if (control == C1_CSI || control == C1_DCS)
        start_header(parser, control == C1_DCS);
    else if (control == C1_OSC)
        start_string(parser, PARSER_OSC);
    else if (control == C1_SOS || control == C1_PM || control == C1_APC)
        parser->state = PARSER_SKIPPED_STRING;
    else
        return false;
    return true;
}

static bool in_string(const Parser *parser)
{
    return parser->state == PARSER_OSC || parser->state == PARSER_DCS;
}

static void add_to_string(Parser *parser, gunichar code)
{
    if (parser->string->len < STRING_BYTES_MAX)
        g_string_append_unichar(parser->string, code);
    else
        parser->string_too_long = true;
}

static void end_string(Screen *screen)
{
    Parser *parser = &screen->parser;
    bool is_status_request = !parser->prefix && parser->intermediate == '$' && parser->final == 'q';

    if (parser->state == PARSER_OSC && !parser->string_too_long)
        osc_run(screen, parser->string->str);
    else if (parser->state == PARSER_DCS && is_status_request)
        query_setting(screen, parser->string->str);
    parser->state = PARSER_GROUND;
    screen->last_width = 0;
}

static void add_intermediate(Parser *parser, gunichar code)
{
    parser->intermediate = parser->intermediate ? INTERMEDIATE_UNKNOWN : (char)code;
}

static void step_escape(Screen *screen, gunichar code)
{
    Parser *parser = &screen->parser;
    if (code < '0') {
        add_intermediate(parser, code);
    } else if (parser->intermediate || !start_sequence(parser, code + C1_FROM_ESCAPE)) {
        parser->state = PARSER_GROUND;
        control_escape(screen, parser->intermediate, (char)code);
    }
}

static void end_header(Screen *screen, char final)
{
    Parser *parser = &screen->parser;
    parser->final = final;
    if (parser->in_dcs) {
        start_string(parser, PARSER_DCS);
    } else {
        parser->state = PARSER_GROUND;
        control_sequence(screen, parser);
    }
}

static void step_header(Screen *screen, guint8 byte)
{
    Parser *parser = &screen->parser;
    if (byte >= '@') {
        end_header(screen, (char)byte);
    } else if (byte < '0') {
        add_intermediate(parser, byte);
        parser->state = PARSER_INTERMEDIATE;
    } else if (params_accept(byte) && parser->state != PARSER_INTERMEDIATE) {
        params_read(&parser->params, &byte, &byte + 1);
        parser->state = PARSER_PARAMS;
    } else if (parser->state == PARSER_ENTRY) {
        parser->prefix = (char)byte;
        parser->state = PARSER_PARAMS;
    } else {
        parser->state = PARSER_MALFORMED;
    }
}

/* ESC, CAN, SUB and the C1 controls end whatever is being read. */
static void interrupt(Screen *screen, gunichar code)
{
    Parser *parser = &screen->parser;
    if (in_string(parser) && (code == ESC || code == C1_ST))
        end_string(screen);

    parser->state = code == ESC ? PARSER_ESCAPE : PARSER_GROUND;
    parser->intermediate = 0;
    if (code != ESC && code != C1_ST && !start_sequence(parser, code))
        control_character(screen, code);
}

static void step_control(Screen *screen, gunichar code)
{
    Parser *parser = &screen->parser;
    if (parser->state == PARSER_OSC && code == BEL)
        end_string(screen);
    else if (parser->state <= PARSER_ESCAPE
             || (parser->state <= PARSER_MALFORMED && !parser->in_dcs))
        control_character(screen, code);
}

static void step(Screen *screen, gunichar code)
{
    Parser *parser = &screen->parser;
    if (code == ESC || code == CAN || code == SUB || (code > DEL && code <= C1_APC)) {
        interrupt(screen, code);
    } else if (code < ' ') {
        step_control(screen, code);
    } else if (code == DEL) {
        return;
    } else if (parser->state == PARSER_GROUND) {
        print_character(screen, code);
    } else if (in_string(parser)) {
        add_to_string(parser, code);
    } else if (parser->state == PARSER_MALFORMED) {
        if (!parser->in_dcs && code >= '@' && code < DEL)
            parser->state = PARSER_GROUND;
    } else if (code > DEL) {
        parser->state = PARSER_GROUND;
    } else if (parser->state == PARSER_ESCAPE) {
        step_escape(screen, code);
    } else if (parser->state != PARSER_SKIPPED_STRING) {
        step_header(screen, code);
    }
}

/* Bytes that are not UTF-8 are dropped, as xterm.js drops them. */
static void step_utf8(Screen *screen, guint8 byte)
{
    static const gunichar smallest[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
    Parser *parser = &screen->parser;

    if (byte >= 0xc0) {
        parser->utf8[0] = byte;
        parser->utf8_length = byte < 0xf8;
        return;
    }
    if (parser->utf8_length == 0)
        return;
    parser->utf8[parser->utf8_length++] = byte;
    int length = parser->utf8[0] >= 0xf0 ? 4 : parser->utf8[0] >= 0xe0 ? 3 : 2;
    if (parser->utf8_length < length)
        return;

    gunichar code = parser->utf8[0] & (0x7f >> length);
    for (int i = 1; i < length; i++)
        code = code << 6 | (parser->utf8[i] & 0x3f);
    parser->utf8_length = 0;
    if (code >= smallest[length] && code != BYTE_ORDER_MARK && g_unichar_validate(code))
        step(screen, code);
}

/* Reads the usual CSI in one go. Anything else is left to step(), in the right state. */
static const guint8 *read_csi(Screen *screen, const guint8 *start, const guint8 *end)
{
    Parser *parser = &screen->parser;
    start_header(parser, false);
    const guint8 *in = params_read(&parser->params, start, end);
    if (in > start)
        parser->state = PARSER_PARAMS;
    if (in < end && *in >= '@' && *in < DEL)
        end_header(screen, (char)*in++);
    return in;
}

void parser_feed(Screen *screen, const guint8 *in, const guint8 *end)
{
    Parser *parser = &screen->parser;
    while (in < end) {
        if (*in > DEL) {
            step_utf8(screen, *in++);
            continue;
        }
        parser->utf8_length = 0;
        if (parser->state == PARSER_GROUND && print_is_ascii(*in))
            in = print_ascii(screen, in, end);
        else if (parser->state == PARSER_GROUND && *in == ESC && end - in > 1 && in[1] == '[')
            in = read_csi(screen, in + 2, end);
        else
            step(screen, *in++);
    }
}

static void append_header(const Parser *parser, GString *out)
{
    g_string_append(out, parser->in_dcs ? "\033P" : "\033[");
    if (parser->state == PARSER_ENTRY)
        return;
    if (parser->prefix)
        g_string_append_c(out, parser->prefix);
    params_append(&parser->params, out);
    if (parser->intermediate)
        g_string_append_c(out, parser->intermediate);
    if (parser->state == PARSER_MALFORMED)
        g_string_append_c(out, '?');
}

void parser_append_pending(const Parser *parser, GString *out)
{
    switch (parser->state) {
    case PARSER_GROUND:
        break;
    case PARSER_ESCAPE:
        g_string_append_c(out, ESC);
        if (parser->intermediate)
            g_string_append_c(out, parser->intermediate);
        break;
    case PARSER_OSC:
        /* An OSC without a number is read to its end and ignored. */
        g_string_append(out, "\033]");
        g_string_append(out, parser->string_too_long ? "-" : parser->string->str);
        break;
    case PARSER_DCS:
        append_header(parser, out);
        g_string_append_c(out, parser->final);
        g_string_append(out, parser->string->str);
        break;
    case PARSER_SKIPPED_STRING:
        g_string_append(out, "\033_");
        break;
    default:
        append_header(parser, out);
    }
    g_string_append_len(out, (const char *)parser->utf8, parser->utf8_length);
}
