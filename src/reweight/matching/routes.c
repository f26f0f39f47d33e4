#include "reweight/matching/routes.h"

#include <stdlib.h>
#include <string.h>

enum { GLUON = 21, PHOTON = 22, BOTTOM = 5 };

/* Identical particles keep their order. */
static bool assign_legs(const amplane_subprocess *subprocess, const Legs *legs, int8_t *order) {
    if (subprocess->legs != legs->count || subprocess->initial_legs != legs->initial_count)
        return false;
    bool is_taken[MAX_EVENT_LEGS] = {0};
    for (int slot = 0; slot < legs->count; slot++) {
        bool is_initial = slot < legs->initial_count;
        int leg = is_initial ? 0 : legs->initial_count;
        int end = is_initial ? legs->initial_count : legs->count;
        while (leg < end && (is_taken[leg] || legs->pdg[leg] != subprocess->pdg[slot]))
            leg++;
        if (leg == end)
            return false;
        is_taken[leg] = true;
        order[slot] = (int8_t)leg;
    }
    return true;
}

/* How far the final legs are from where the subprocess has them. */
static int displacement(const Route *route) {
    int sum = 0;
    for (int slot = route->group->subprocess.initial_legs; slot < route->group->subprocess.legs;
         slot++)
        sum += abs(route->order[slot] - slot);
    return sum;
}

static int label_of(const Route *route) {
    return route->line ? route->line->label : NO_LABEL;
}

/* Lines of one label add up, as they do in MadEvent. But a subprocess that is given twice counts
 * once; and "z u u~, z > d d~" and "z d d~, z > u u~" are told apart by the order of their legs,
 * which MadEvent keeps. */
static bool displaces(const Route *rival, const Route *route) {
    const amplane_subprocess *a = &rival->group->subprocess, *b = &route->group->subprocess;
    if (rival == route || label_of(rival) != label_of(route))
        return false;
    if ((rival->order[0] == 0) != (route->order[0] == 0))
        return rival->order[0] == 0;
    if ((strchr(a->name, ',') || strchr(b->name, ',')) &&
        displacement(rival) != displacement(route))
        return displacement(rival) < displacement(route);
    return rival < route && a->plan == b->plan &&
           memcmp(a->pdg, b->pdg, (size_t)a->legs * sizeof *a->pdg) == 0;
}

Routes routes_in(Sample *sample, Planned *plan, const ProcessCommand *lines, const Legs *legs,
                 int32_t process_id) {
    Routes fitting = {0}, routes = {0};
    bool has_own = false;
    FOR_EACH (group, plan->groups) {
        Route route = {.group = group, .line = lines ? &lines[group->subprocess.label] : NULL};
        if (assign_legs(&group->subprocess, legs, route.order)) {
            has_own |= label_of(&route) == process_id;
            APPEND(&sample->scratch, fitting, route);
        }
    }
    for (int wants_own = 1; wants_own >= 0; wants_own--)
        FOR_EACH (route, fitting) {
            route->is_own = !has_own || label_of(route) == process_id;
            bool is_displaced = false;
            FOR_EACH (rival, fitting)
                is_displaced |= displaces(rival, route);
            if (route->is_own == wants_own && !is_displaced)
                APPEND(&sample->scratch, routes, *route);
        }
    return routes;
}

/* --- Real emission --- */

static bool is_parton(int32_t pdg, const ProcessCommand *line) {
    return pdg == GLUON || labs(pdg) <= BOTTOM ||
           (pdg == PHOTON && strcasestr(line->corrections, "QED"));
}

static int compare_codes(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

typedef struct {
    Arena *arena;
    const amplane_model *model;
    const ProcessCommand *line;
    const amplane_subprocess *born;
    const Legs *legs;
} Emission;

/* One side: what the Born has besides partons, with any polarisation, and then the event's partons.
 * Null if the event has other particles there. */
static const char *write_side(const Emission *emission, bool is_initial) {
    const amplane_subprocess *born = emission->born;
    const Legs *legs = emission->legs;
    int first = is_initial ? 0 : legs->initial_count;
    int count = (is_initial ? legs->initial_count : legs->count) - first;
    int32_t left[MAX_EVENT_LEGS];
    memcpy(left, legs->pdg + first, (size_t)count * sizeof *left);

    StringArray words = split_words(emission->arena, born->name);
    Text text = {0};
    for (int slot = first; slot < (is_initial ? born->initial_legs : born->legs); slot++) {
        if (is_parton(born->pdg[slot], emission->line))
            continue;
        int found = 0;
        while (found < count && left[found] != born->pdg[slot])
            found++;
        if (found == count)
            return NULL;
        left[found] = left[--count];
        text_format(emission->arena, &text, " %s", words.items[slot + !is_initial]);
    }
    qsort(left, (size_t)count, sizeof *left, compare_codes);
    for (int leg = 0; leg < count; leg++) {
        const char *name = particle_name(emission->model, left[leg]);
        if (!name || !is_parton(left[leg], emission->line))
            return NULL;
        text_format(emission->arena, &text, " %s", name);
    }
    return text.items + 1;
}

/* The Born's line with the event's legs, and orders as in MadGraph's reweighting; or null. */
static ProcessCommand *write_emission(const Emission *emission) {
    const ProcessCommand *line = emission->line;
    if (!*line->corrections || *line->decays || emission->born->legs + 1 != emission->legs->count ||
        emission->born->initial_legs != emission->legs->initial_count)
        return NULL;
    const char *initial = write_side(emission, true), *final = write_side(emission, false);
    if (!initial || !final)
        return NULL;
    const char *arrow = strchr(line->legs, '>');
    ProcessCommand *real = COPY(emission->arena, (ProcessCommand *)line, 1);
    real->legs = arena_format(emission->arena, "%s %.*s> %s", initial,
                              (int)(strrchr(line->legs, '>') - arrow), arrow, final);
    real->options = options_of_real_emission(emission->arena, line->options, line->corrections);
    return real;
}

/* Tries each line once: only that of the process id, or all. */
static Routes routes_of_emission(Sample *sample, Theory *theory, const Legs *legs,
                                 const int32_t *process_id) {
    const Planned *borns = theory_lines(sample, theory);
    const ProcessCommand *tried = NULL;
    FOR_EACH (group, borns->groups) {
        const ProcessCommand *line = &theory->process.lines.items[group->subprocess.label];
        if (line == tried || (process_id && line->label != *process_id))
            continue;
        ProcessCommand *real = write_emission(
            &(Emission){&sample->scratch, theory->model, line, &group->subprocess, legs});
        if (!real)
            continue;
        tried = line;
        Commands alone = {.definitions = theory->process.definitions, .lines = {real, 1, 1}};
        Planned *plan =
            theory_plan(sample, theory, commands_process(&sample->scratch, &alone, true));
        if (plan->process)
            return routes_in(sample, plan, real, legs, line->label);
        if (plan->failure->status != AMPLANE_ERROR_INPUT)
            rethrow_in(plan->failure, "%s", theory->origin);
    }
    return (Routes){0};
}

Routes routes_of_lines(Sample *sample, Theory *theory, const Legs *legs, int32_t process_id) {
    Routes borns = routes_in(sample, theory_lines(sample, theory), theory->process.lines.items,
                             legs, process_id);
    if (borns.count > 0 && label_of(borns.items) == process_id)
        return borns;
    Routes reals = routes_of_emission(sample, theory, legs, &process_id);
    return reals.count > 0   ? reals
           : borns.count > 0 ? borns
                             : routes_of_emission(sample, theory, legs, NULL);
}
