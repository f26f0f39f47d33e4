/* One track by itself, for scalar C and for plain CUDA. */
#ifndef SCALAR_TRACK_H
#define SCALAR_TRACK_H

#include "rivals.h"

#include <math.h>

typedef double number;
typedef bool condition;
#define SPLAT(x) (x)
#define OR_ZERO(m, x) ((m) ? (x) : 0)
#define STEP_INLINE LANES_INLINE
#include "track_step.h"

LANES_INLINE bool is_inside(solenoid detector, vec3 at) {
    return at.x * at.x + at.y * at.y < detector.radius * detector.radius &&
           fabs(at.z) < detector.half_length;
}

/* Returns whether it escaped. */
LANES_INLINE bool propagate_one(const propagate_args *args, tracks_row *track) {
    vec3 x = {track->position[0], track->position[1], track->position[2]};
    vec3 u = {track->direction[0], track->direction[1], track->direction[2]};
    double bend = CURVATURE_UNIT * args->detector.field * track->charge_over_momentum;
    double path = track->path;
    bool inside = is_inside(args->detector, x);
    for (int step = 0; step < args->max_steps && inside; step++) {
        take_step(args->detector, bend, args->step, true, &x, &u);
        path += args->step;
        inside = is_inside(args->detector, x);
    }
    track->position[0] = x.x, track->position[1] = x.y, track->position[2] = x.z;
    track->direction[0] = u.x, track->direction[1] = u.y, track->direction[2] = u.z;
    track->path = path;
    return !inside;
}

#endif
