/* MadGraph's reweight cards, read without regard to any model. */
#ifndef AMPLANE_REWEIGHT_CARD_H
#define AMPLANE_REWEIGHT_CARD_H

#include "reweight/scan.h"
#include "text/lines.h"

enum { MOST_REWEIGHT_CARD_BYTES = 16 << 20 };

/* A `set` line. */
typedef struct {
    const char *block; /* the block that `name` must be in, or null */
    const char *name;  /* "ymt", "yukawa 6", or "all" of the block */
    Numbers values;    /* none for the model's default */
    int auto_bodies;   /* not 0 for Auto */
    bool is_scan;
    const char *scan_label; /* scans with the same one (scan1:) move together; or empty */
    size_t line_number;
} Edit;

typedef struct {
    const char *name, *info;     /* --rwgt_name and --rwgt_info, or null */
    const char *model, *process; /* null for those of the sample */
    bool takes_helicities;       /* `change helicity True` */
    const char *card; /* the path of a parameter card that the edits start from, or null */
    ARRAY(Edit) edits;
    size_t line_number, card_line_number;
} Launch;

/* What to do when identical legs have different mothers, so that their order is ambiguous. */
typedef enum { ORDERS_AVERAGE, ORDERS_MAX, ORDERS_REFUSE, ORDERS_KEEP } OrderRule;

typedef struct {
    const char *name;
    ARRAY(Launch) launches;
    OrderRule order_rule;
    bool allows_missing_final_state;
    bool asks_for_nlo;
    bool writes_new_events; /* `change output 2.0` */
} ReweightCard;

/* Reads all of `input`. There is at least one launch; a fault calls fail(). */
ReweightCard reweight_card_read(Arena *arena, Input *input);

#endif
