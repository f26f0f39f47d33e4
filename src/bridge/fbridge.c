/* MadEvent's interface has no status, so here an error prints its cause and ends the program. */
#include "bridge/fbridge.h"

#include "bridge/diagram_weights.h"
#include "bridge/events.h"
#include "bridge/locate.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#ifdef FBRIDGE_3_6
#define GRAPH NULL
#else
#define GRAPH graph
#endif

enum { STRATEGY_PROPAGATORS = 2 };

struct Bridge {
    BoundProcess bound;
    Description description;
    HelicitySum helicity_sum;
    ChannelTables channels;
    DiagramWeights by_diagrams; /* without links, the channels are weighed by their propagators */
    SharesRoom shares;
    DevicePage device_page;
    size_t events;
    int32_t good_helicities;
    /* [events] */
    double *alpha_s;
    int32_t *weight_channel, *flow_channel;
};

typedef struct {
    const double *momenta, *g_s, *helicity_random, *flow_random;
    const int32_t *diagram, *graph;
    double *values;
    int32_t *helicity, *flow;
} SequenceCall;

PRINTF_LIKE(1, 2) static _Noreturn void stop(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("amplane: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static Bridge *opened(Bridge **bridge, const char *caller) {
    if (!bridge || !*bridge)
        stop("%s was called without a bridge from fbridgecreate", caller);
    return *bridge;
}

/* --- Creation --- */

typedef struct {
    Bridge *bridge;
    int32_t legs;
} BridgeCreation;

/* Without a table, flows are numbered before the card's zeros have removed any. */
static void bind_card(BoundProcess *bound, const Description *description, const char *card) {
    bound_load_model(bound, description);
    if (description->flows.count) {
        bound_read_card(bound, card);
        bound_plan(bound, description);
        return;
    }
    BoundProcess defaults = {0};
    bound_copy_model(&defaults, bound->model);
    bound_read_card(bound, card);
    bound_plan(&defaults, description);
    bound_rebind(bound, &defaults, description);
    bound_free(&defaults);
}

static void create(void *context) {
    const BridgeCreation *creation = context;
    Bridge *bridge = creation->bridge;
    BoundProcess *bound = &bridge->bound;
    Arena *arena = &bound->arena;

    Description description = locate_description(arena);
    read_backend_variable(&description);
    bind_card(bound, &description, locate_card(arena));
    if (bound->flavours.count != 1)
        fail(AMPLANE_ERROR_INPUT, "'%s' has %zu subprocesses, and a bridge serves one",
             description.process, bound->flavours.count);
    const amplane_subprocess *subprocess = &bound->flavours.items[0].subprocess;
    if (subprocess->legs != creation->legs)
        fail(AMPLANE_ERROR_INPUT, "fbridgecreate was given %d particles, but %s has %d",
             creation->legs, subprocess->name, subprocess->legs);

    const amplane_backend backend = bound_backend(bound);
    bridge->description = description;
    bridge->channels = channels_create(bound, &description, backend);
    bridge->alpha_s = NEW(arena, double, bridge->events);
    bridge->weight_channel = NEW(arena, int32_t, bridge->events);
    bridge->flow_channel = NEW(arena, int32_t, bridge->events);
    if (backend == AMPLANE_BACKEND_CUDA)
        device_page_create(&bridge->device_page, bridge->events, subprocess->legs);

    bound_print_warnings(bound);
    if (!bridge->channels.count)
        return;
    /* For the log of a MadEvent job. */
    printf("Amplane %s: %s on %s\n", amplane_version(), subprocess->name,
           amplane_backend_name(backend));
    bridge->by_diagrams = diagram_weights_create(bound, 0, &description);
    if (!bridge->by_diagrams.links.count)
        printf("Amplane: channels are weighed as with sde_strategy = 2, since %s\n",
               bridge->by_diagrams.channel_count ? "no diagram fits one"
                                                 : "there are too many diagrams");
}

void fbridgecreate_(Bridge **bridge, const int32_t *events, const int32_t *legs,
                    const int32_t *components) {
    if (*events < 1)
        stop("fbridgecreate was given a page of %d events", *events);
    if (*components != 4)
        stop("fbridgecreate was given momenta of %d components, not 4", *components);
    if (!(*bridge = malloc(sizeof **bridge)))
        stop("out of memory");
    **bridge = (Bridge){.events = (size_t)*events, .good_helicities = -1};
    amplane_error error;
    if (attempt(create, &(BridgeCreation){*bridge, *legs}, &error) != AMPLANE_OK)
        stop("%s", error.message);
}

typedef struct {
    Bridge *bridge;
    const double *polarisation;
    double small_width, bwcutoff, least_t, s;
    int32_t strategy;
} RunSettings;

static bool has_single_dollar(const char *text) {
    for (; (text = strchr(text, '$')); text += strspn(text, "$"))
        if (text[1] != '$')
            return true;
    return false;
}

static void follow_run_card(void *context) {
    const RunSettings *settings = context;
    Bridge *bridge = settings->bridge;
    BoundProcess *bound = &bridge->bound;
    if (settings->strategy == STRATEGY_PROPAGATORS)
        bridge->by_diagrams = (DiagramWeights){0};
    else if (bridge->channels.count && !bridge->by_diagrams.links.count &&
             has_single_dollar(bridge->description.process))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "with a single '$', MadEvent cuts channels, which needs each diagram's square; these "
             "cannot be had for this process, so set sde_strategy = 2");
    if (bridge->description.bwcutoff > 0) {
        bridge->description.bwcutoff = settings->bwcutoff;
        bound_plan(bound, &bridge->description);
    }
    bound_widen(bound, &bridge->description, settings->small_width);
    bridge->helicity_sum =
        helicity_sum_create(&bound->arena, &bound->flavours.items[0].subprocess,
                            &bridge->description, settings->polarisation, bridge->events);

    amplane_backend backend = bound_backend(bound);
    if (bridge->helicity_sum.rows && backend == AMPLANE_BACKEND_CUDA) {
        device_page_free(&bridge->device_page);
        backend = AMPLANE_BACKEND_AUTO;
    }
    channels_free(&bridge->channels);
    bridge->channels = channels_create(bound, &bridge->description, backend);
    bridge->channels.tables.least_t = settings->least_t;
    bridge->channels.tables.inverse_s =
        settings->least_t > -1 && settings->s > 0 ? 1 / settings->s : 0;
}

