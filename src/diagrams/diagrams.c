#include "diagrams/diagrams.h"

#include <math.h>

enum { MAX_REQUIRED = 32, MAX_STEPS = 20 * 1000 * 1000 };

/* What tells the lines of one set of legs apart. */
typedef struct {
    unsigned units; /* a bit for each participant of the reaction */
    int kind, particle;
    int is_vetoed;
    unsigned resonances; /* a bit for each required s-channel particle that it holds */
    Counts counts;
    Counts chain_counts; /* for the constraints on a whole chain, with those of its decays */
} LineKey;

typedef struct {
    Line line;
    LineKey key;
    int weighted;
    int number; /* in the result, plus one; 0 while no closing is known to need it */
} LineDraft;

/* The terms of a vertex that count alike. */
typedef struct {
    Counts counts, chain_counts;
    int weighted;
    IntArray terms;
} TermGroup;

typedef ARRAY(TermGroup) TermGroups;

typedef struct {
    Arena *arena;
    const VertexTable *table;
    const Model *model;
    const Subprocess *subprocess;
    OrderRules chain_rules;
    ARRAY(LineDraft) drafts;
    int *default_weight;
    long steps;
} DiagramSearch;

/* The search within one reaction, whose participants are its units. */
typedef struct {
    DiagramSearch *search;
    const Selection *selection;
    OrderRules *rules;
    bool lowest_only;
    IntArray required;
    TermGroups *groups; /* by vertex, made on first use */
    unsigned all;
    unsigned *legs;  /* by set of units */
    int64_t *weight; /* by set of units; no two are equal */
    IntArray *lines; /* by set of units: the lines that can enter a vertex */
    Index keys;
    IntArray draft_of_key;
} Stage;

/* Lines on their way into one vertex. */
typedef struct {
    unsigned units;
    LineKind kind;
    int64_t heaviest; /* no branch may weigh this much */
    IntArray *found;
    int count, lines[MAX_VERTEX_LEGS], particles[MAX_VERTEX_LEGS];
} Meeting;

static int antiparticle(const Model *model, int particle) {
    return model->particles.items[particle].antiparticle;
}

/* Roughly the bits that a leg adds to a current's states, tuned on the operation counts of many
 * processes. A massless fermion's helicity mostly follows from its partner's. */
static double weight_of(const Particle *particle) {
    bool massive = particle->mass != NO_PARAMETER;
    if (particle->spin == 2)
        return massive ? 1.6 : 0.3;
    if (particle->spin > 3)
        return massive ? 2.3 : 1.2;
    return particle->spin == 1 ? 0.5 : massive ? 1.5 : 1;
}

static TermGroups term_groups(Stage *stage, int vertex) {
    DiagramSearch *search = stage->search;
    TermGroups *groups = &stage->groups[vertex];
    const Vertex *terms = &search->model->vertices.items[vertex];
    for (size_t t = groups->count ? terms->terms.count : 0; t < terms->terms.count; t++) {
        int coupling = terms->terms.items[t].coupling;
        TermGroup wanted = {.counts = orders_count(stage->rules, coupling),
                            .chain_counts = orders_count(&search->chain_rules, coupling)};
        wanted.weighted =
            stage->lowest_only ? search->model->couplings.items[coupling].weighted : 0;
        size_t g = 0;
        while (g < groups->count && !(groups->items[g].weighted == wanted.weighted &&
                                      groups->items[g].counts == wanted.counts &&
                                      groups->items[g].chain_counts == wanted.chain_counts))
            g++;
        if (g == groups->count)
            APPEND(search->arena, *groups, wanted);
        APPEND(search->arena, groups->items[g].terms, (int)t);
    }
    return *groups;
}

