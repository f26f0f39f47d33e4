#include "resample/mass_tree.h"

#include "generator/run/cuts.h"

/* Events of a narrower resonance were made with a raised width, and lack the digits for its own. */
static const double least_width = 1e-6;

static amplane_particle particle_in(const amplane_model *model, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    amplane_model_find_particle(model, pdg, &particle, NULL);
    return particle;
}

static MassLaw old_law(MassChange change, int32_t pdg) {
    const amplane_particle particle = particle_in(change.sample->model, pdg);
    return (MassLaw){fabs(particle.mass), fabs(particle.width), 0, INFINITY};
}

static MassLaw new_law(MassChange change, int32_t pdg) {
    const amplane_particle particle = particle_in(change.model, pdg);
    MassLaw law = old_law(change, pdg);
    if (differs_beyond_rounding(law.mass, particle.mass))
        law.mass = fabs(particle.mass);
    if (differs_beyond_rounding(law.width, particle.width))
        law.width = fabs(particle.width);
    return law;
}

static bool mass_moves(MassChange change, int32_t pdg) {
    return new_law(change, pdg).mass != old_law(change, pdg).mass;
}

static Outline outline_of_group(Sample *sample, const Group *group) {
    return outline_of(&sample->scratch, sample->model, group->plan->process, (size_t)group->number);
}

static Outline own_outline(MassChange change) {
    return outline_of_group(change.sample, change.channel->routes[0].group);
}

static bool is_on_pole(MassChange change, int32_t pdg) {
    return position_in(change.channel->on_pole, pdg) >= 0;
}

/* MadSpin's cross section is that of the whole peak. */
static bool has_windows(MassChange change) {
    return change.channel->produced == change.channel->routes[0].group;
}

const char *mass_that_must_move(MassChange change) {
    const Outline outline = own_outline(change);
    for (int leg = 0; leg < outline.subprocess.legs; leg++)
        if (mass_moves(change, outline.subprocess.pdg[leg]))
            return particle_name(change.sample->model, outline.subprocess.pdg[leg]);
    FOR_EACH (line, outline.propagators) {
        const bool widens = new_law(change, line->pdg).width != old_law(change, line->pdg).width;
        if (line->is_required &&
            (mass_moves(change, line->pdg) ||
             (widens && (has_windows(change) || is_on_pole(change, line->pdg)))))
            return particle_name(change.sample->model, line->pdg);
    }
    return NULL;
}

bool has_moving_peak(MassChange change) {
    const Outline outline = own_outline(change);
    FOR_EACH (line, outline.propagators)
        if (line->is_s_channel && line->width > 0 && mass_moves(change, line->pdg))
            return true;
    return false;
}

/* --- Cuts --- */

/* Sets of the event's legs. */
typedef struct {
    const MassMap *map;
    const Channel *channel;
    unsigned moved; /* all that are in a root that changes */
} CutCheck;

static unsigned legs_of_slots(const CutCheck *check, unsigned slots) {
    unsigned legs = 0;
    for (; slots; slots &= slots - 1)
        legs |= check->channel->process_legs[__builtin_ctz(slots)];
    return legs;
}

/* Whether the sum keeps its pT, and if it is one root its rapidity too. */
static bool keeps_direction(const CutCheck *check, unsigned slots) {
    const MassMap *map = check->map;
    unsigned legs = legs_of_slots(check, slots) & check->moved;
    for (const MassNode *node = map->nodes; map->has_pdfs && node < map->nodes + map->count; node++)
        if (node->parent < 0 && !(node->legs & ~legs))
            legs &= ~node->legs;
    return legs == 0;
}

static const char *broken_cut(const MassMap *map, const Channel *channel, const Cuts *cuts) {
    CutCheck check = {map, channel, 0};
    for (const MassNode *node = map->nodes; node < map->nodes + map->count; node++)
        check.moved |= node->parent < 0 && node->changes ? node->legs : 0;
    if (check.moved && cuts->energy.count > 0)
        return "an energy";
    FOR_EACH (window, cuts->mass2)
        if (legs_of_slots(&check, window->set) & check.moved &&
            (map->has_pdfs || window->set != cuts->final_set))
            return "an invariant mass";
    const Isolation *isolation = &cuts->isolation;
    if (legs_of_slots(&check, (unsigned)isolation->photons | isolation->partners[0] |
                                  isolation->partners[1]) &
        check.moved)
        return "a photon's isolation";

    unsigned singly = cuts->rankings[0].set | cuts->rankings[1].set | (unsigned)cuts->forward.set;
    FOR_EACH (window, cuts->rapidity)
        singly |= window->set;
    FOR_EACH (window, cuts->hardest2)
        singly |= window->set;
    FOR_EACH (window, cuts->pt_sum)
        singly |= window->set;
    FOR_EACH (separation, cuts->separations)
        singly |= 1u << separation->legs[0] | 1u << separation->legs[1];
    bool is_kept = true;
    for (; singly; singly &= singly - 1)
        is_kept &= keeps_direction(&check, singly & -singly);
    FOR_EACH (window, cuts->pt2)
        is_kept &= keeps_direction(&check, window->set);
    return is_kept ? NULL : "a transverse momentum, a rapidity or a distance";
}

/* --- The tree --- */

static unsigned legs_of_line(MassChange change, const amplane_propagator *line) {
    unsigned legs = 0;
    for (unsigned slots = line->legs; slots; slots &= slots - 1)
        legs |= 1u << change.channel->routes[0].order[__builtin_ctz(slots)];
    return legs;
}

