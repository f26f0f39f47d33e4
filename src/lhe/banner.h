/* What the header of an event file says of how its events were made. */
#ifndef AMPLANE_LHE_BANNER_H
#define AMPLANE_LHE_BANNER_H

#include "text/text.h"

/* What the header does not say is null, empty or false. */
typedef struct {
    const char *model;
    const char *card;        /* its text */
    StringArray definitions; /* "define ..." lines */
    const char *process;     /* tree-level lines, with the definitions that they use */
    bool is_nlo;
    const char *nlo_process; /* its first line, which inferred subprocesses stand in for */
    const char *nlo_orders;  /* what they keep of it: " QED=0 NP=2" */
    bool has_madspin;
    StringArray decayed;           /* the names of the particles that MadSpin decayed */
    IntArray frame_legs;           /* me_frame, from 1; empty for the partonic frame */
    bool weights_are_not_averaged; /* event_norm is "sum" or "unity" */
    StringArray ignored;           /* settings that bear on the values and cannot be honoured */
} Banner;

Banner banner_parse(Arena *arena, const char *header);

/* `process` after those of the banner's definitions that it uses. */
const char *banner_define_labels(Arena *arena, const Banner *banner, const char *process);

#endif