/* Whether the selection admits this internal line. Notes it if it is required or vetoed. */
static bool admit_propagator(const Stage *stage, LineKey *key) {
    const Model *model = stage->search->model;
    int conjugate = antiparticle(model, key->particle);
    if (position_in(stage->selection->forbidden, key->particle) >= 0 ||
        position_in(stage->selection->forbidden, conjugate) >= 0)
        return false;
    if (stage->selection->admits &&
        !stage->selection->admits(stage->selection->context, key->particle,
                                  stage->legs[key->units]))
        return false;

    unsigned initial = (1u << stage->search->subprocess->initial_count) - 1;
    unsigned held = stage->legs[key->units] & initial;
    if (held != 0 && held != initial)
        return true;
    int towards_final = held ? conjugate : key->particle;
    int required = position_in(stage->required, towards_final);
    if (required >= 0)
        key->resonances |= 1u << required;
    key->is_vetoed = position_in(stage->selection->forbidden_on_shell, towards_final) >= 0;
    return position_in(stage->selection->forbidden_s_channel, towards_final) < 0;
}

static bool has_required_resonances(const Stage *stage, unsigned resonances) {
    FOR_EACH (alternative, stage->selection->required_s_channel) {
        bool complete = true;
        FOR_EACH (particle, *alternative)
            complete &= resonances >> position_in(stage->required, *particle) & 1;
        if (complete)
            return true;
    }
    return stage->selection->required_s_channel.count == 0;
}

static int add_draft(DiagramSearch *search, LineKey key, unsigned legs, int weighted) {
    Line line = {.kind = (LineKind)key.kind,
                 .legs = legs,
                 .particle = key.particle,
                 .is_vetoed = key.is_vetoed};
    APPEND(search->arena, search->drafts,
           (LineDraft){.line = line, .key = key, .weighted = weighted});
    return (int)search->drafts.count - 1;
}

/* Where only the lowest order is wanted, a line keeps only its lowest subdiagrams. */
static void add_join(Stage *stage, Meeting *meeting, LineKey key, int weighted, Join join) {
    DiagramSearch *search = stage->search;
    bool is_new;
    int at = index_insert(search->arena, &stage->keys, &key, sizeof key, &is_new);
    if (is_new) {
        int draft = add_draft(search, key, stage->legs[key.units], weighted);
        APPEND(search->arena, stage->draft_of_key, draft);
        APPEND(search->arena, *meeting->found, draft);
    }
    LineDraft *draft = &search->drafts.items[stage->draft_of_key.items[at]];
    if (weighted < draft->weighted) {
        draft->weighted = weighted;
        draft->line.joins.count = 0;
    }
    if (weighted == draft->weighted)
        APPEND(search->arena, draft->line.joins, join);
}

static Join fill_slots(const Vertex *vertex, Opening opening, const Meeting *meeting) {
    Join join = {.vertex = opening.vertex};
    unsigned placed = 0;
    for (int slot = 0; slot < vertex->leg_count; slot++) {
        join.lines[slot] = OPEN_SLOT;
        for (int k = 0; slot != opening.slot && join.lines[slot] == OPEN_SLOT; k++)
            if (!(placed >> k & 1) && meeting->particles[k] == vertex->particles[slot]) {
                placed |= 1u << k;
                join.lines[slot] = meeting->lines[k];
            }
    }
    return join;
}

static void meet(Stage *stage, Meeting *meeting, Opening opening) {
    DiagramSearch *search = stage->search;
    const Vertex *vertex = &search->model->vertices.items[opening.vertex];
    LineKey key = {.units = meeting->units, .kind = meeting->kind};
    key.particle = antiparticle(search->model, vertex->particles[opening.slot]);
    int weighted = 0;
    for (int k = 0; k < meeting->count; k++) {
        const LineDraft *branch = &search->drafts.items[meeting->lines[k]];
        key.resonances |= branch->key.resonances;
        key.counts = orders_add(stage->rules, key.counts, branch->key.counts);
        key.chain_counts =
            orders_add(&search->chain_rules, key.chain_counts, branch->key.chain_counts);
        weighted += branch->weighted;
    }
    if (meeting->kind == LINE_PROPAGATED && key.units != stage->all &&
        !admit_propagator(stage, &key))
        return;

    Join join = fill_slots(vertex, opening, meeting);
    TermGroups groups = term_groups(stage, opening.vertex);
    FOR_EACH (group, groups) {
        LineKey total = key;
        total.counts = orders_add(stage->rules, key.counts, group->counts);
        total.chain_counts =
            orders_add(&search->chain_rules, key.chain_counts, group->chain_counts);
        join.terms = group->terms;
        if (orders_allow(stage->rules, total.counts, false) &&
            orders_allow(&search->chain_rules, total.chain_counts, false))
            add_join(stage, meeting, total, weighted + group->weighted, join);
    }
}

