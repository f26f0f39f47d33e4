/* One particle and what it may decay to. Particles are indices into the model's. */
#ifndef AMPLANE_WIDTHS_DECAY_H
#define AMPLANE_WIDTHS_DECAY_H

#include "model/point/auto_widths.h"

#include <math.h>

typedef struct {
    int count;
    int items[AMPLANE_MAX_BODIES]; /* by falling mass, and padded with 0 */
} DecayProducts;

static inline double particle_mass(const Point *point, int particle) {
    return fabs(point_parameter(point, point_model(point)->particles.items[particle].mass));
}

/* Whether a propagator belongs to a decay of its own, where the products that do not come from it
 * weigh `others`. One that is light enough to be produced beside them makes a cascade of a decay to
 * fewer bodies, or a correction to it. So does the parent itself, after it has radiated. */
static inline bool is_virtual(const Point *point, int parent, int line, double others) {
    return line != parent && line != point_model(point)->particles.items[parent].antiparticle &&
           particle_mass(point, line) + others > particle_mass(point, parent);
}

#endif
