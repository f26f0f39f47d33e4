/* The inside of a point. */
#ifndef AMPLANE_MODEL_POINT_VALUES_H
#define AMPLANE_MODEL_POINT_VALUES_H

#include "model/parameters.h"
#include "model/point/point.h"

struct Point {
    const Model *model;
    double complex *parameters, *factors;
    const char *card;          /* the name of the one read last, or null */
    int *card_positions;       /* for each entry of the layout */
    const char **decay_tables; /* likewise: the card's branching ratios, for showers; or null */
    const char **unused_lines; /* as Card.unused */
    bool *card_lacks; /* for each parameter: an input that has its default for lack of a value */
    uint8_t *auto_bodies; /* likewise: see point_auto_bodies() */
};

/* Copies `table`, which may be null. */
void point_keep_table(Point *point, Arena *arena, size_t entry, const char *table);

static inline size_t unused_count(const Point *point) {
    return point->model->parameters->layout.block_index.keys.count + 1;
}

/* Recomputes everything from the values of the inputs. */
void point_update(Point *point, Arena *scratch);

#endif