/* Splits `left` into branches in every way. The branch with the lowest unit comes first. */
static void split(Stage *stage, Meeting *meeting, unsigned left) {
    DiagramSearch *search = stage->search;
    unsigned lowest = left & -left, others = left ^ lowest, with = 0;
    do {
        unsigned branch = lowest | with;
        bool fits = branch != meeting->units && stage->weight[branch] < meeting->heaviest;
        for (size_t k = 0; fits && k < stage->lines[branch].count; k++) {
            if (++search->steps > MAX_STEPS)
                fail(AMPLANE_ERROR_LIMIT, "'%s' has too many subdiagrams: the limit is %d steps",
                     search->subprocess->name, MAX_STEPS);
            int line = stage->lines[branch].items[k];
            meeting->lines[meeting->count] = line;
            meeting->particles[meeting->count++] = search->drafts.items[line].line.particle;
            const VertexEntry *entry =
                vertex_table_find(search->table, meeting->particles, meeting->count);
            if (entry && branch == left)
                FOR_EACH (opening, entry->openings)
                    meet(stage, meeting, *opening);
            else if (entry && entry->can_grow)
                split(stage, meeting, left ^ branch);
            meeting->count--;
        }
        with = (with - others) & others;
    } while (with);
}

static IntArray find_lines(Stage *stage, unsigned units, LineKind kind, int64_t heaviest) {
    IntArray found = {0};
    Meeting meeting = {.units = units, .kind = kind, .heaviest = heaviest, .found = &found};
    split(stage, &meeting, units);
    return found;
}

static IntArray find_decay(DiagramSearch *search, Participant resonance);

/* The lines of a participant. There are none if its decay has no diagram. */
static IntArray find_unit(DiagramSearch *search, Participant participant) {
    if (participant.decay != NO_DECAY)
        return find_decay(search, participant);
    LineKey key = {.kind = LINE_EXTERNAL, .particle = participant.particle};
    if (participant.leg < search->subprocess->initial_count)
        key.particle = antiparticle(search->model, key.particle);
    int line = add_draft(search, key, 1u << participant.leg, 0);
    return (IntArray){COPY(search->arena, &line, 1), 1, 1};
}

static void list_required(Stage *stage) {
    FOR_EACH (alternative, stage->selection->required_s_channel)
        FOR_EACH (particle, *alternative)
            if (position_in(stage->required, *particle) < 0)
                APPEND(stage->search->arena, stage->required, *particle);
    if (stage->required.count > MAX_REQUIRED)
        fail(AMPLANE_ERROR_LIMIT, "more than %d particles are required in the s-channel",
             MAX_REQUIRED);
}

