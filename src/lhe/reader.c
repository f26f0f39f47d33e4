#include "lhe/reader.h"

#include "text/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_HEADER = 64 << 20, MAX_EVENT = 16 << 20, BLOCK_BYTES = 8 << 20 };

/* The next tag, which is valid until the next call; or null at the end of the file. */
static const char *read_tag(Reader *reader) {
    Text *text = &reader->block.text;
    size_t limit = reader->header ? MAX_EVENT : MAX_HEADER;
    const char *tag;
    while (!(tag = next_tag(&reader->scanner, text->items))) {
        const char *end, *line = input_read_verbatim(&reader->input, &end);
        if (!line)
            return NULL;
        if (text->count - reader->block.length > limit)
            fail_at(input_place(&reader->input), AMPLANE_ERROR_LIMIT,
                    "%s is longer than the limit of %zu MB",
                    reader->header ? "an event, or the text after one," : "the header",
                    limit >> 20);
        text_add(reader->arena, text, line, end);
    }
    return tag;
}

static size_t offset_of(const Reader *reader, const char *place) {
    return (size_t)(place - reader->block.text.items);
}

/* A place among rows of numbers, which end at a tag. */
typedef struct {
    const char *at;
    size_t line_number;
} Rows;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

static void skip_line(Rows *rows) {
    if (!is_line_end(*rows->at))
        rows->at += strcspn(rows->at, "\r\n");
    rows->at += (rows->at[0] == '\r' && rows->at[1] == '\n') + (rows->at[0] != '\0');
    rows->line_number++;
}

/* Moves to the next row, past blank lines and comments. False if there is none. */
static bool find_row(Rows *rows) {
    for (;; skip_line(rows)) {
        rows->at = skip_blanks(rows->at);
        if (!*rows->at || *rows->at == '<')
            return false;
        if (!is_line_end(*rows->at) && *rows->at != '#')
            return true;
    }
}

/* Returns how many of `count` numbers the row has; `rows->at` is left at what follows them. A sign
 * may follow a number at once, as when a Fortran field is full. */
static int read_numbers(Rows *rows, double *numbers, int count) {
    for (int column = 0; column < count; column++) {
        rows->at = skip_blanks(rows->at);
        const char *end = decimal_read(rows->at, &numbers[column]);
        if (!end || !isfinite(numbers[column]) ||
            !((unsigned char)*end <= ' ' || *end == '-' || *end == '+' || *end == '<'))
            return column;
        rows->at = end;
    }
    return count;
}

static bool is_integer(double number) {
    return fabs(number) <= INT32_MAX && number == (int32_t)number;
}

/* Reads a row whose first `integers` numbers are whole. */
static void read_event_row(const Reader *reader, const Event *event, Rows *rows, double *numbers,
                           int count, int integers) {
    if (!find_row(rows))
        fail_event(reader, event, "it has fewer lines than %s",
                   event->entry_count ? "the particles that it announces" : "an event needs");
    Event place = {.number = event->number, .line_number = rows->line_number};
    int found = read_numbers(rows, numbers, count);
    if (found < count && (is_line_end(*rows->at) || *rows->at == '<'))
        fail_event(reader, &place, "the line has %d numbers instead of %d", found, count);
    if (found < count)
        fail_event(reader, &place, "column %d: '%.*s' is not a finite number", found + 1,
                   (int)fmin(40, (double)strcspn(rows->at, " \t\r\n")), rows->at);
    for (int column = 0; column < integers; column++)
        if (!is_integer(numbers[column]))
            fail_event(reader, &place, "column %d: %g is not a whole number", column + 1,
                       numbers[column]);
    if (!is_line_end(*rows->at))
        rows->at += strcspn(rows->at, "\r\n<");
}

static Rows rows_after(const char *tag, size_t line_number) {
    const char *end = tag_end(tag);
    for (; end && tag < end; tag++)
        line_number += *tag == '\n';
    return (Rows){end ? end : tag, line_number};
}

