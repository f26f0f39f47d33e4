#include "generator/records.h"

#include "support/mix.h"

#include <string.h>

void rows_fetch(const Store *store, PointTable *host, const PointTable *rows, const Bundle *bundle,
                Detail detail, lanes_stream stream) {
#define FETCH(column)                                                                              \
    store_queue(store, host->column, rows->column, rows->rows * sizeof *rows->column, stream)
    const Maps *maps = &bundle->description.maps;
    host->rows = rows->rows;
    for (int k = 3 * maps->initial_legs; k < 3 * maps->legs; k++)
        FETCH(cone[k]);
    if (detail != DETAIL_MOMENTA) {
        FETCH(trial), FETCH(flavour), FETCH(factor), FETCH(alpha_s);
        FETCH(renormalisation_scale), FETCH(factorisation_scale);
    }
    if (detail == DETAIL_POINT)
        FETCH(volume);
    if (detail == DETAIL_EVENT)
        FETCH(value), FETCH(excess), FETCH(helicity), FETCH(flow), FETCH(raised_value);
    if (detail == DETAIL_EVENT && bundle->clustering.diagram_count)
        FETCH(diagram);
    store_wait(store, stream);
#undef FETCH
}

static void set_momentum(Momentum p, double plus, double minus, double x, double y) {
    p[0] = (plus + minus) / 2;
    p[1] = x;
    p[2] = y;
    p[3] = (plus - minus) / 2;
}

/* With beam a along +z. */
static void fill_momenta(Record *record, const Maps *maps, const PointTable *host, size_t row) {
    double plus = 0, minus = 0;
    for (int leg = maps->initial_legs; leg < maps->legs; leg++) {
        double *const *cone = host->cone + (ptrdiff_t)3 * leg;
        double x = cone[1][row], y = cone[2][row], mass = maps->masses[leg];
        double own_minus = (mass * mass + x * x + y * y) / cone[0][row];
        set_momentum(record->momenta[leg], cone[0][row], own_minus, x, y);
        plus += cone[0][row];
        minus += own_minus;
    }
    double a2 = maps->masses[0] * maps->masses[0];
    if (maps->initial_legs == 1) {
        set_momentum(record->momenta[0], maps->masses[0], maps->masses[0], 0, 0);
        return;
    }
    double b2 = maps->masses[1] * maps->masses[1], s = plus * minus;
    double root = sqrt(fmax((s - a2 - b2) * (s - a2 - b2) - 4 * a2 * b2, 0));
    double a_plus = plus * (s + a2 - b2 + root) / (2 * s);
    double b_minus = minus * (s - a2 + b2 + root) / (2 * s);
    set_momentum(record->momenta[0], a_plus, a2 / a_plus, 0, 0);
    set_momentum(record->momenta[1], b2 / b_minus, b_minus, 0, 0);
}

#define SWAP_BEAMS(array)                                                                          \
    do {                                                                                           \
        char first[sizeof *(array)];                                                               \
        memcpy(first, (array), sizeof first);                                                      \
        memcpy((array), (array) + 1, sizeof first);                                                \
        memcpy((array) + 1, first, sizeof first);                                                  \
    } while (0)

/* Half a turn about x, which keeps the helicities. */
static void mirror(Record *record, int legs) {
    for (int leg = 0; leg < legs; leg++) {
        record->momenta[leg][2] = 0 - record->momenta[leg][2];
        record->momenta[leg][3] = 0 - record->momenta[leg][3];
    }
    SWAP_BEAMS(record->momenta);
    SWAP_BEAMS(record->pdg);
    SWAP_BEAMS(record->colour_tags);
    SWAP_BEAMS(record->helicities);
}

static GivenTree tree_of(const ClusterTable *table, int diagram) {
    GivenTree tree = {0};
    for (int k = 0; k < table->legs - 3; k++) {
        int line = table->diagrams[diagram].lines[k];
        if (table->lines[line].carrier.pdg)
            tree.propagators[tree.count++] = line - table->legs;
    }
    return tree;
}