static Stage start_stage(DiagramSearch *search, int number, OrderRules *rules) {
    const Subprocess *subprocess = search->subprocess;
    const Reaction *reaction = &subprocess->reactions.items[number];
    size_t sets = (size_t)1 << reaction->participants.count;
    Stage stage = {
        .search = search,
        .selection = reaction->selection,
        .rules = rules,
        .lowest_only = reaction->selection->constraints.count == 0 &&
                       subprocess->chain_constraints.count == 0 &&
                       (subprocess->initial_count == 2 || subprocess->reactions.count > 1),
        .groups = NEW(search->arena, TermGroups, search->model->vertices.count),
        .all = (unsigned)sets - 1,
        .legs = NEW(search->arena, unsigned, sets),
        .weight = NEW(search->arena, int64_t, sets),
        .lines = NEW(search->arena, IntArray, sets),
    };
    list_required(&stage);
    for (size_t k = 0; k < reaction->participants.count; k++) {
        stage.lines[1u << k] = find_unit(search, reaction->participants.items[k]);
        FOR_EACH (line, stage.lines[1u << k])
            stage.legs[1u << k] = search->drafts.items[*line].line.legs;
    }
    int64_t leg_weights[MAX_LEGS];
    for (int leg = 0; leg < subprocess->leg_count; leg++)
        leg_weights[leg] = llround(
            64 * weight_of(&search->model->particles.items[subprocess->legs[leg].particle]));
    for (unsigned units = 1; units < sets; units++) {
        stage.legs[units] = stage.legs[units & -units] | stage.legs[units & (units - 1)];
        stage.weight[units] = units; /* breaks ties */
        for (int leg = 0; leg < subprocess->leg_count; leg++)
            if (stage.legs[units] >> leg & 1)
                stage.weight[units] += leg_weights[leg] << (MAX_LEGS + 1);
    }
    return stage;
}

/* To its parent, a resonance has a line for each count of the orders that bound the chain. */
static Line *resonance_line(DiagramSearch *search, IntArray *lines, Participant resonance,
                            unsigned legs, Counts chain_counts) {
    FOR_EACH (line, *lines)
        if (search->drafts.items[*line].key.chain_counts == chain_counts)
            return &search->drafts.items[*line].line;
    LineKey key = {
        .kind = LINE_PROPAGATED, .particle = resonance.particle, .chain_counts = chain_counts};
    int number = add_draft(search, key, legs, 0);
    APPEND(search->arena, *lines, number);
    search->drafts.items[number].line.helicities = resonance.helicities;
    return &search->drafts.items[number].line;
}

static IntArray find_decay(DiagramSearch *search, Participant resonance) {
    const Selection *selection = search->subprocess->reactions.items[resonance.decay].selection;
    OrderRules rules = orders_of(search->arena, search->model, selection->constraints, true);
    Stage stage = start_stage(search, resonance.decay, &rules);
    for (unsigned units = 1; units <= stage.all; units++)
        if (units & (units - 1))
            stage.lines[units] = find_lines(&stage, units, LINE_PROPAGATED, INT64_MAX);

    IntArray lines = {0};
    int lowest = INT_MAX;
    FOR_EACH (number, stage.lines[stage.all]) {
        const LineDraft draft = search->drafts.items[*number];
        if (draft.line.particle != resonance.particle || draft.weighted > lowest ||
            !has_required_resonances(&stage, draft.key.resonances) ||
            !orders_allow(&rules, draft.key.counts, true))
            continue;
        if (draft.weighted < lowest)
            lines.count = 0;
        lowest = draft.weighted;
        Line *line =
            resonance_line(search, &lines, resonance, draft.line.legs, draft.key.chain_counts);
        FOR_EACH (join, draft.line.joins)
            APPEND(search->arena, line->joins, *join);
    }
    search->default_weight[resonance.decay] = stage.lowest_only ? lowest : NOT_DEFAULT;
    return lines;
}

typedef struct {
    ARRAY(Closing) closings;
    IntArray classes; /* Counts */
    int lowest;
} Ends;

static void add_closing(Stage *stage, Ends *ends, int amputated, int line) {
    DiagramSearch *search = stage->search;
    const LineDraft *a = &search->drafts.items[amputated], *b = &search->drafts.items[line];
    Counts counts = orders_add(stage->rules, a->key.counts, b->key.counts);
    Counts chain_counts =
        orders_add(&search->chain_rules, a->key.chain_counts, b->key.chain_counts);
    int weighted = a->weighted + b->weighted;
    if (a->line.particle != antiparticle(search->model, b->line.particle) ||
        !has_required_resonances(stage, a->key.resonances | b->key.resonances) ||
        !orders_allow(stage->rules, counts, true) ||
        !orders_allow(&search->chain_rules, chain_counts, true) || weighted > ends->lowest)
        return;
    if (weighted < ends->lowest)
        ends->closings.count = 0;
    ends->lowest = weighted;

    counts = orders_class(stage->rules, counts);
    if (position_in(ends->classes, counts) < 0)
        APPEND(search->arena, ends->classes, counts);
    APPEND(search->arena, ends->closings,
           (Closing){amputated, line, position_in(ends->classes, counts)});
}