static void parse_event(Reader *reader, Event *event, const char *tag) {
    Block *block = &reader->block;
    Rows rows = rows_after(tag, event->line_number);
    double row[13];
    find_row(&rows);
    event->first_row.start = offset_of(reader, rows.at);
    read_event_row(reader, event, &rows, row, 6, 2); /* NUP IDPRUP XWGTUP SCALUP AQEDUP AQCDUP */
    event->first_row.end = offset_of(reader, rows.at);
    if (row[0] < 1 || row[0] > MAX_ENTRIES)
        fail_event(reader, event, "it announces %g particles; there must be 1 to %d", row[0],
                   MAX_ENTRIES);
    event->first_entry = block->entries.count;
    event->entry_count = (size_t)row[0];
    event->process_id = (int32_t)row[1];
    event->weight = row[2];
    event->scale = row[3];
    event->alpha_qed = row[4];
    event->alpha_s = row[5];
    Span trials;
    if (tag_attribute(tag, "trials", &trials) &&
        !(decimal_read(tag + trials.start, &event->trials) && event->trials >= 0 &&
          isfinite(event->trials)))
        fail_event(reader, event, "its attribute 'trials' is not a count");

    for (size_t entry = 0; entry < event->entry_count; entry++) {
        /* IDUP ISTUP MOTHUP(2) ICOLUP(2) PUP(5) VTIMUP SPINUP */
        read_event_row(reader, event, &rows, row, 13, 4);
        APPEND(reader->arena, block->entries,
               (Entry){(int32_t)row[0], (int32_t)row[1], {(int32_t)row[2], (int32_t)row[3]}});
        APPEND(reader->arena, block->motions,
               (Motion){
                   {row[9], row[6], row[7], row[8]}, row[10], row[12], {row[4], row[5]}, row[11]});
    }
    event->rows_end = offset_of(reader, rows.at);
}

static void read_event(Reader *reader, size_t start) {
    Block *block = &reader->block;
    Event event = {
        .number = ++reader->event_count,
        .line_number = reader->input.line_number,
        .first_wgt = block->wgts.count,
        .continues_group = reader->group == IN_GROUP,
    };
    if (reader->group == NEW_GROUP)
        reader->group = IN_GROUP;
    while (!event.end) {
        const char *tag = read_tag(reader);
        if (!tag)
            fail_event(reader, &event, "the file is truncated: it ends inside this event");
        if (tag_is(tag, "wgt"))
            APPEND(reader->arena, block->wgts, offset_of(reader, tag));
        else if (tag_is(tag, "/event"))
            event.end = offset_of(reader, tag);
        else if (tag_is(tag, "/rwgt"))
            event.rwgt_end = offset_of(reader, tag);
        else if (tag_is(tag, "weights"))
            event.has_weight_list = true;
        else if (tag_is(tag, "event") || tag_is(tag, "/LesHouchesEvents"))
            fail_event(reader, &event, "it has no </event>");
    }
    const char *end = tag_end(block->text.items + event.end);
    event.text = (Span){start, end ? offset_of(reader, end) : event.end + 1};
    event.wgt_count = block->wgts.count - event.first_wgt;
    parse_event(reader, &event, block->text.items + start);
    APPEND(reader->arena, block->events, event);
    block->length = event.text.end;
}

static void read_trailer(Reader *reader) {
    for (const char *tag; (tag = read_tag(reader));)
        if (tag_is(tag, "event") || tag_is(tag, "LesHouchesEvents"))
            fail_at(input_place(&reader->input), AMPLANE_ERROR_INPUT,
                    "more events follow </LesHouchesEvents>: give joined files one by one");
    if (reader->event_count == 0)
        fail(AMPLANE_ERROR_INPUT, "%s has no events", reader->input.name);
    reader->block.length = reader->block.text.count;
    reader->is_finished = true;
}

static void read_later_header(Reader *reader, const char *tag) {
    LaterHeader header = {{offset_of(reader, tag), 0}, reader->input.line_number};
    while (!tag_is(tag, "/header"))
        if (!(tag = read_tag(reader)) || tag_is(tag, "/event"))
            fail_at(place_in(reader->input.name, header.line_number), AMPLANE_ERROR_INPUT,
                    "a second <header> has no end");
    reader->block.length = header.text.end = offset_of(reader, tag);
    APPEND(reader->arena, reader->block.headers, header);
}

