/* The kernel that weighs each event by its channel's share w_c / sum_d w_d, where w_c is the
 * product of 1 / ((q^2 - M^2)^2 + (M Gamma)^2) over the channel's propagators.
 *
 * Channels have most of their propagators in common, and propagators their momenta, so each is
 * computed once. Scratch holds four components of each momentum, the legs' first and then the sums,
 * followed by one factor for each pole. */
#ifndef AMPLANE_BRIDGE_WEIGHTS_KERNEL_H
#define AMPLANE_BRIDGE_WEIGHTS_KERNEL_H

#include <lanes/launch.h>

/* The sum of two earlier momenta. */
typedef struct {
    int32_t first, second;
} MomentumSum;

typedef struct {
    int32_t momentum, is_tchannel;
    double mass_squared, mass_width;
} Pole;

typedef struct {
    int32_t legs, initial_legs;
    int32_t sum_count, pole_count, channel_count, poles_per_channel;
    int32_t total; /* the momentum of the initial state */

    /* MadEvent's tmin_for_channel: a t-channel with x = t / s below it, where s is the collider's,
     * has the further factor exp((x - least_t) / (x + 1)). No t-channel does if `inverse_s` is 0.
     */
    double least_t, inverse_s;

    const MomentumSum *sums;
    const Pole *poles;
    const int32_t *channel_poles; /* [channel_count][poles_per_channel] */

    size_t count;
    const double *momenta;  /* [count][legs][4] */
    const int32_t *channel; /* [count], from 0 */
    double *values;         /* [count], multiplied in place */
} WeightArgs;

LANES_DECLARE_KERNEL(weigh_by_channel);

#endif
