/* A description says what a bridge computes, since neither MadEvent's interface nor UMAMI names a
 * process. docs/madevent.md gives its stored form. These functions run inside attempt(). */
#ifndef AMPLANE_BRIDGE_DESCRIPTION_H
#define AMPLANE_BRIDGE_DESCRIPTION_H

#include "support/arena.h"

#include <amplane/amplane.h>
#include <stdio.h>

#define DESCRIPTION_SUFFIX ".amplane"
#define MADEVENT_DESCRIPTION "process" DESCRIPTION_SUFFIX

enum { DESCRIPTION_MAX_LEGS = 32, DESCRIPTION_MAX_NUMBER = 1000000 };

typedef ARRAY(IntArray) IntRows;

typedef struct {
    uint32_t legs;            /* bit k is set if leg k is on one side of it */
    const char *mass, *width; /* names of parameters, or null for 0 */
} Propagator;

/* One of MadEvent's configurations. */
typedef struct {
    int diagram;
    IntArray propagators; /* indices into the description's */
    IntArray flows;       /* the same, for the flows that it allows */
    IntArray particles;   /* the PDG code of each propagator; or none */
} Configuration;

typedef struct {
    const char *process, *model;
    amplane_width_scheme scheme;
    amplane_backend backend;
    amplane_tchannel_widths tchannel_widths;
    double bwcutoff;          /* as in amplane_options; unless it is 0, a run card's replaces it */
    IntArray polarised_beams; /* the initial legs, from 1, that follow a run card's polarisation */
    IntRows helicities;       /* each [legs], in the caller's order; none means MadGraph's */
    IntRows flows;            /* each [legs][2] colour tags; likewise */
    ARRAY(Propagator) propagators;
    ARRAY(Configuration) channels;
} Description;

/* A model folder in the result is an absolute path. */
Description description_read(Arena *arena, const char *path);

const char *description_text(Arena *arena, const Description *description);

/* The back end of that name. `source` says in a message where the name came from. */
amplane_backend backend_named(const char *name, const char *source);

#endif
