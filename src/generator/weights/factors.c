/* Variations share their factors: the usual 145 have 15 distinct ones of alpha_s, 15 of the run's
 * member, and one that holds all other members at once. */
#include "generator/weights/factors.h"

#include "generator/weights/lookups.h"
#include "support/index.h"

#include <math.h>

enum {
    CHUNK = 32, /* events, whose factors stay in the cache */
    MOST_POINTS = CHUNK * 4 * KINEMATICS_MAX_LEGS,
    SCALE_CHOICES = 4
};

/* A factor of alpha_s or of the PDFs. It is a key, so it has no padding. */
typedef struct {
    double central, emission; /* what multiplies those scales */
    int32_t dyn, table;
} FactorKind;

typedef struct {
    Index index;
    ARRAY(FactorKind) kinds;
    IntArray starts; /* of their values, in an event's row */
} FactorKinds;

/* A variation's two places in that row. */
typedef struct {
    int32_t coupling, densities;
} FactorPair;

struct FactorPlan {
    lanes_target target;
    int lpp[2], initial_legs;
    PdfMembers members;
    FactorKinds couplings, densities;
    size_t row_size, widest_table;
    FactorPair nominal;
    ARRAY(FactorPair) pairs;
};

struct FactorWorkspace {
    const FactorPlan *plan;
    const Record *const *records;
    size_t count;
    double scales[CHUNK][SCALE_CHOICES];
    double x[MOST_POINTS], q2[MOST_POINTS];
    int32_t columns[MOST_POINTS];
    double *found, *rows;
};

/* --- The plan --- */

/* An antiproton has the proton's densities of the antiparticles. */
static int32_t in_proton(int32_t pdg, int lpp) {
    return lpp < 0 && pdg != 21 && pdg != 22 ? -pdg : pdg;
}

static void add_flavour(Arena *arena, IntArray *flavours, int pdg) {
    if (position_in(*flavours, pdg) < 0)
        APPEND(arena, *flavours, pdg);
}

static IntArray needed_flavours(Generation *generation) {
    Arena *arena = &generation->arena;
    const int *lpp = generation->card->lpp;
    IntArray flavours = {0};
    FOR_EACH (bundle, generation->bundles)
        FOR_EACH (member, bundle->flavours)
            for (int beam = 0; beam < 2; beam++)
                if (lpp[beam])
                    add_flavour(
                        arena, &flavours,
                        in_proton(member->outline->subprocess.pdg[beam ^ member->is_mirrored],
                                  lpp[beam]));
    if (generation->card->ickkw) /* a beam's parton may turn into any other */
        FOR_EACH (pdg, generation->pdf.flavours)
            add_flavour(arena, &flavours, *pdg);
    return flavours;
}

static PdfMembers load_members(Generation *generation, const Variations *variations) {
    Arena *arena = &generation->arena;
    if (!generation->pdf.name) {
        Store store = store_in_arena(arena);
        PdfMembers none = {.places = NEW(arena, MemberPlace, 1)};
        APPEND(arena, none.alpha_s, alpha_s_of_card(arena, &store, generation->pdf.alpha_s.at_mz));
        return none;
    }
    size_t count = variations->members.count;
    PdfFiles *files = NEW(&generation->scratch, PdfFiles, count);
    for (size_t k = 0; k < count; k++) {
        files[k] = variations->members.items[k].files;
        APPEND(arena, generation->pdf.files, files[k].grid);
        if (k > 0 && variations->members.items[k].set != variations->members.items[k - 1].set)
            APPEND(arena, generation->pdf.files, files[k].info);
    }
    return members_load(arena, files, count, needed_flavours(generation), generation->threads);
}

static int32_t start_of(Arena *arena, FactorPlan *plan, FactorKinds *list, FactorKind kind,
                        size_t width) {
    bool is_new;
    int number = index_insert(arena, &list->index, &kind, sizeof kind, &is_new);
    if (is_new) {
        APPEND(arena, list->kinds, kind);
        APPEND(arena, list->starts, (int)plan->row_size);
        plan->row_size += width;
        plan->widest_table = width > plan->widest_table ? width : plan->widest_table;
    }
    return list->starts.items[number];
}