static Ends find_closings(DiagramSearch *search, OrderRules *rules) {
    Stage stage = start_stage(search, 0, rules);
    for (unsigned units = 1; units < stage.all; units++)
        if ((units & (units - 1)) && __builtin_popcount(stage.all ^ units) > 1 &&
            2 * stage.weight[units] < stage.weight[stage.all])
            stage.lines[units] = find_lines(&stage, units, LINE_PROPAGATED, INT64_MAX);

    Ends ends = {.lowest = INT_MAX};
    for (unsigned units = 1; units < stage.all; units++) {
        if (stage.lines[units].count == 0)
            continue;
        IntArray rest = find_lines(&stage, stage.all ^ units, LINE_AMPUTATED, stage.weight[units]);
        FOR_EACH (amputated, rest)
            FOR_EACH (line, stage.lines[units])
                add_closing(&stage, &ends, *amputated, *line);
    }
    search->default_weight[0] = stage.lowest_only ? ends.lowest : NOT_DEFAULT;
    return ends;
}

/* Copies a line and all that it uses into the result, and returns its number there. */
static int keep(Arena *arena, DiagramSearch *search, Diagrams *diagrams, int number) {
    LineDraft *draft = &search->drafts.items[number];
    if (draft->number)
        return draft->number - 1;
    Line line = draft->line;
    line.joins.items = COPY(arena, line.joins.items, line.joins.count);
    FOR_EACH (join, line.joins) {
        join->terms.items = COPY(arena, join->terms.items, join->terms.count);
        for (int slot = 0; slot < search->model->vertices.items[join->vertex].leg_count; slot++)
            if (join->lines[slot] != OPEN_SLOT)
                join->lines[slot] = keep(arena, search, diagrams, join->lines[slot]);
    }
    APPEND(arena, diagrams->lines, line);
    draft->number = (int)diagrams->lines.count;
    return draft->number - 1;
}

Diagrams diagrams_find(Arena *arena, Arena *scratch, const VertexTable *table,
                       const Subprocess *subprocess) {
    DiagramSearch search = {
        .arena = scratch,
        .table = table,
        .model = table->model,
        .subprocess = subprocess,
        .chain_rules = orders_of(scratch, table->model, subprocess->chain_constraints, false),
        .default_weight = NEW(arena, int, subprocess->reactions.count)};
    OrderRules rules = orders_of(scratch, table->model,
                                 subprocess->reactions.items[0].selection->constraints, true);
    Ends ends = find_closings(&search, &rules);
    /* A limit that excluded nothing has only split lines that are cheaper whole. */
    bool has_dropped = orders_drop_unneeded(&search.chain_rules);
    if (orders_drop_unneeded(&rules) || has_dropped)
        ends = find_closings(&search, &rules);

    size_t classes = ends.classes.count;
    bool *products = NEW(arena, bool, classes *classes);
    bool *takes_part = NEW(scratch, bool, classes);
    orders_select_products(&rules, ends.classes, products);
    for (size_t k = 0; k < classes * classes; k++)
        takes_part[k / classes] |= products[k];

    Diagrams diagrams = {.subprocess = subprocess,
                         .class_count = (int)classes,
                         .products = products,
                         .default_weight = search.default_weight};
    FOR_EACH (closing, ends.closings)
        if (takes_part[closing->order_class]) {
            closing->amputated = keep(arena, &search, &diagrams, closing->amputated);
            closing->line = keep(arena, &search, &diagrams, closing->line);
            APPEND(arena, diagrams.closings, *closing);
        }
    return diagrams;
}