static void fill_states(Record *record, const Bundle *bundle, const BundleMember *flavour,
                        const PointTable *host, size_t row) {
    const amplane_subprocess *subprocess = &flavour->outline->subprocess;
    size_t legs = (size_t)subprocess->legs;
    if (host->helicity[row] < 0 || host->flow[row] < 0)
        fail(AMPLANE_ERROR_INPUT, "an event of '%s' has no helicity or colour flow to draw",
             subprocess->name);
    memcpy(record->helicities, subprocess->helicities + (size_t)host->helicity[row] * legs, legs);
    int flow = flow_choose(flavour->resonances, (const double(*)[4])record->momenta,
                           host->flow[row], mix(record->order, 0));
    memcpy(record->colour_tags, subprocess->colour_tags + (size_t)flow * legs * 2,
           legs * sizeof *record->colour_tags);
    bool has_diagram = bundle->clustering.diagram_count > 0;
    GivenTree tree =
        has_diagram ? tree_of(&bundle->clustering, host->diagram[row]) : (GivenTree){0};
    resonances_choose(flavour->resonances, (const double(*)[4])record->momenta,
                      (const int32_t(*)[2])record->colour_tags, has_diagram ? &tree : NULL,
                      scramble(record->order), record->resonance_pdg, record->resonance_legs);
    record->weight = copysign(host->excess[row], host->factor[row] * host->value[row]);
}

void record_fill(Record *record, const Bundle *bundle, const PointTable *host, size_t row,
                 Detail detail, uint64_t order) {
    const Maps *maps = &bundle->description.maps;
    const BundleMember *flavour =
        &bundle->flavours.items[detail == DETAIL_MOMENTA ? 0 : host->flavour[row]];
    *record =
        (Record){.order = order, .subprocess = flavour->outline->number, .label = bundle->label};
    memcpy(record->pdg, flavour->outline->subprocess.pdg, (size_t)maps->legs * sizeof *record->pdg);
    fill_momenta(record, maps, host, row);
    if (detail != DETAIL_MOMENTA) {
        record->alpha_s = host->alpha_s[row];
        record->renormalisation_scale = host->renormalisation_scale[row];
        record->factorisation_scale = host->factorisation_scale[row];
    }
    if (detail == DETAIL_POINT) {
        record->weight = host->factor[row];
        record->volume = host->volume[row];
    }
    if (detail == DETAIL_EVENT)
        fill_states(record, bundle, flavour, host, row);
    if (flavour->is_mirrored)
        mirror(record, maps->legs);
}

/* Each with the number of its elements for one event. */
#define EVENT_ARRAYS(X, legs)                                                                      \
    X(pdg, legs)                                                                                   \
    X(momenta, 4 * (legs))                                                                         \
    X(subprocess, 1)                                                                               \
    X(label, 1)                                                                                    \
    X(weight, 1)                                                                                   \
    X(volume, 1)                                                                                   \
    X(alpha_s, 1)                                                                                  \
    X(renormalisation_scale, 1)                                                                    \
    X(factorisation_scale, 1)                                                                      \
    X(helicities, legs)                                                                            \
    X(colour_tags, 2 * (legs))                                                                     \
    X(resonance_pdg, AMPLANE_MAX_RESONANCES)                                                       \
    X(resonance_legs, AMPLANE_MAX_RESONANCES)

RecordArrays arrays_create(Arena *arena, size_t capacity, int legs, int initial_legs) {
    RecordArrays arrays = {.capacity = capacity, .legs = legs, .initial_legs = initial_legs};
#define ALLOCATE(name, count)                                                                      \
    arrays.name = arena_allocate(arena, capacity * (size_t)(count), sizeof *arrays.name);
    EVENT_ARRAYS(ALLOCATE, legs)
    return arrays;
}

void arrays_put(const RecordArrays *arrays, size_t row, const Record *record) {
#define PUT(name, count)                                                                           \
    memcpy(arrays->name + row * (size_t)(count), &record->name,                                    \
           (size_t)(count) * sizeof *arrays->name);
    EVENT_ARRAYS(PUT, arrays->legs)
}

amplane_events arrays_view(const RecordArrays *arrays, size_t count, Detail detail) {
    amplane_events events = {.size = sizeof events,
                             .count = count,
                             .legs = arrays->legs,
                             .initial_legs = arrays->initial_legs,
                             .pdg = arrays->pdg,
                             .momenta = arrays->momenta,
                             .subprocess = arrays->subprocess,
                             .label = arrays->label};
    if (detail != DETAIL_MOMENTA) {
        events.weight = arrays->weight;
        events.alpha_s = arrays->alpha_s;
        events.renormalisation_scale = arrays->renormalisation_scale;
        events.factorisation_scale = arrays->factorisation_scale;
    }
    if (detail == DETAIL_POINT)
        events.volume = arrays->volume;
    if (detail == DETAIL_EVENT) {
        events.helicities = arrays->helicities;
        events.colour_tags = arrays->colour_tags;
        events.resonance_pdg = arrays->resonance_pdg;
        events.resonance_legs = arrays->resonance_legs;
    }
    return events;
}