static FactorPair pair_of(Arena *arena, FactorPlan *plan, EventVariation variation) {
    MemberPlace place = plan->members.places[variation.member];
    FactorKind coupling = {variation.mur, variation.alps, variation.dyn, place.alpha_s};
    FactorKind densities = {variation.muf, variation.alps, variation.dyn, place.table};
    FactorPair pair = {.coupling = start_of(arena, plan, &plan->couplings, coupling, 1)};
    if (plan->members.tables.count > 0)
        pair.densities = place.position + start_of(arena, plan, &plan->densities, densities,
                                                   plan->members.tables.items[place.table].count);
    return pair;
}

const FactorPlan *factors_plan(Generation *generation, const Variations *variations) {
    Arena *arena = &generation->arena;
    FactorPlan *plan = NEW(arena, FactorPlan, 1);
    lanes_target target = generation->store.target;
    *plan = (FactorPlan){
        .target = target == LANES_CUDA ? lanes_kernel_best_target(&look_up_densities) : target,
        .lpp = {generation->card->lpp[0], generation->card->lpp[1]},
        .initial_legs = generation->result.is_width ? 1 : 2,
        .members = load_members(generation, variations),
        .row_size = 1}; /* a row begins with 1, for beams without PDFs */
    plan->nominal = pair_of(arena, plan, NOMINAL_VARIATION);
    FOR_EACH (variation, variations->list)
        APPEND(arena, plan->pairs, pair_of(arena, plan, *variation));
    return plan;
}

FactorWorkspace *factors_workspace(Arena *arena, const FactorPlan *plan) {
    FactorWorkspace *workspace = NEW(arena, FactorWorkspace, 1);
    workspace->plan = plan;
    workspace->found = NEW(arena, double, MOST_POINTS * plan->widest_table + LANES_MAX_WIDTH);
    workspace->rows = NEW(arena, double, CHUNK * plan->row_size);
    for (size_t event = 0; event < CHUNK; event++)
        workspace->rows[event * plan->row_size] = 1;
    return workspace;
}

/* --- Events --- */

static double square(double x) {
    return x * x;
}

/* In the laboratory. One final leg has no transverse energy, and then its mass is taken. */
static void find_scales(const Record *record, int initial_legs, double scales[SCALE_CHOICES]) {
    double energies = 0, masses = 0, plus = 0, minus = 0;
    for (int leg = initial_legs; leg < KINEMATICS_MAX_LEGS && record->pdg[leg]; leg++) {
        const double *p = record->momenta[leg];
        double pt2 = square(p[1]) + square(p[2]);
        energies += pt2 > 0 ? p[0] * sqrt(pt2 / (pt2 + square(p[3]))) : 0;
        masses += sqrt(fmax((p[0] + p[3]) * (p[0] - p[3]), pt2));
        plus += p[0] + p[3];
        minus += p[0] - p[3];
    }
    scales[0] = record->pdg[initial_legs + 1] ? energies : masses;
    scales[1] = masses;
    scales[2] = masses / 2;
    scales[3] = sqrt(plus * minus);
}

static double central_scale(const FactorWorkspace *workspace, const FactorKind *kind, size_t event,
                            double own) {
    return kind->central * (kind->dyn < 0 ? own : workspace->scales[event][kind->dyn - 1]);
}

static void find_couplings(FactorWorkspace *workspace, const FactorKind *kind, double *result) {
    const FactorPlan *plan = workspace->plan;
    double *q2 = workspace->q2;
    for (size_t event = 0; event < workspace->count; event++) {
        const Record *record = workspace->records[event];
        *q2++ = square(central_scale(workspace, kind, event, record->renormalisation_scale));
        for (int32_t k = 0; k < record->history.vertex_count; k++)
            *q2++ = square(kind->emission * record->history.vertex_scales[k]);
    }
    CouplingLookup lookup = {&plan->members.alpha_s.items[kind->table],
                             (size_t)(q2 - workspace->q2), workspace->q2, workspace->found};
    check_lanes(lanes_launch_rows(&look_up_couplings, plan->target, lookup.count, &lookup,
                                  sizeof lookup, NULL));

    const double *alpha_s = workspace->found;
    for (size_t event = 0; event < workspace->count; event++, result += plan->row_size) {
        const EventHistory *history = &workspace->records[event]->history;
        *result = __builtin_powi(*alpha_s++, history->alpha_s_power);
        for (int32_t k = 0; k < history->vertex_count; k++)
            *result *= *alpha_s++;
    }
}

