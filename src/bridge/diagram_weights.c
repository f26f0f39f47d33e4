#include "bridge/diagram_weights.h"

#include <amplane/terms.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

/* 32 MB, which holds a GPU's page of up to 256 diagrams. */
enum { MOST_SQUARES = 1 << 22 };

/* What tells MadEvent's configurations apart. Legs are those on the side without the first. */
typedef struct {
    uint32_t legs; /* 0 where a contact vertex stands in the propagator's place */
    int colour;    /* 1, 3, 6 or 8; 0 if unknown */
    double mass;
    bool is_like_photon; /* a photon, Z or Higgs boson in a t-channel, for which one may stand */
} PropagatorKey;

enum { PDG_Z = 23, PDG_HIGGS = 25 };

static amplane_particle particle_of(const BoundProcess *bound, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    return amplane_model_find_particle(bound->model, pdg, &particle, NULL) == AMPLANE_OK
               ? particle
               : (amplane_particle){0};
}

static int colour_of(amplane_particle particle) {
    return particle.colour < 0 ? -particle.colour : particle.colour;
}

static PropagatorKey key_of(const BoundProcess *bound, uint32_t legs, int colour, double mass) {
    const bool is_tchannel = bound->flavours.items[0].subprocess.initial_legs == 2 && (legs & 2);
    const bool has_such_mass = mass == 0 || mass == particle_of(bound, PDG_Z).mass ||
                               mass == particle_of(bound, PDG_HIGGS).mass;
    return (PropagatorKey){legs, colour, mass, is_tchannel && colour <= 1 && has_such_mass};
}

/* [count][width] */
static const PropagatorKey *diagram_keys(BoundProcess *bound, size_t flavour, size_t count,
                                         size_t width) {
    uint32_t *legs = NEW(&bound->arena, uint32_t, count * width);
    int32_t *pdg = NEW(&bound->arena, int32_t, count * width);
    amplane_error error;
    require(amplane_process_diagrams(bound->process, flavour, &count, legs, count, &error), &error);
    require(amplane_process_diagram_particles(bound->process, flavour, pdg, count, &error), &error);
    PropagatorKey *keys = NEW(&bound->arena, PropagatorKey, count * width);
    for (size_t k = 0; k < count * width; k++) {
        const amplane_particle particle = particle_of(bound, pdg[k]);
        keys[k] = key_of(bound, legs[k], colour_of(particle), fabs(particle.mass));
    }
    return keys;
}

/* [channels][legs - 3] */
static const PropagatorKey *channel_keys(BoundProcess *bound, const Description *description,
                                         int legs) {
    const size_t width = (size_t)legs - 3;
    PropagatorKey *keys = NEW(&bound->arena, PropagatorKey, description->channels.count * width);
    PropagatorKey *key = keys;
    FOR_EACH (channel, description->channels) {
        if (channel->propagators.count != width)
            fail(AMPLANE_ERROR_INPUT, "the channel of diagram %d has %zu propagators, not %zu",
                 channel->diagram, channel->propagators.count, width);
        for (size_t k = 0; k < width; k++, key++) {
            const Propagator line = description->propagators.items[channel->propagators.items[k]];
            const uint32_t side =
                line.legs & 1 ? ~line.legs & UINT32_MAX >> (32 - legs) : line.legs;
            const int colour = channel->particles.count
                                   ? colour_of(particle_of(bound, channel->particles.items[k]))
                                   : 0;
            *key = key_of(bound, side, colour, fabs(bound_parameter(bound, line.mass)));
        }
    }
    return keys;
}

/* MadEvent splits a contact vertex with a made-up propagator, so a channel may have more. */
static bool fits(const PropagatorKey *diagram, const PropagatorKey *channel, size_t width,
                 bool is_exact) {
    for (const PropagatorKey *own = diagram; own < diagram + width && own->legs; own++) {
        bool is_found = false;
        for (const PropagatorKey *its = channel; its < channel + width; its++)
            is_found |= its->legs == own->legs &&
                        (its->mass == own->mass ||
                         (!is_exact && its->is_like_photon && own->is_like_photon)) &&
                        (!its->colour || its->colour == own->colour);
        if (!is_found)
            return false;
    }
    return true;
}

static bool has_contact(const PropagatorKey *keys, size_t diagram, size_t width) {
    return width && !keys[(diagram + 1) * width - 1].legs;
}

/* As in MadEvent, the diagrams of one channel are added and then squared. `own_groups` has each
 * channel's group + 1, or 0. A diagram that fits several is squared alone, and shared. */
