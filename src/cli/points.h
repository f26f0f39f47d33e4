/* Points files: a table of numbers, one event a row.
 *
 * A row has E px py pz of each leg, and may start with the legs' PDG codes. Rows with codes may
 * differ in length, or be padded with legs of code 0. */
#ifndef AMPLANE_CLI_POINTS_H
#define AMPLANE_CLI_POINTS_H

#include "text/lines.h"

enum { MAX_POINT_LEGS = 16 };

typedef struct {
    Input input;
    int legs;       /* of the largest subprocess; at most MAX_POINT_LEGS */
    bool has_codes; /* set beforehand to demand them; otherwise the first event decides */
    bool has_index; /* a first column without a name, in which pandas and R number the rows */
    bool has_begun;
} PointsReader;

/* Reads the next event into momenta[legs][4] and, if it has codes, pdg[legs]. Returns false at
 * the end, and calls fail() on a bad row or a file without events. */
bool points_read(PointsReader *reader, double *momenta, int32_t *pdg);

#endif
