#include "diagrams/process_set.h"

#include "diagrams/default_orders.h"
#include "diagrams/overlap.h"
#include "diagrams/size.h"

#include <limits.h>
#include <string.h>

typedef struct {
    Arena *arena, *scratch;
    Arena *lasting; /* until the set is made */
    const Model *model;
    VertexTable table;
    Index signatures;
    StringArray orders; /* by set of diagrams */
    ProcessSet set;
} SetBuilder;

static void add_numbers(Arena *arena, IntArray *signature, const int *numbers, size_t count) {
    for (size_t k = 0; k < count; k++)
        APPEND(arena, *signature, numbers[k]);
}

#define SIGN(...)                                                                                  \
    add_numbers(b->scratch, &signature, (const int[]){__VA_ARGS__},                                \
                sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/* All that a plan reads of the diagrams. */
static IntArray signature_of(const SetBuilder *b, const Diagrams *diagrams) {
    const Subprocess *subprocess = diagrams->subprocess;
    IntArray signature = {0};
    SIGN(subprocess->leg_count, subprocess->initial_count, (int)subprocess->symmetry_factor);
    for (int leg = 0; leg < subprocess->leg_count; leg++)
        SIGN((int)subprocess->legs[leg].helicities,
             b->model->particles.items[subprocess->legs[leg].particle].pdg < 0);
    FOR_EACH (line, diagrams->lines) {
        const Particle *particle = &b->model->particles.items[line->particle];
        SIGN((int)line->kind, (int)line->legs, particle->spin, particle->colour, particle->mass,
             particle->width,
             particle->unsupported || particle->has_propagator ? line->particle : -1,
             particle->antiparticle == line->particle, (int)line->helicities, line->is_vetoed,
             (int)line->joins.count);
        FOR_EACH (join, line->joins) {
            const Vertex *vertex = &b->model->vertices.items[join->vertex];
            SIGN(vertex->leg_count, (int)join->terms.count);
            add_numbers(b->scratch, &signature, join->lines, (size_t)vertex->leg_count);
            FOR_EACH (number, join->terms) {
                VertexTerm term = vertex->terms.items[*number];
                SIGN(term.colour, term.lorentz, term.coupling);
            }
        }
    }
    FOR_EACH (closing, diagrams->closings)
        SIGN(closing->amputated, closing->line, closing->order_class);
    for (int k = 0; k < diagrams->class_count * diagrams->class_count; k++)
        SIGN(diagrams->products[k]);
    return signature;
}

typedef struct {
    int least, most;
} Range;

static Range range_sum(Range a, Range b) {
    return (Range){a.least + b.least, a.most + b.most};
}

static Range range_union(Range a, Range b) {
    return (Range){a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most};
}

static Range order_range(const Model *model, const Diagrams *diagrams, size_t order, Range *lines) {
    const Range none = {INT_MAX, INT_MIN};
    for (size_t k = 0; k < diagrams->lines.count; k++) {
        lines[k] = diagrams->lines.items[k].joins.count ? none : (Range){0, 0};
        FOR_EACH (join, diagrams->lines.items[k].joins) {
            const Vertex *vertex = &model->vertices.items[join->vertex];
            Range range = none;
            FOR_EACH (term, join->terms) {
                int count = coupling_power(
                    &model->couplings.items[vertex->terms.items[*term].coupling], (int)order);
                range = range_union(range, (Range){count, count});
            }
            for (int slot = 0; slot < vertex->leg_count; slot++)
                if (join->lines[slot] != OPEN_SLOT)
                    range = range_sum(range, lines[join->lines[slot]]);
            lines[k] = range_union(lines[k], range);
        }
    }
    Range range = none;
    FOR_EACH (closing, diagrams->closings)
        range = range_union(range, range_sum(lines[closing->amputated], lines[closing->line]));
    return range;
}

/* Orders that are always 0 are named only in a model with few. */
static const char *describe_orders(const SetBuilder *b, const Diagrams *diagrams) {
    const Model *model = b->model;
    Range *lines = NEW(b->scratch, Range, diagrams->lines.count);
    const char *text = "";
    for (size_t order = 0; order < model->orders.count; order++) {
        Range range = order_range(model, diagrams, order, lines);
        if (range.least || range.most || model->orders.count <= 4)
            text = arena_format(b->scratch, "%s%s%s%s%d", text, *text ? " " : "",
                                model->orders.items[order].name,
                                range.least < range.most ? "<=" : "=", range.most);
    }
    return arena_format(b->arena, "%s", text);
}

static Diagrams find(SetBuilder *b, Arena *arena, const Subprocess *subprocess) {
    vertex_table_extend(b->lasting, &b->table, subprocess->leg_count);
    return diagrams_find(arena, b->scratch, &b->table, subprocess);
}

static bool has_diagram(void *builder, const Subprocess *subprocess) {
    SetBuilder *b = builder;
    const bool is_found = find(b, b->scratch, subprocess).closings.count > 0;
    arena_clear(b->scratch);
    return is_found;
}

typedef struct {
    const Subprocess *subprocess;
    const int *default_weight;
    int signature;
    InternalLines propagators;
} Candidate;

typedef ARRAY(Candidate) Candidates;

/* Of the reactions with this selection. NOT_DEFAULT if they do not take the default orders. */
static int lowest_order(Candidates candidates, const Selection *selection) {
    int lowest = INT_MAX;
    FOR_EACH (candidate, candidates)
        for (size_t k = 0; k < candidate->subprocess->reactions.count; k++)
            if (candidate->subprocess->reactions.items[k].selection == selection &&
                candidate->default_weight[k] < lowest)
                lowest = candidate->default_weight[k];
    return lowest;
}

/* Within a line, each reaction takes the lowest order that any candidate gives it. */
static bool has_lowest_orders(Candidates candidates, const Candidate *candidate) {
    for (size_t k = 0; k < candidate->subprocess->reactions.count; k++)
        if (lowest_order(candidates, candidate->subprocess->reactions.items[k].selection) <
            candidate->default_weight[k])
            return false;
    return true;
}

static void constrain(Arena *arena, ProcessLine *line, const Selection *selection, int weighted) {
    Selection *bounded = arena_copy(arena, selection, 1, sizeof *selection);
    APPEND(arena, bounded->constraints, (Constraint){WEIGHTED_ORDER, AT_MOST, weighted, false});
    FOR_EACH (subprocess, line->candidates)
        FOR_EACH (reaction, subprocess->reactions)
            if (reaction->selection == selection)
                reaction->selection = bounded;
}

/* Writes MadGraph's default into the line wherever it keeps more than the lowest order. Returns
 * whether it does anywhere. */
static bool widen_default_orders(SetBuilder *b, ProcessLine *line, Candidates candidates) {
    bool is_widened = false;
    Index seen = {0};
    FOR_EACH (candidate, candidates) {
        FOR_EACH (reaction, candidate->subprocess->reactions) {
            const Selection *selection = reaction->selection;
            bool is_new;
            index_insert(b->lasting, &seen, &selection, sizeof(void *), &is_new);
            const int lowest = is_new ? lowest_order(candidates, selection) : NOT_DEFAULT;
            if (lowest == NOT_DEFAULT || selection->constraints.count)
                continue;
            const int weighted =
                default_weighted_order(b->scratch, &b->table, line, selection, lowest);
            arena_clear(b->scratch);
            if (weighted > lowest) {
                constrain(b->arena, line, selection, weighted);
                is_widened = true;
            }
        }
    }
    return is_widened;
}

/* The initial codes, sorted, and then the final ones. Equal codes keep their order. */
static void sort_legs(const int32_t *pdg, int legs, int initial, int32_t *sorted, int32_t *places) {
    for (int k = 0; k < legs; k++) {
        int at = k;
        for (; at > (k < initial ? 0 : initial) && sorted[at - 1] > pdg[k]; at--) {
            sorted[at] = sorted[at - 1];
            places[at] = places[at - 1];
        }
        sorted[at] = pdg[k];
        places[at] = k;
    }
}

static Member *last_alike(const ProcessSet *set, int first) {
    Member *member = &set->members.items[first];
    while (member->next_alike)
        member = &set->members.items[member->next_alike];
    return member;
}

static Fingerprint fingerprint_of_member(SetBuilder *b, const Member *member) {
    const Diagrams diagrams = find(b, b->scratch, member->subprocess);
    return fingerprint_of(b->scratch, b->model, &diagrams, member->propagators);
}

static void compare_with_alike(SetBuilder *b, Member *member, int first) {
    const Fingerprint own = fingerprint_of_member(b, member);
    int number = first;
    do {
        const Member *other = &b->set.members.items[number];
        const Fingerprint theirs = fingerprint_of_member(b, other);
        if (theirs.square == own.square)
            member->original = other->original;
        else if (share_a_diagram(&own, &theirs))
            member->overlaps = number;
        number = other->next_alike;
    } while (number);
    arena_clear(b->scratch);
}

static void add_member(SetBuilder *b, const Candidate *candidate, int label, IntArray *numbers) {
    ProcessSet *set = &b->set;
    const Subprocess *subprocess = candidate->subprocess;
    if (set->members.count && set->initial_count != subprocess->initial_count)
        fail(AMPLANE_ERROR_INPUT, "'%s': decays and collisions cannot be in one set",
             subprocess->name);
    set->initial_count = subprocess->initial_count;
    if (subprocess->leg_count > set->most_legs)
        set->most_legs = subprocess->leg_count;

    int *number = &numbers->items[candidate->signature];
    if (*number < 0) {
        *number = (int)set->diagrams.count;
        APPEND(b->arena, set->diagrams, find(b, b->arena, subprocess));
        APPEND(b->arena, b->orders, describe_orders(b, &set->diagrams.items[*number]));
        arena_clear(b->scratch);
    }
    Member member = {subprocess,
                     .label = label,
                     .diagrams = *number,
                     .orders = b->orders.items[*number],
                     .propagators = candidate->propagators,
                     .original = (int)set->members.count,
                     .overlaps = NO_MEMBER};
    member.propagators.items = COPY(b->arena, member.propagators.items, member.propagators.count);
    for (int leg = 0; leg < subprocess->leg_count; leg++)
        member.pdg[leg] = b->model->particles.items[subprocess->legs[leg].particle].pdg;
    int32_t sorted[MAX_LEGS], places[MAX_LEGS];
    sort_legs(member.pdg, subprocess->leg_count, set->initial_count, sorted, places);
    bool is_new;
    int at = index_insert(b->arena, &set->sorted_legs, sorted,
                          (size_t)subprocess->leg_count * sizeof *sorted, &is_new);
    if (is_new) {
        APPEND(b->arena, set->member_of_legs, (int)set->members.count);
    } else {
        compare_with_alike(b, &member, set->member_of_legs.items[at]);
        last_alike(set, set->member_of_legs.items[at])->next_alike = (int)set->members.count;
    }
    APPEND(b->arena, set->members, member);
}

static void add_line(SetBuilder *b, ProcessLine *line, IntArray *numbers) {
    Candidates candidates = {0}, distinct = {0};
    FOR_EACH (subprocess, line->candidates) {
        Diagrams diagrams = find(b, b->scratch, subprocess);
        if (diagrams.closings.count) {
            IntArray signature = signature_of(b, &diagrams);
            bool is_new;
            Candidate candidate = {
                subprocess,
                arena_copy(b->lasting, diagrams.default_weight, subprocess->reactions.count,
                           sizeof(int)),
                index_insert(b->lasting, &b->signatures, signature.items,
                             signature.count * sizeof(int), &is_new),
                propagators_list(b->lasting, b->scratch, b->model, &diagrams, NULL)};
            if (is_new)
                APPEND(b->lasting, *numbers, -1);
            APPEND(b->lasting, candidates, candidate);
            bool is_seen = false;
            FOR_EACH (other, distinct)
                is_seen |= other->signature == candidate.signature;
            if (!is_seen)
                APPEND(b->lasting, distinct, candidate);
        }
        arena_clear(b->scratch);
    }
    if (widen_default_orders(b, line, distinct)) {
        add_line(b, line, numbers);
        return;
    }
    size_t before = b->set.members.count;
    FOR_EACH (candidate, candidates)
        if (has_lowest_orders(distinct, candidate))
            add_member(b, candidate, line->label, numbers);
    if (b->set.members.count == before)
        fail(AMPLANE_ERROR_INPUT, "'%s' has no tree diagram in the model %s", line->text,
             b->model->name);
}

ProcessSet process_set_create(Arena *arena, Arena scratch[2], const Model *model,
                              const char *text) {
    SetBuilder b = {arena, &scratch[0], &scratch[1], model, .table = {.model = model}};
    ProcessLines lines = process_parse(arena, model, text, (DecayTest){has_diagram, &b});
    amplane_error error;
    FOR_EACH (line, lines)
        FOR_EACH (subprocess, line->candidates)
            if (size_check(model, subprocess, &error) && has_diagram(&b, subprocess))
                rethrow(&error);
    IntArray numbers = {0}; /* of the diagrams, by signature */
    FOR_EACH (line, lines) {
        add_line(&b, line, &numbers);
        FOR_EACH (warning, line->warnings)
            APPEND(arena, b.set.warnings, *warning);
    }
    return b.set;
}

/* One final leg counts for more than both initial ones. */
static int misplacement(const ProcessSet *set, int member, const int32_t *pdg, int legs) {
    int count = 0;
    for (int leg = 0; leg < legs; leg++)
        if (set->members.items[member].pdg[leg] != pdg[leg])
            count += leg < set->initial_count ? 1 : 3;
    return count;
}

static bool have_same_values(const Member *a, const Member *b) {
    return a->diagrams == b->diagrams && memcmp(a->pdg, b->pdg, sizeof a->pdg) == 0;
}

static Match best_alike(const ProcessSet *set, int first, const int32_t *pdg, int legs) {
    const Member *members = set->members.items;
    Match match = {first, NO_MEMBER};
    for (int other = first; (other = members[other].next_alike);) {
        int excess =
            misplacement(set, other, pdg, legs) - misplacement(set, match.member, pdg, legs);
        if (excess < 0)
            match = (Match){other, NO_MEMBER};
        else if (excess == 0 && !have_same_values(&members[other], &members[match.member]))
            match.rival = other;
    }
    return match;
}

Match process_set_match(const ProcessSet *set, const int32_t *pdg, int legs, const int32_t *chosen,
                        int32_t *order) {
    const Match none = {NO_MEMBER, NO_MEMBER};
    if (legs < 3 || legs > MAX_LEGS)
        return none;
    int32_t sorted[MAX_LEGS], places[MAX_LEGS], own_places[MAX_LEGS];
    sort_legs(pdg, legs, set->initial_count, sorted, places);
    int at = index_find(&set->sorted_legs, sorted, (size_t)legs * sizeof *sorted);
    if (at < 0)
        return none;
    Match match = {set->member_of_legs.items[at], NO_MEMBER};
    if (!chosen)
        match = best_alike(set, match.member, pdg, legs);
    while (chosen && match.member != *chosen)
        if (!(match.member = set->members.items[match.member].next_alike))
            return none;
    sort_legs(set->members.items[match.member].pdg, legs, set->initial_count, sorted, own_places);
    for (int k = 0; order && k < legs; k++)
        order[own_places[k]] = places[k];
    return match;
}