static bool fits(const MassMap *map, unsigned legs) {
    for (const MassNode *node = map->nodes; node < map->nodes + map->count; node++) {
        const unsigned both = legs & node->legs;
        if (both && (both == legs) == (both == node->legs))
            return false;
    }
    return true;
}

static MassLaw within(MassLaw law, double widths) {
    law.least = fmax(law.mass - widths * law.width, 0);
    law.most = law.mass + widths * law.width;
    return law;
}

static MassNode fixed_node(MassChange change, unsigned legs, int32_t pdg) {
    MassNode node = {legs, within(old_law(change, pdg), 0), within(new_law(change, pdg), 0),
                     .parent = -1};
    node.before.width = node.after.width = 0;
    return node;
}

static void add_required(MassMap *map, MassChange change, const RunCard *card,
                         const amplane_propagator *line) {
    MassNode node = {legs_of_line(change, line), old_law(change, line->pdg),
                     new_law(change, line->pdg), .is_on_pole = is_on_pole(change, line->pdg)};
    const bool is_narrow = !(node.before.width > least_width * node.before.mass &&
                             node.after.width > least_width * node.after.mass);
    if (is_narrow && (node.before.mass != node.after.mass || node.before.width != node.after.width))
        fail(AMPLANE_ERROR_UNSUPPORTED, "the width of the %s is under %g of its mass",
             particle_name(change.model, line->pdg), least_width);
    if (node.is_on_pole || has_windows(change) || is_narrow) {
        node.before = within(node.before, node.is_on_pole ? 0 : card->bwcutoff);
        node.after = within(node.after, node.is_on_pole ? 0 : card->bwcutoff);
    }
    if (fits(map, node.legs))
        map->nodes[map->count++] = node;
}

static MassMap required_tree(MassChange change, const RunCard *card, const Outline *outline) {
    const Legs *legs = &change.channel->legs;
    MassMap map = {legs->count, legs->initial_count, .has_pdfs = card->lpp[0] != 0};
    for (int leg = 0; leg < legs->count; leg++) {
        const MassNode node = fixed_node(change, 1u << leg, legs->pdg[leg]);
        if (leg >= legs->initial_count)
            map.nodes[map.count++] = node;
        else if (legs->initial_count == 2 && node.before.mass != node.after.mass)
            fail(AMPLANE_ERROR_UNSUPPORTED, "the mass of a beam changes");
        else if (map.has_pdfs && node.before.mass != 0)
            fail(AMPLANE_ERROR_UNSUPPORTED, "an incoming parton has a mass");
    }
    const unsigned all = (1u << legs->count) - (1u << legs->initial_count);
    if (legs->initial_count == 1)
        map.nodes[map.count++] = fixed_node(change, all, legs->pdg[0]);
    else if (!map.has_pdfs)
        map.nodes[map.count++] = (MassNode){all, {.mass = 1}, {.mass = 1}, .parent = -1};
    FOR_EACH (line, outline->propagators) {
        if (line->veto > 0)
            fail(AMPLANE_ERROR_UNSUPPORTED, "the process vetoes a resonance with '$'");
        if (line->is_required)
            add_required(&map, change, card, line);
    }
    mass_map_complete(&map);
    return map;
}

/* Any other peak is followed too, if the cuts allow. Its width is left to the weights, since a map
 * that stretched its tails would distort the diagrams without it. */
static void try_peak(MassMap *map, MassChange change, const Cuts *cuts,
                     const amplane_propagator *line) {
    MassNode node = {legs_of_line(change, line), old_law(change, line->pdg),
                     new_law(change, line->pdg), .parent = -1};
    const double mass = node.before.mass;
    if (!fits(map, node.legs) || line->width <= least_width * mass || line->width >= mass / 10 ||
        node.after.mass == 0)
        return;
    node.after.width = node.before.width * (mass / node.after.mass);
    MassMap tried = *map;
    tried.nodes[tried.count++] = node;
    mass_map_complete(&tried);
    const MassNode *added = tried.nodes;
    while (added->legs != node.legs)
        added++;
    if (added->before.least < mass && added->after.least < added->after.mass &&
        !broken_cut(&tried, change.channel, cuts))
        *map = tried;
}

/* Those that move come first, and then those whose products do. */
static int rank_of(const MassMap *map, MassChange change, const amplane_propagator *line) {
    if (mass_moves(change, line->pdg))
        return 0;
    for (const MassNode *node = map->nodes; node < map->nodes + map->count; node++)
        if (node->changes && !(node->legs & ~legs_of_line(change, line)))
            return 1;
    return 2;
}

MassMap mass_tree(MassChange change, const RunCard *card) {
    RunCard without_windows = *card;
    without_windows.bwcutoff = INFINITY;
    const Outline produced = outline_of_group(change.sample, change.channel->produced);
    Cuts *cuts = NEW(&change.sample->scratch, Cuts, 1);
    cuts_compile(cuts, &without_windows, &produced);

    const Outline outline = own_outline(change);
    MassMap map = required_tree(change, card, &outline);
    const char *cut = broken_cut(&map, change.channel, cuts);
    if (cut)
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "the run card cuts on %s that would change, so the events that would move in from "
             "beyond that cut are missing",
             cut);
    for (int rank = 0; rank < 3; rank++)
        FOR_EACH (line, outline.propagators)
            if (line->is_s_channel && rank_of(&map, change, line) == rank)
                try_peak(&map, change, cuts, line);
    return map;
}
