#include "widths/decays.h"

#include "widths/candidates.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Shares of the width. A channel with a lower estimate is not looked at, and one of four bodies,
 * which is costly, is not integrated if a first look finds less. */
static const double least_estimate = 1e-4, least_of_four = 1e-5;

/* What rounding leaves of a channel that vanishes, as a share of its estimate. */
static const double rounding_noise = 1e-26;

/* In GeV. Below the first no hadron can be made, and below the second quarks are a poor guide. */
static const double pion_mass = 0.135, partonic_energy = 1.5;

/* In GeV: couplings run no further down. */
static const double least_scale = 1;

typedef struct {
    Arena *arena;
    DecayRequest request;
    DecayStudy study;
    Index reached; /* the DecayProducts that have diagrams */
    ARRAY(amplane_decay_channel) channels;
    double hadronic; /* the part of the width with too little energy for quarks and gluons */
    amplane_decays result;
} DecaySearch;

/* Two loops: 1/α + c ln(cα / (1 + cα)) grows by b for each unit of ln Q². */
static double run_alpha_s(double alpha, double from, double to, int flavours) {
    const double b = (11 - 2 * flavours / 3.0) / (4 * M_PI);
    const double c = (102 - 38 * flavours / 3.0) / (16 * M_PI * M_PI * b);
    const double goal = 1 / alpha - c * log1p(1 / (c * alpha)) + 2 * b * log(to / from);
    double inverse = fmax(goal, 0) + 1;
    for (int step = 0; step < 20; step++)
        inverse = fmax(inverse - (inverse - c * log1p(inverse / c) - goal) * (1 + c / inverse), 1);
    return 1 / inverse;
}

/* MadGraph's running from the Z mass, which has no top quark. It stops at a value of 1. */
static double alpha_s_at(double alpha, double mass) {
    const double scales[] = {91.188, 4.7, 1.42, least_scale};
    for (int k = 0; alpha > 0 && k < 3 && (k == 0 || mass < scales[k]); k++)
        alpha = run_alpha_s(alpha, scales[k], fmax(mass, scales[k + 1]), 5 - k);
    return alpha;
}

/* One more photon, gluon or graviton beside a decay is a correction to it. */
static bool is_radiation(const DecaySearch *search, DecayProducts products) {
    const Point *point = search->study.point;
    for (int k = 0; k < products.count; k++) {
        const int spin = point_model(point)->particles.items[products.items[k]].spin;
        DecayProducts rest = {0};
        for (int other = 0; other < products.count; other++)
            if (other != k)
                rest.items[rest.count++] = products.items[other];
        if (spin > 1 && spin % 2 && particle_mass(point, products.items[k]) == 0 &&
            index_find(&search->reached, &rest, sizeof rest) >= 0)
            return true;
    }
    return false;
}

/* What is left for new hadrons; infinite if there are none. The heaviest coloured product of a
 * coloured parent only takes its place. */
static double hadronic_energy(const DecayStudy *study, DecayProducts products) {
    const Particle *particles = study->table.model->particles.items;
    double energy = particle_mass(study->point, study->parent);
    bool needs_heir = particles[study->parent].colour != 1, has_hadrons = false;
    for (int k = 0; k < products.count; k++) {
        const bool is_coloured = particles[products.items[k]].colour != 1;
        if (is_coloured && !needs_heir)
            has_hadrons = true;
        else
            energy -= particle_mass(study->point, products.items[k]);
        needs_heir &= !is_coloured;
    }
    return has_hadrons ? energy : INFINITY;
}

static double add_channel(DecaySearch *search, DecayProducts products) {
    DecayStudy *study = &search->study;
    const double energy = hadronic_energy(study, products);
    if (energy < pion_mass || is_radiation(search, products))
        return 0;
    const double negligible = products.count == 4 ? least_of_four * search->result.width : 0;
    amplane_decay_channel channel = {.width = partial_width(study, products, negligible),
                                     .bodies = products.count};
    for (int k = 0; k < products.count; k++)
        channel.pdg[k] = study->table.model->particles.items[products.items[k]].pdg;
    APPEND(search->arena, search->channels, channel);
    search->result.width += channel.width;
    search->hadronic += energy < partonic_energy ? channel.width : 0;
    return channel.width;
}