void amplane_follow_run_card_(Bridge **bridge, const double polarisation[2],
                              const double *small_width, const int32_t *strategy,
                              const double *bwcutoff, const double *least_t, const double *s) {
    RunSettings settings = {opened(bridge, "amplane_follow_run_card"),
                            polarisation,
                            *small_width,
                            *bwcutoff,
                            *least_t,
                            *s,
                            *strategy};
    amplane_error error;
    if (attempt(follow_run_card, &settings, &error) != AMPLANE_OK)
        stop("%s", error.message);
}

void fbridgedelete_(Bridge **bridge) {
    Bridge *open = opened(bridge, "fbridgedelete");
    device_page_free(&open->device_page);
    channels_free(&open->channels);
    bound_free(&open->bound);
    free(open);
    *bridge = NULL;
}

/* --- Evaluation --- */

static int32_t channel_of_diagram(const ChannelTables *channels, int32_t diagram) {
    if (!channels->count)
        stop("channel weights need the description that 'amplane madevent' writes; without it, "
             "call fbridgesequence_nomultichannel");
    if ((size_t)diagram >= channels->of_diagram.count ||
        channels->of_diagram.items[diagram] == UNNUMBERED)
        stop("fbridgesequence was given the channel %d, which is no diagram with a configuration",
             diagram);
    return channels->of_diagram.items[diagram];
}

static void read_channels(Bridge *bridge, const SequenceCall *page) {
    const ChannelTables *channels = &bridge->channels;
    for (size_t event = 0; event < bridge->events; event++) {
        const int32_t channel =
            page->diagram ? channel_of_diagram(channels, page->diagram[event]) : UNNUMBERED;
        const int32_t graph = page->graph ? page->graph[event] : 0;
        if ((size_t)graph > channels->count)
            stop("fbridgesequence was given the graph %d, and knows %zu configurations", graph,
                 channels->count);
        bridge->weight_channel[event] = channel;
        bridge->flow_channel[event] = graph ? graph - 1 : channel;
    }
}

/* Where MadEvent has channels, a flow that ignores them could contradict the resonances that it
 * writes. So an event without a channel gets flow 0, which means no colour tags. */
