#include "bridge/umami_events.h"

#include <string.h>

/* Enough to fill a GPU. */
enum { CAPACITY = 16384 };

struct UmamiPage {
    size_t count;
    size_t source[CAPACITY]; /* each event's place in the caller's arrays */
    double alpha_s[CAPACITY], helicity_random[CAPACITY], flow_random[CAPACITY], values[CAPACITY];
    int32_t helicity[CAPACITY], flow[CAPACITY];
    double *momenta;    /* [CAPACITY][legs][4] */
    int8_t *helicities; /* [CAPACITY][legs] */
    int **own_helicity; /* [flavours][the caller's rows]: the subprocess's row, or UNNUMBERED */
    const Description *description;
    DiagramWeights *weights; /* [flavours], once they are asked for */
    size_t diagram_count;
    SharesRoom shares;
};

static int *invert_helicities(Arena *arena, const Flavour *flavour) {
    const Numbering *numbering = &flavour->numbering;
    int *own = NEW(arena, int, (size_t)numbering->helicity_count);
    for (int row = 0; row < numbering->helicity_count; row++)
        own[row] = UNNUMBERED;
    for (int row = 0; row < flavour->subprocess.helicity_count; row++)
        if (numbering->helicity[row] != UNNUMBERED)
            own[numbering->helicity[row]] = row;
    return own;
}

UmamiPage *umami_page_create(BoundProcess *bound, const Description *description) {
    Arena *arena = &bound->arena;
    const size_t legs = (size_t)bound->flavours.items[0].subprocess.legs;
    UmamiPage *page = NEW(arena, UmamiPage, 1);
    page->description = description;
    page->momenta = NEW(arena, double, CAPACITY *legs * 4);
    page->helicities = NEW(arena, int8_t, CAPACITY * legs);
    page->own_helicity = NEW(arena, int *, bound->flavours.count);
    for (size_t flavour = 0; flavour < bound->flavours.count; flavour++)
        page->own_helicity[flavour] = invert_helicities(arena, &bound->flavours.items[flavour]);
    return page;
}

/* A description's channels have MadGraph's numbers. */
static size_t diagram_index(const Description *description, size_t channel) {
    return description->channels.count ? (size_t)description->channels.items[channel].diagram - 1
                                       : channel;
}

size_t umami_diagram_count(BoundProcess *bound, UmamiPage *page) {
    if (page->weights)
        return page->diagram_count;
    DiagramWeights *weights = NEW(&bound->arena, DiagramWeights, bound->flavours.count);
    size_t count = 0;
    bool have_all = true;
    for (size_t flavour = 0; have_all && flavour < bound->flavours.count; flavour++) {
        weights[flavour] = diagram_weights_create(bound, flavour, page->description);
        have_all = weights[flavour].links.count > 0;
        for (size_t channel = 0; channel < weights[flavour].channel_count; channel++)
            if (diagram_index(page->description, channel) >= count)
                count = diagram_index(page->description, channel) + 1;
    }
    page->weights = weights;
    return page->diagram_count = have_all ? count : 0;
}

/* Without a column, a random number is 1/2. */
static const double *gather(const UmamiPage *page, const double *column, double *result) {
    for (size_t event = 0; event < page->count; event++)
        result[event] = column ? column[page->source[event]] : 0.5;
    return result;
}

static const double *gather_momenta(UmamiPage *page, const UmamiCall *call, size_t legs) {
    const double *momenta = call->inputs[UMAMI_IN_MOMENTA];
    double *result = page->momenta;
    for (size_t event = 0; event < page->count; event++)
        for (size_t leg = 0; leg < legs; leg++)
            for (size_t mu = 0; mu < 4; mu++)
                *result++ = momenta[call->stride * (legs * mu + leg) + page->source[event]];
    return page->momenta;
}

static const int8_t *gather_helicities(UmamiPage *page, const int32_t *rows, const Flavour *flavour,
                                       const int *own_row) {
    const amplane_subprocess *subprocess = &flavour->subprocess;
    const size_t legs = (size_t)subprocess->legs;
    for (size_t event = 0; event < page->count; event++) {
        const int32_t row = rows[page->source[event]];
        if (row < 0 || row >= flavour->numbering.helicity_count || own_row[row] == UNNUMBERED)
            fail(AMPLANE_ERROR_ARGUMENT, "%s has no helicity index %d", subprocess->name, row);
        memcpy(page->helicities + event * legs,
               subprocess->helicities + (size_t)own_row[row] * legs, legs);
    }
    return page->helicities;
}

/* Callers look an index up even for an event of weight 0. */
static int32_t valid_index(const int *numbers, int32_t drawn) {
    const int number = number_of(numbers, drawn);
    return number == UNNUMBERED ? 0 : number;
}