static void start_block(Reader *reader) {
    Block *block = &reader->block;
    block->text.count -= block->length;
    memmove(block->text.items, block->text.items + block->length, block->text.count + 1);
    size_t *position = &reader->scanner.position; /* it may lie within an event's last tag */
    *position = *position > block->length ? *position - block->length : 0;
    block->length = 0;
    block->events.count = block->entries.count = block->motions.count = block->wgts.count = 0;
    block->headers.count = 0;
}

void reader_read_block(Reader *reader, size_t capacity) {
    Block *block = &reader->block;
    start_block(reader);
    while (block->events.count < capacity && block->length < BLOCK_BYTES && !reader->is_finished) {
        const char *tag = read_tag(reader);
        if (!tag)
            fail_at(input_place(&reader->input), AMPLANE_ERROR_INPUT,
                    "the file is truncated: it ends after %" PRIu64
                    " events, without </LesHouchesEvents>",
                    reader->event_count);
        if (tag_is(tag, "event"))
            read_event(reader, offset_of(reader, tag));
        else if (tag_is(tag, "eventgroup"))
            reader->group = NEW_GROUP;
        else if (tag_is(tag, "/eventgroup"))
            reader->group = NO_GROUP;
        else if (tag_is(tag, "/LesHouchesEvents"))
            read_trailer(reader);
        else if (tag_is(tag, "header"))
            read_later_header(reader, tag);
        else if (tag_is(tag, "/event"))
            fail_at(input_place(&reader->input), AMPLANE_ERROR_INPUT, "</event> without <event>");
    }
}

/* Process lines that are missing leave the cross section unknown; only the summary needs it. */
static void parse_init(Reader *reader, size_t line_number) {
    Rows rows = rows_after(reader->header + reader->init, line_number);
    double row[10]; /* IDBMUP(2) EBMUP(2) PDFGUP(2) PDFSUP(2) IDWTUP NPRUP */
    if (!find_row(&rows) || read_numbers(&rows, row, 10) < 10 || !is_integer(row[8]) ||
        !is_integer(row[9]))
        fail_at(place_in(reader->input.name, rows.line_number), AMPLANE_ERROR_INPUT,
                "<init> must start with a line of 10 numbers");
    memcpy(reader->beams, row, sizeof reader->beams);
    reader->weight_strategy = (int32_t)row[8];

    double sum = 0, error = 0;
    for (int32_t left = (int32_t)fabs(row[9]); left > 0; left--) {
        skip_line(&rows);
        if (!find_row(&rows) || read_numbers(&rows, row, 4) < 4) /* XSECUP XERRUP XMAXUP LPRUP */
            return;
        /* When they do not know, POWHEG writes -1 for all and Sherpa 1. */
        if (row[1] < 0 || (row[0] == 1 && row[1] == 1))
            return;
        sum += row[0];
        error = hypot(error, row[1]);
    }
    reader->cross_section = sum;
    reader->cross_section_error = error;
}

static const char *read_header_tag(Reader *reader, const char *name) {
    for (;;) {
        const char *tag = read_tag(reader);
        if (!tag)
            fail(AMPLANE_ERROR_INPUT, "%s is %s: it has no <%s>", reader->input.name,
                 strstr(name, "init") ? "truncated" : "not a Les Houches event file", name);
        if (tag_is(tag, name))
            return tag;
    }
}

void reader_open(Reader *reader, Arena *arena, const char *path) {
    *reader = (Reader){.arena = arena};
    Block *block = &reader->block;
    *text_reserve(arena, &block->text, 0) = '\0';
    input_open(&reader->input, arena, path);

    read_header_tag(reader, "LesHouchesEvents");
    const char *tag = read_header_tag(reader, "init");
    size_t line_number = 0;
    /* The free text of a header may speak of <init> as well: the last one counts. */
    for (; tag && !tag_is(tag, "/init"); tag = read_tag(reader)) {
        if (tag_is(tag, "init")) {
            reader->init = offset_of(reader, tag);
            line_number = reader->input.line_number;
        }
    }
    if (!tag)
        fail(AMPLANE_ERROR_INPUT, "%s is truncated: it has no </init>", reader->input.name);
    block->length = offset_of(reader, tag);
    reader->header = memcpy(NEW(arena, char, block->length + 1), block->text.items, block->length);
    parse_init(reader, line_number);
}
