/* Charged tracks in the field of a solenoid. Units are metres, tesla and GeV. */
#ifndef TRACKS_H
#define TRACKS_H

#include <lanes/launch.h>
#include <lanes/table.h>

#define TRACK_FIELDS(COLUMN, ARRAY, SCALAR)                                                        \
    ARRAY(double, position, 3)                                                                     \
    ARRAY(double, direction, 3) /* a unit vector */                                                \
    COLUMN(double, charge_over_momentum)                                                           \
    COLUMN(double, path)     /* the length travelled */                                            \
    SCALAR(int32_t, escaped) /* how many tracks have left the detector */
LANES_TABLE(tracks, TRACK_FIELDS);

/* The curvature, per metre, of a unit charge of 1 GeV in 1 tesla. */
#define CURVATURE_UNIT 0.299792458

/* A cylinder about the z axis, with the field B (f x z, f y z, 1 - f z^2), which has no divergence.
 */
typedef struct {
    double radius, half_length;
    double field, falloff; /* B and f */
} solenoid;

/* Moves each track until it leaves the cylinder, or has made `max_steps` steps. */
typedef struct {
    tracks table;
    solenoid detector;
    double step;
    int max_steps;
} propagate_args;

LANES_DECLARE_KERNEL(propagate);

#endif