static void add_channels(DecaySearch *search, int bodies) {
    DecayStudy *study = &search->study;
    const DecayCandidates candidates =
        candidates_find(&study->arena, study->point, study->parent, bodies);
    FOR_EACH (candidate, candidates) {
        const DecayProducts *products = &candidate->products;
        bool is_reached = true;
        if (bodies == 2) /* spin can forbid it, as for a vector and two photons */
            is_reached = add_channel(search, *products) > rounding_noise * candidate->estimate;
        else if (candidate->estimate > least_estimate * search->result.width)
            add_channel(search, *products);
        if (is_reached)
            index_insert(&study->arena, &search->reached, products, sizeof *products, NULL);
    }
}

static int compare_widths(const void *first, const void *second) {
    const amplane_decay_channel *a = first, *b = second;
    if (a->width != b->width)
        return a->width > b->width ? -1 : 1;
    return memcmp(a->pdg, b->pdg, sizeof a->pdg);
}

static void search_decays(void *context) {
    DecaySearch *search = context;
    DecayStudy *study = &search->study;
    amplane_decays *result = &search->result;
    const Point *given = search->request.point;
    const char *name = point_model(given)->particles.items[study->parent].name;
    const Point *plain = point_for_decays(&study->arena, given);
    const double mass = particle_mass(plain, study->parent);
    if (!isfinite(mass))
        fail(AMPLANE_ERROR_INPUT, "the mass of %s is not finite with these parameter values", name);
    result->alpha_s = alpha_s_at(point_alpha_s(given), mass);
    study->point =
        point_for_decays_at(&study->arena, given, result->alpha_s, fmax(mass, least_scale));
    for (int bodies = 2; bodies <= search->request.most_bodies; bodies++)
        add_channels(search, bodies);

    amplane_decay_channel *channels = search->channels.items;
    size_t count = search->channels.count;
    if (count)
        qsort(channels, count, sizeof *channels, compare_widths);
    while (count && channels[count - 1].width <= DBL_EPSILON * result->width)
        count--;
    result->channels = channels;
    result->channel_count = count;
    if (search->hadronic > 0.01 * result->width)
        result->warning = arena_format(
            search->arena,
            "%.0f%% of the width of %s is from quarks or gluons with less than %g GeV, which are a "
            "poor guide to the hadrons that they stand for",
            100 * search->hadronic / result->width, name, partonic_energy);
}

amplane_status decays_compute(Arena *arena, DecayRequest request, amplane_decays *decays,
                              amplane_error *error) {
    const Arena empty = {
        .limit = 2000 << 20, .purpose = "computing a width", .interruption = request.interruption};
    DecaySearch search = {arena, request,
                          .study = {.parent = request.particle,
                                    .source = request.source,
                                    .table = {.model = point_model(request.point)},
                                    .arena = empty,
                                    .channel_arena = empty,
                                    .scratch = {empty, empty}},
                          .result = {.size = sizeof search.result}};
    DecayStudy *study = &search.study;
    /* Every machine has this back end, so a width has the same bits on all of a cluster. */
    amplane_options options = {.backend = AMPLANE_BACKEND_SCALAR,
                               .off_shell = AMPLANE_OFF_SHELL_KEEP};
    amplane_status status = backend_open(&study->backend, &options, error);
    if (status == AMPLANE_OK)
        status = attempt(search_decays, &search, error);
    backend_close(&study->backend);
    arena_clear(&study->arena);
    arena_clear(&study->channel_arena);
    arena_clear(&study->scratch[0]);
    arena_clear(&study->scratch[1]);
    *decays = search.result;
    return status;
}
