#include "widths/widths.h"

#include "model/point/settings.h"
#include "text/text.h"
#include "widths/decays.h"

#include <stdatomic.h>

/* Each result lives in an arena of its own, and is never changed once it is in a list. */
typedef struct Remembered {
    struct Remembered *next;
    Arena arena;
    int particle, most_bodies;
    amplane_decays decays;
    amplane_error fault;
    const Point *point;
} Remembered;

struct Widths {
    atomic_int references;
    Arena arena;
    const Point *point;
    _Atomic(Remembered *) decays, complete;
};

Widths *widths_create(Arena *arena, const Point *point) {
    Widths *widths = NEW(arena, Widths, 1);
    *widths = (Widths){.references = 1, .arena = *arena, .point = point};
    *arena = (Arena){0};
    return widths;
}

Widths *widths_share(Widths *widths) {
    atomic_fetch_add(&widths->references, 1);
    return widths;
}

static void free_home(Arena arena) {
    arena_clear(&arena);
}

static void forget(Remembered *list) {
    for (Remembered *next; list; list = next) {
        next = list->next;
        free_home(list->arena);
    }
}

void widths_release(Widths *widths) {
    if (!widths || atomic_fetch_sub(&widths->references, 1) > 1)
        return;
    forget(widths->decays);
    forget(widths->complete);
    free_home(widths->arena);
}

const Point *widths_given(const Widths *widths) {
    return widths->point;
}

static Remembered *new_result(void) {
    Arena arena = {0};
    Remembered *result = NEW(&arena, Remembered, 1);
    result->arena = arena;
    return result;
}

static void remember(_Atomic(Remembered *) *list, Remembered *result) {
    while (!atomic_compare_exchange_weak(list, &result->next, result)) {
    }
}

/* A fault of the moment, which says nothing of the point. */
static bool is_passing(amplane_status status) {
    return status == AMPLANE_ERROR_INTERRUPTED || status == AMPLANE_ERROR_MEMORY;
}

typedef struct {
    Widths *widths;
    Interruption interruption;
} WidthQuery;

static const Remembered *find_decays(WidthQuery query, int particle, int most_bodies);

static const amplane_decays *automatic_decays(WidthQuery query, int parameter) {
    const Point *point = query.widths->point;
    const Remembered *result = find_decays(query, point_decaying_particle(point, parameter),
                                           point_auto_bodies(point, parameter));
    if (result->fault.status)
        rethrow_in(&result->fault, "the automatic width %s",
                   point_parameter_name(point, parameter));
    return &result->decays;
}

static double automatic_width(void *query, int parameter) {
    return automatic_decays(*(WidthQuery *)query, parameter)->width;
}

static const Remembered *find_decays(WidthQuery query, int particle, int most_bodies) {
    for (const Remembered *known = query.widths->decays; known; known = known->next)
        if (known->particle == particle && known->most_bodies == most_bodies)
            return known;
    Remembered *result = new_result();
    result->particle = particle;
    result->most_bodies = most_bodies;
    const DecayRequest request = {
        query.widths->point, particle, most_bodies, {automatic_width, &query}, query.interruption};
    if (is_passing(decays_compute(&result->arena, request, &result->decays, &result->fault))) {
        const amplane_error error = result->fault;
        forget(result);
        rethrow(&error);
    }
    remember(&query.widths->decays, result);
    return result;
}

const amplane_decays *widths_decays(Widths *widths, int particle, int most_bodies,
                                    Interruption interruption) {
    const Remembered *result =
        find_decays((WidthQuery){widths, interruption}, particle, most_bodies);
    if (result->fault.status)
        rethrow(&result->fault);
    return &result->decays;
}

/* SLHA's lines: the branching ratio, the number of products, and their codes. */
static const char *decay_table(Arena *arena, const amplane_decays *decays) {
    Text text = {0};
    for (size_t k = 0; k < decays->channel_count; k++) {
        const amplane_decay_channel *channel = &decays->channels[k];
        text_format(arena, &text, "  %.9e  %d", channel->width / decays->width, channel->bodies);
        for (int body = 0; body < channel->bodies; body++)
            text_format(arena, &text, "  %d", channel->pdg[body]);
        text_format(arena, &text, "\n");
    }
    return text.items;
}

Point *widths_apply(Arena *arena, Arena *scratch, Widths *widths, const bool *wanted,
                    Interruption interruption, StringArray *warnings) {
    Point *point = point_copy(arena, widths->point);
    for (int k = 0; (size_t)k < point_parameter_count(point); k++) {
        if (!wanted[k] || !point_auto_bodies(point, k))
            continue;
        const amplane_decays *decays = automatic_decays((WidthQuery){widths, interruption}, k);
        point_take_width(point, arena, scratch, k, decays->width, decay_table(scratch, decays));
        if (decays->warning)
            APPEND(arena, *warnings, arena_format(arena, "%s", decays->warning));
    }
    return point;
}

typedef struct {
    Widths *widths;
    Remembered *result;
    Arena scratch;
} Completion;

static void complete(void *context) {
    Completion *job = context;
    const Point *point = job->widths->point;
    bool *is_known = NEW(&job->scratch, bool, point_parameter_count(point));
    for (int k = 0; (size_t)k < point_parameter_count(point); k++)
        is_known[k] = point_auto_bodies(point, k) &&
                      !find_decays((WidthQuery){.widths = job->widths},
                                   point_decaying_particle(point, k), point_auto_bodies(point, k))
                           ->fault.status;
    job->result = new_result();
    job->result->point = widths_apply(&job->result->arena, &job->scratch, job->widths, is_known,
                                      (Interruption){0}, &(StringArray){0});
}

const Point *widths_complete(Widths *widths) {
    if (!widths->complete && point_has_auto_widths(widths->point)) {
        Completion job = {.widths = widths};
        if (attempt(complete, &job, NULL) == AMPLANE_OK)
            remember(&widths->complete, job.result);
        else
            forget(job.result);
        arena_clear(&job.scratch);
    }
    const Remembered *known = widths->complete;
    return known ? known->point : widths->point;
}

typedef struct {
    const Point *point;
    IntArray inputs;
    Widths shifted;
    int parameter;
} WidthProbe;

static void compare_shifted(void *context) {
    WidthProbe *probe = context;
    for (int k = 0; (size_t)k < point_parameter_count(probe->point); k++) {
        const double width = point_parameter(probe->point, k);
        if (!point_auto_bodies(probe->point, k) || isnan(width) ||
            position_in(probe->inputs, k) >= 0)
            continue;
        probe->parameter = k;
        if (fabs(automatic_width(&(WidthQuery){.widths = &probe->shifted}, k) - width) >
            1e-12 * width)
            return;
    }
    probe->parameter = NO_PARAMETER;
}

/* Each input gets a share of its own, so that no two cancel. A width that fails has changed too. */
int widths_find_moved(Arena *scratch, const Point *point, IntArray inputs, double share) {
    if (!point_has_auto_widths(point))
        return NO_PARAMETER;
    const Point *shifted = point;
    for (size_t k = 0; k < inputs.count; k++) {
        const double value = point_parameter(point, inputs.items[k]);
        shifted = point_with(scratch, scratch, shifted, (IntArray){&inputs.items[k], 1, 1},
                             value + (value != 0 ? value : 1) * share / sqrt(M_PI + (double)k));
    }
    WidthProbe probe = {point, inputs, {.point = shifted}, NO_PARAMETER};
    amplane_error error;
    const amplane_status status = attempt(compare_shifted, &probe, &error);
    forget(probe.shifted.decays);
    if (is_passing(status))
        rethrow(&error);
    return probe.parameter;
}