/* A line's points are its last step, and then a numerator and a denominator for each other one. */
static void list_partons(FactorWorkspace *workspace) {
    const FactorPlan *plan = workspace->plan;
    size_t point = 0;
    for (size_t event = 0; event < workspace->count; event++)
        for (int beam = 0; beam < 2; beam++) {
            const BeamLine *line = &workspace->records[event]->history.beams[beam];
            for (int32_t k = -1; k < 2 * line->count - 2; k++, point++) {
                const BeamStep *step = &line->steps[k < 0 ? line->count - 1 : k / 2];
                workspace->x[point] = step[k > 0 && k % 2].x;
                workspace->columns[point] =
                    position_in(plan->members.flavours, in_proton(step->pdg, plan->lpp[beam]));
                if (workspace->columns[point] < 0)
                    fail(AMPLANE_ERROR_INPUT, "the PDF set has no density for the code %d",
                         step->pdg);
            }
        }
}

static size_t list_scales(FactorWorkspace *workspace, const FactorKind *kind) {
    double *q2 = workspace->q2;
    for (size_t event = 0; event < workspace->count; event++)
        for (int beam = 0; beam < 2; beam++) {
            const BeamLine *line = &workspace->records[event]->history.beams[beam];
            if (line->count == 0)
                continue;
            double last = central_scale(workspace, kind, event, line->steps[line->count - 1].scale);
            *q2++ = square(last);
            for (int32_t k = 0; k + 1 < line->count; k++, q2 += 2)
                q2[0] = q2[1] = square(fmin(kind->emission * line->steps[k].scale, last));
        }
    return (size_t)(q2 - workspace->q2);
}

/* Below its threshold a heavy quark has no density, and its step then no ratio. */
static const double *multiply_line(double *restrict product, const double *restrict xf,
                                   size_t members, int32_t steps) {
    if (steps == 0)
        return xf;
    for (size_t m = 0; m < members; m++)
        product[m] *= xf[m];
    for (xf += members; --steps > 0; xf += 2 * members)
        for (size_t m = 0; m < members; m++)
            product[m] *= xf[members + m] != 0 ? xf[m] / xf[members + m] : 1;
    return xf;
}

static void find_densities(FactorWorkspace *workspace, const FactorKind *kind, double *result) {
    const FactorPlan *plan = workspace->plan;
    const MemberTable *table = &plan->members.tables.items[kind->table];
    DensityLookup lookup = {table,         list_scales(workspace, kind), workspace->x,
                            workspace->q2, workspace->columns,           workspace->found};
    check_lanes(lanes_launch_rows(&look_up_densities, plan->target, lookup.count, &lookup,
                                  sizeof lookup, NULL));

    const double *xf = workspace->found;
    for (size_t event = 0; event < workspace->count; event++, result += plan->row_size) {
        for (size_t m = 0; m < table->count; m++)
            result[m] = 1;
        for (int beam = 0; beam < 2; beam++)
            xf = multiply_line(result, xf, table->count,
                               workspace->records[event]->history.beams[beam].count);
    }
}

static void divide_row(const FactorPlan *plan, const double *row, double *ratios) {
    double inverse = 1 / (row[plan->nominal.coupling] * row[plan->nominal.densities]);
    bool is_finite = isfinite(inverse);
    FOR_EACH (pair, plan->pairs)
        *ratios++ = is_finite ? row[pair->coupling] * row[pair->densities] * inverse : 1;
}

void factors_compute(FactorWorkspace *workspace, const Record *const *records, size_t count,
                     double *ratios, size_t stride) {
    const FactorPlan *plan = workspace->plan;
    for (size_t first = 0; first < count; first += CHUNK) {
        workspace->records = records + first;
        workspace->count = count - first < CHUNK ? count - first : CHUNK;
        for (size_t event = 0; event < workspace->count; event++)
            find_scales(records[first + event], plan->initial_legs, workspace->scales[event]);
        list_partons(workspace);
        for (size_t k = 0; k < plan->couplings.kinds.count; k++)
            find_couplings(workspace, &plan->couplings.kinds.items[k],
                           workspace->rows + plan->couplings.starts.items[k]);
        for (size_t k = 0; k < plan->densities.kinds.count; k++)
            find_densities(workspace, &plan->densities.kinds.items[k],
                           workspace->rows + plan->densities.starts.items[k]);
        for (size_t event = 0; event < workspace->count; event++)
            divide_row(plan, workspace->rows + event * plan->row_size,
                       ratios + (first + event) * stride);
    }
}
