#include "reweight/matching/madspin.h"

#include <string.h>

/* MadSpin's labels come on top of those that the line knew. */
static Planned *plan_line(Sample *sample, Theory *theory, ProcessCommand line) {
    Commands alone = {.lines = {&line, 1, 1}};
    for (size_t index = 0; index < line.definition_count; index++)
        APPEND(&sample->scratch, alone.definitions, theory->process.definitions.items[index]);
    FOR_EACH (definition, sample->banner.madspin.definitions)
        APPEND(&sample->scratch, alone.definitions, *definition);
    line.definition_count = alone.definitions.count;
    return theory_plan(sample, theory, commands_process(&sample->scratch, &alone, true));
}

/* Its first word may be a label, so the library is asked. */
static bool is_decay_of(Sample *sample, Theory *theory, const char *decay, int32_t pdg) {
    const char *name = particle_name(theory->model, pdg);
    const char *parent = trimmed(&sample->scratch, decay, decay + strcspn(decay, ">{"));
    if (!name || is_word(parent, name))
        return name != NULL;
    const char *first_step = trimmed(&sample->scratch, decay, decay + strcspn(decay, ","));
    ProcessCommand line = {first_step, "", "", "", "", 0, theory->process.definitions.count};
    FOR_EACH (group, plan_line(sample, theory, line)->groups)
        if (group->subprocess.pdg[0] == pdg)
            return true;
    return false;
}

bool madspin_decays(Sample *sample, Theory *theory, int32_t pdg) {
    FOR_EACH (decay, sample->banner.madspin.decays)
        if (is_decay_of(sample, theory, *decay, pdg))
            return true;
    return false;
}

/* The card's lines for the particles that this event has decayed. */
static const char *list_decays(Sample *sample, Theory *theory, const Decays *decays,
                               const Legs *undecayed) {
    Text text = {0};
    text_format(&sample->scratch, &text, "%s", "");
    FOR_EACH (decay, sample->banner.madspin.decays) {
        bool is_used = false;
        for (int leg = undecayed->initial_count; leg < undecayed->count && !is_used; leg++)
            is_used = decays->is_undone[undecayed->entries[leg]] &&
                      is_decay_of(sample, theory, *decay, undecayed->pdg[leg]);
        if (is_used)
            text_format(&sample->scratch, &text, ", (%s)", *decay);
    }
    return text.items;
}

static bool line_has_parent(Sample *sample, Theory *theory, int32_t line, const char *decay) {
    FOR_EACH (group, theory_lines(sample, theory)->groups) {
        const amplane_subprocess *subprocess = &group->subprocess;
        for (int leg = subprocess->initial_legs;
             subprocess->label == line && leg < subprocess->legs; leg++)
            if (is_decay_of(sample, theory, decay, subprocess->pdg[leg]))
                return true;
    }
    return false;
}

const Planned *madspin_whole_process(Sample *sample, Theory *theory) {
    Arena *scratch = &sample->scratch;
    Commands whole = {0};
    FOR_EACH (definition, theory->process.definitions)
        APPEND(scratch, whole.definitions, *definition);
    FOR_EACH (definition, sample->banner.madspin.definitions)
        APPEND(scratch, whole.definitions, *definition);
    FOR_EACH (given, theory->process.lines) {
        ProcessCommand line = *given;
        line.definition_count = whole.definitions.count;
        FOR_EACH (decay, sample->banner.madspin.decays)
            if (line_has_parent(sample, theory, (int32_t)whole.lines.count, *decay))
                line.decays = arena_format(scratch, "%s, (%s)", line.decays, *decay);
        APPEND(scratch, whole.lines, line);
    }
    Planned *plan = theory_plan(sample, theory, commands_process(scratch, &whole, true));
    if (plan->process)
        return plan;
    plan->failure->remedy = AMPLANE_REMEDY_PROCESS;
    rethrow_in(plan->failure, "%s, with MadSpin's decays", theory->origin);
}

/* A line, or what it ends as, as far as there is room. */
static void add_products(Legs *legs, const Decays *decays, int parent) {
    if (decays->entries[parent].status != RESONANCE)
        legs_add(legs, decays, parent);
    for (int line = 0; line < decays->count; line++)
        if (decays->parents[line] == parent)
            add_products(legs, decays, line);
}

Routes madspin_routes(Sample *sample, Theory *theory, const Decays *decays, const Legs *undecayed,
                      const Route *production, const Legs *legs) {
    ProcessCommand *line = COPY(&sample->scratch, (ProcessCommand *)production->line, 1);
    line->decays = arena_format(&sample->scratch, "%s%s", line->decays,
                                list_decays(sample, theory, decays, undecayed));
    Planned *plan = plan_line(sample, theory, *line);
    if (!plan->process && !theory->is_optional) {
        plan->failure->remedy = AMPLANE_REMEDY_PROCESS;
        rethrow_in(plan->failure, "%s, with MadSpin's decays", theory->origin);
    }

    Legs in_order = {.initial_count = undecayed->initial_count};
    for (int slot = 0; slot < undecayed->count; slot++)
        add_products(&in_order, decays, undecayed->entries[production->order[slot]]);
    Routes routes = routes_in(sample, plan, line, &in_order, line->label);
    FOR_EACH (route, routes) {
        route->is_own = production->is_own;
        for (int slot = 0; slot < legs->count; slot++)
            route->order[slot] = (int8_t)legs_find(legs, in_order.entries[route->order[slot]]);
    }
    return routes;
}