static void renumber(const Bridge *bridge, const SequenceCall *page) {
    const Numbering *numbering = &bridge->bound.flavours.items[0].numbering;
    for (size_t event = 0; event < bridge->events; event++) {
        const bool has_flow = !bridge->channels.count || bridge->flow_channel[event] != UNNUMBERED;
        page->helicity[event] = number_of(numbering->helicity, page->helicity[event]) + 1;
        page->flow[event] = has_flow ? number_of(numbering->flow, page->flow[event]) + 1 : 0;
    }
}

typedef struct {
    Bridge *bridge;
    const PageEvents *events;
} Weighing;

static void weigh_event(void *context, size_t event, const double *shares) {
    const Weighing *weighing = context;
    weighing->events->values[event] *= shares[weighing->bridge->weight_channel[event]];
}

static void weigh_by_diagrams(void *context) {
    const Weighing *weighing = context;
    Bridge *bridge = weighing->bridge;
    const amplane_batch events = {
        .count = bridge->events, .momenta = weighing->events->momenta, .alpha_s = bridge->alpha_s};
    diagram_weights_evaluate(&bridge->by_diagrams, &bridge->bound, &bridge->shares, &events,
                             weigh_event, context);
}

static void evaluate(Bridge *bridge, const SequenceCall *page) {
    for (size_t event = 0; event < bridge->events; event++)
        bridge->alpha_s[event] = page->g_s[event] * page->g_s[event] * (1 / (4 * M_PI));
    read_channels(bridge, page);

    const bool by_diagrams = page->diagram && bridge->by_diagrams.links.count;
    const bool by_propagators = page->diagram && !by_diagrams;
    const PageEvents events = {.count = bridge->events,
                               .momenta = page->momenta,
                               .alpha_s = bridge->alpha_s,
                               .helicity_random = page->helicity_random,
                               .flow_random = page->flow_random,
                               .flow_channel = bridge->flow_channel,
                               .weight_channel = by_propagators ? bridge->weight_channel : NULL,
                               .values = page->values,
                               .helicity = page->helicity,
                               .flow = page->flow};
    amplane_error error;
    const amplane_process *process = bridge->bound.process;
    amplane_status status =
        bridge->helicity_sum.rows
            ? events_evaluate_by_helicity(process, &bridge->channels, &bridge->helicity_sum, events,
                                          &error)
            : events_evaluate(process, &bridge->channels, &bridge->device_page, events, &error);
    if (status == AMPLANE_OK && by_diagrams)
        status = attempt(weigh_by_diagrams, &(Weighing){bridge, &events}, &error);
    if (status != AMPLANE_OK)
        stop("%s", error.message);
    renumber(bridge, page);
}

/* The planner knows which helicities vanish, so no events are needed to find them. */
static void sequence(Bridge *bridge, const SequenceCall *page, bool helicities_only) {
    if (bridge->good_helicities < 0) {
        const amplane_subprocess *subprocess = &bridge->bound.flavours.items[0].subprocess;
        bridge->good_helicities = 0;
        for (int row = 0; row < subprocess->helicity_count; row++)
            bridge->good_helicities += subprocess->contributes[row];
    }
    if (!helicities_only)
        evaluate(bridge, page);
}

void fbridgesequence_(Bridge **bridge, const double *momenta, const double *g_s,
                      const double *helicity_random, const double *flow_random,
                      const int32_t *diagram, FBRIDGE_GRAPH double *values, int32_t *helicity,
                      int32_t *flow, const uint8_t *helicities_only) {
    const SequenceCall page = {momenta, g_s,    helicity_random, flow_random, diagram,
                               GRAPH,   values, helicity,        flow};
    sequence(opened(bridge, "fbridgesequence"), &page, *helicities_only);
}

void fbridgesequence_nomultichannel_(Bridge **bridge, const double *momenta, const double *g_s,
                                     const double *helicity_random, const double *flow_random,
                                     FBRIDGE_GRAPH double *values, int32_t *helicity, int32_t *flow,
                                     const uint8_t *helicities_only) {
    const SequenceCall page = {momenta, g_s,    helicity_random, flow_random, NULL,
                               GRAPH,   values, helicity,        flow};
    sequence(opened(bridge, "fbridgesequence_nomultichannel"), &page, *helicities_only);
}

void fbridgegetngoodhel_(Bridge **bridge, int32_t *good, int32_t *total) {
    const Bridge *open = opened(bridge, "fbridgegetngoodhel");
    *good = open->good_helicities;
    *total = open->bound.flavours.items[0].numbering.helicity_count;
}
