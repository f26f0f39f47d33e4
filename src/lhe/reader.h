/* Reads a Les Houches file (hep-ph/0609017, and arXiv:1405.1067 for its third version) a block of
 * events at a time. Every byte of the file is in the header or in one block. Faults call fail(). */
#ifndef AMPLANE_LHE_READER_H
#define AMPLANE_LHE_READER_H

#include "lhe/markup.h"
#include "text/lines.h"

enum { INCOMING = -1, OUTGOING = 1, RESONANCE = 2 };

enum { MAX_ENTRIES = 500 }; /* MAXNUP */

/* An event's line for one particle, as far as it tells the process. Mothers count from 1. */
typedef struct {
    int32_t pdg, status, mothers[2];
} Entry;

typedef struct {
    double momentum[4]; /* E first */
    double mass, spin;
    double colours[2], lifetime;
} Motion;

/* Offsets are into the block's text. */
typedef struct {
    uint64_t number; /* from 1 */
    size_t line_number;
    int32_t process_id;
    double weight, scale, alpha_qed, alpha_s;
    double trials;                   /* that Sherpa made for this event; or 0 */
    size_t first_entry, entry_count; /* in the block's `entries` and `motions` */
    size_t first_wgt, wgt_count;     /* in the block's `wgts` */
    Span text, first_row; /* the first with both its tags, and the second its numbers alone */
    size_t rows_end;      /* before the last particle's line end */
    size_t rwgt_end;      /* of </rwgt>, or 0 */
    size_t end;           /* of </event> */
    bool has_weight_list; /* <weights>, whose values have no ids */
    bool continues_group; /* it is in the same <eventgroup> as the one before */
} Event;

/* Files that are joined by deleting their outer tags keep their headers, among the events. */
typedef struct {
    Span text;
    size_t line_number;
} LaterHeader;

typedef struct {
    Text text;
    size_t length; /* what follows in `text` belongs to the next block */
    ARRAY(Event) events;
    ARRAY(Entry) entries;
    ARRAY(Motion) motions;
    ARRAY(size_t) wgts; /* where the <wgt> tags start */
    ARRAY(LaterHeader) headers;
} Block;

typedef struct {
    Arena *arena;
    Input input;

    const char *header;                        /* all that precedes </init> */
    size_t init;                               /* where <init> starts in it */
    double beams[8];                           /* IDBMUP, EBMUP, PDFGUP and PDFSUP */
    int32_t weight_strategy;                   /* IDWTUP */
    double cross_section, cross_section_error; /* of all processes; 0 if not known */

    Block block;
    uint64_t event_count;
    bool is_finished; /* the block is the last, and holds the end of the file */

    Scanner scanner;
    enum { NO_GROUP, NEW_GROUP, IN_GROUP } group;
} Reader;

/* Reads the header. The caller closes `reader->input`, also after a fault. */
void reader_open(Reader *reader, Arena *arena, const char *path);

/* Reads up to `capacity` events; fewer if they are long, and perhaps none in the last block. */
void reader_read_block(Reader *reader, size_t capacity);

/* Fails with "FILE:LINE: event N: message". */
static inline Fault event_fault(const Reader *reader, const Event *event, amplane_remedy remedy) {
    return (Fault){
        AMPLANE_ERROR_INPUT, {reader->input.name, event->line_number}, event->number, remedy};
}

#define fail_event(reader, event, ...)                                                             \
    fail_with(event_fault(reader, event, AMPLANE_REMEDY_NONE), __VA_ARGS__)

#endif