static int group_for(Arena *arena, DiagramWeights *weights, IntArray channels, int *own_groups) {
    if (!channels.count)
        return -1;
    int *own = channels.count == 1 ? &own_groups[*channels.items] : &(int){0};
    if (*own)
        return *own - 1;
    FOR_EACH (channel, channels)
        APPEND(arena, weights->links,
               (DiagramLink){weights->group_count, (size_t)*channel, 1 / (double)channels.count});
    *own = (int)++weights->group_count;
    return *own - 1;
}

DiagramWeights diagram_weights_create(BoundProcess *bound, size_t flavour,
                                      const Description *description) {
    size_t count = 0;
    amplane_error error;
    const amplane_status status =
        amplane_process_diagrams(bound->process, flavour, &count, NULL, 0, &error);
    if (status == AMPLANE_ERROR_LIMIT)
        return (DiagramWeights){0};
    require(status, &error);

    const int legs = bound->flavours.items[flavour].subprocess.legs;
    const size_t width = (size_t)legs - 3, channel_count = description->channels.count;
    const PropagatorKey *diagrams = diagram_keys(bound, flavour, count, width);
    const PropagatorKey *channels = channel_keys(bound, description, legs);
    bool are_all_contact = true;
    for (size_t diagram = 0; diagram < count; diagram++)
        are_all_contact &= has_contact(diagrams, diagram, width);

    DiagramWeights weights = {.channel_count = channel_count ? channel_count : count};
    int *own_groups = NEW(&bound->arena, int, weights.channel_count);
    IntArray fitting = {0};
    for (size_t diagram = 0; diagram < count; diagram++) {
        const bool has_channel = are_all_contact || !has_contact(diagrams, diagram, width);
        fitting.count = 0;
        if (has_channel && !channel_count)
            APPEND(&bound->arena, fitting, (int)diagram);
        for (int pass = 0; has_channel && pass < 2 && !fitting.count; pass++)
            for (size_t channel = 0; channel < channel_count; channel++)
                if (fits(diagrams + diagram * width, channels + channel * width, width, pass == 0))
                    APPEND(&bound->arena, fitting, (int)channel);
        const int group = group_for(&bound->arena, &weights, fitting, own_groups);
        APPEND(&bound->arena, weights.groups, group);
    }
    return weights;
}

/* Where all squares vanish, those of contact diagrams may not, so the shares still add up to 1. */
static void find_shares(const DiagramWeights *weights, const double *squares, double *shares) {
    memset(shares, 0, weights->channel_count * sizeof *shares);
    double total = 0;
    FOR_EACH (link, weights->links) {
        shares[link->channel] += link->part * squares[link->group];
        total += link->part * squares[link->group];
    }
    if (total == 0) {
        FOR_EACH (link, weights->links)
            shares[link->channel]++;
        total = (double)weights->links.count;
    }
    for (size_t channel = 0; channel < weights->channel_count; channel++)
        shares[channel] /= total;
}

void diagram_weights_evaluate(const DiagramWeights *weights, BoundProcess *bound, SharesRoom *room,
                              const amplane_batch *events, SharesUser *use, void *context) {
    const size_t groups = weights->group_count, most = MOST_SQUARES / groups;
    const size_t step = events->count < most ? events->count : most;
    const size_t needed = weights->channel_count + step * groups;
    if (room->count < needed) {
        room->count = needed > 2 * room->count ? needed : 2 * room->count;
        room->items = NEW(&bound->arena, double, room->count);
    }
    double *shares = room->items, *squares = shares + weights->channel_count;

    const size_t legs = (size_t)bound->flavours.items[0].subprocess.legs;
    for (size_t first = 0; first < events->count; first += step) {
        const size_t left = events->count - first;
        const amplane_batch batch = {.size = sizeof batch,
                                     .count = left < step ? left : step,
                                     .subprocess = events->subprocess,
                                     .momenta = (const double *)events->momenta + first * 4 * legs,
                                     .alpha_s = events->alpha_s ? events->alpha_s + first : NULL,
                                     .diagram_values = squares,
                                     .diagram_groups = weights->groups.items,
                                     .diagram_count = (int32_t)weights->groups.count};
        amplane_error error;
        require(amplane_evaluate(bound->process, &batch, &error), &error);
        for (size_t event = 0; event < batch.count; event++) {
            find_shares(weights, squares + event * groups, shares);
            use(context, first + event, shares);
        }
    }
}