static void scatter(const UmamiPage *page, const UmamiCall *call, const Numbering *numbering) {
    const int32_t *given_helicity = call->inputs[UMAMI_IN_HELICITY_INDEX];
    double *values = call->outputs[UMAMI_OUT_MATRIX_ELEMENT];
    int32_t *helicity = call->outputs[UMAMI_OUT_HELICITY_INDEX];
    int32_t *flow = call->outputs[UMAMI_OUT_COLOR_INDEX];
    for (size_t event = 0; event < page->count; event++) {
        const size_t place = page->source[event];
        if (values)
            values[place] = page->values[event];
        if (helicity)
            helicity[place] = given_helicity
                                  ? given_helicity[place]
                                  : valid_index(numbering->helicity, page->helicity[event]);
        if (flow)
            flow[place] = valid_index(numbering->flow, page->flow[event]);
    }
}

typedef struct {
    const UmamiPage *page;
    const UmamiCall *call;
    size_t channel_count;
} DiagramScatter;

static void scatter_diagrams(void *context, size_t event, const double *shares) {
    const DiagramScatter *to = context;
    const UmamiCall *call = to->call;
    const size_t place = to->page->source[event];
    const double *random = call->inputs[UMAMI_IN_RANDOM_DIAGRAM];
    double *amp2 = call->outputs[UMAMI_OUT_DIAGRAM_AMP2];
    int32_t *drawn = call->outputs[UMAMI_OUT_DIAGRAM_INDEX];
    for (size_t diagram = 0; amp2 && diagram < to->page->diagram_count; diagram++)
        amp2[call->stride * diagram + place] = 0;
    size_t chosen = 0;
    double left = random ? random[place] : 0.5;
    for (size_t channel = 0; channel < to->channel_count; left -= shares[channel++]) {
        const size_t diagram = diagram_index(to->page->description, channel);
        if (amp2)
            amp2[call->stride * diagram + place] += shares[channel];
        if (left >= 0 && shares[channel] > 0)
            chosen = diagram;
    }
    if (drawn)
        drawn[place] = (int32_t)chosen;
}

static bool wants_diagrams(const UmamiCall *call) {
    return call->outputs[UMAMI_OUT_DIAGRAM_AMP2] || call->outputs[UMAMI_OUT_DIAGRAM_INDEX];
}

/* Evaluates the events listed in the page, and empties it. */
static void flush(BoundProcess *bound, UmamiPage *page, const UmamiCall *call, size_t index) {
    if (!page->count)
        return;
    const Flavour *flavour = &bound->flavours.items[index];
    const void *const *in = call->inputs;
    amplane_batch batch = {.size = sizeof batch,
                           .count = page->count,
                           .subprocess = (int32_t)index,
                           .momenta = gather_momenta(page, call, (size_t)flavour->subprocess.legs),
                           .values = page->values};
    if (in[UMAMI_IN_ALPHA_S])
        batch.alpha_s = gather(page, in[UMAMI_IN_ALPHA_S], page->alpha_s);
    if (in[UMAMI_IN_HELICITY_INDEX]) {
        batch.helicities = gather_helicities(page, in[UMAMI_IN_HELICITY_INDEX], flavour,
                                             page->own_helicity[index]);
    } else if (call->outputs[UMAMI_OUT_HELICITY_INDEX]) {
        batch.helicity_random = gather(page, in[UMAMI_IN_RANDOM_HELICITY], page->helicity_random);
        batch.drawn_helicity = page->helicity;
    }
    if (call->outputs[UMAMI_OUT_COLOR_INDEX]) {
        batch.flow_random = gather(page, in[UMAMI_IN_RANDOM_COLOR], page->flow_random);
        batch.drawn_flow = page->flow;
    }
    amplane_error error;
    require(amplane_evaluate(bound->process, &batch, &error), &error);
    scatter(page, call, &flavour->numbering);
    if (wants_diagrams(call))
        diagram_weights_evaluate(&page->weights[index], bound, &page->shares, &batch,
                                 scatter_diagrams,
                                 &(DiagramScatter){page, call, page->weights[index].channel_count});
    page->count = 0;
}

/* A lone subprocess stands for all the flavours that share its matrix element. */
void umami_evaluate(BoundProcess *bound, UmamiPage *page, const UmamiCall *call) {
    const size_t flavours = bound->flavours.count, end = call->offset + call->count;
    const int32_t *flavour = flavours > 1 ? call->inputs[UMAMI_IN_FLAVOR_INDEX] : NULL;
    for (size_t place = call->offset; flavour && place < end; place++)
        if ((size_t)flavour[place] >= flavours)
            fail(AMPLANE_ERROR_ARGUMENT, "there is no flavour index %d among %zu subprocesses",
                 flavour[place], flavours);
    if (wants_diagrams(call) && !umami_diagram_count(bound, page))
        fail(AMPLANE_ERROR_LIMIT,
             "'%s' has too many diagrams to square each, or none that fits a channel",
             page->description->process);

    page->count = 0;
    for (size_t index = 0; index < (flavour ? flavours : 1); index++) {
        for (size_t place = call->offset; place < end; place++) {
            if (!flavour || (size_t)flavour[place] == index)
                page->source[page->count++] = place;
            if (page->count == CAPACITY)
                flush(bound, page, call, index);
        }
        flush(bound, page, call, index);
    }
}
