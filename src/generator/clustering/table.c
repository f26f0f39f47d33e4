#include "generator/clustering/table.h"

#include "generator/clustering/radiation.h"
#include "generator/record/resonances.h"
#include "kinematics/rambo.h"
#include "support/index.h"
#include "support/integers.h"
#include "support/mix.h"

#include <amplane/evaluate.h>
#include <amplane/terms.h>
#include <string.h>

/* Squares cost more than they tell above the first limit. The second lets in Z + 6 jets. */
enum { MOST_SQUARED_DIAGRAMS = 500, MOST_DIAGRAMS = 1 << 19, MOST_MASK_BYTES = 1 << 22 };

bool needs_clustering(const RunCard *card, const Outline *outline, bool has_running_coupling) {
    bool has_colour = false, is_free = !card->fixed_ren_scale && has_running_coupling;
    for (int leg = 0; leg < outline->subprocess.legs; leg++)
        has_colour |= colour_of_particle(outline->model, outline->subprocess.pdg[leg]) != 1;
    for (int beam = 0; beam < 2; beam++)
        is_free |= card->lpp[beam] && !card->fixed_fac_scale[beam];
    return outline->subprocess.initial_legs == 2 &&
           (card->ickkw || (card->xqcut > 0 && has_colour) ||
            (card->dynamical_scale_choice == -1 && is_free));
}

static ClusterLine line_of(const RunCard *card, Carrier carrier) {
    int code = abs(carrier.pdg);
    return (ClusterLine){carrier, carrier.colour != 1, code == GLUON || code <= card->maxjetflavor,
                         code == GLUON || code <= larger(card->maxjetflavor, card->asrwgtflavor)};
}

static ClusterLine line_number(const RunCard *card, const Outline *outline, int number) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    if (number >= subprocess->legs)
        return line_of(card,
                       carrier_of(outline, &outline->propagators.items[number - subprocess->legs],
                                  card->bwcutoff));
    double mass = subprocess->masses[number];
    int32_t pdg = subprocess->pdg[number];
    return line_of(card, (Carrier){.legs = 1u << number,
                                   .pdg = pdg,
                                   .colour = colour_of_particle(outline->model, pdg),
                                   .pole = {mass * mass}});
}

uint64_t cluster_signature(const RunCard *card, const Outline *outline) {
    const int legs = outline->subprocess.legs;
    uint64_t signature = 0;
    for (int number = 0; number < legs + (int)outline->propagators.count; number++) {
        const amplane_propagator *line = outline->propagators.items + number - legs;
        int32_t pdg = number < legs ? outline->subprocess.pdg[number] : line->pdg;
        ClusterLine kind = line_of(card, (Carrier){.pdg = pdg});
        signature = mix(signature,
                        (number < legs ? 0 : line->legs) * 4 + 2u * kind.is_jet + kind.is_parton);
    }
    return signature;
}

/* --- Diagrams --- */

typedef struct {
    Arena *arena, *scratch;
    int legs;
    ARRAY(ClusterLine) lines;
    Index line_numbers; /* by legs and code */
    ARRAY(ClusterDiagram) diagrams;
    IntArray orders, numbers; /* of each diagram; the number is the engine's */
} TableMaker;

/* One diagram as a tree that grows from leg 0. */
typedef struct {
    int count;
    int lines[KINEMATICS_MAX_LEGS]; /* the internal ones */
    int widest, order;
} DiagramShape;

static int add_cluster_line(TableMaker *maker, ClusterLine line) {
    const int32_t key[] = {(int32_t)line.carrier.legs, line.carrier.pdg};
    bool is_new;
    int number = index_insert(maker->scratch, &maker->line_numbers, key, sizeof key, &is_new);
    if (is_new)
        APPEND(maker->arena, maker->lines, line);
    return number;
}

static unsigned legs_of_line(const TableMaker *maker, int line) {
    return maker->lines.items[line].carrier.legs;
}

/* A contact vertex joins its final branches first, from the one whose first leg is the last, as
 * MadGraph does. What splits it counts as coloured, so that it ends no beam's line. */
static void grow(TableMaker *maker, const int *given, int count, unsigned set, bool is_coloured,
                 DiagramShape *shape) {
    int branches = 0, finals = 0;
    unsigned parts[KINEMATICS_MAX_LEGS];
    for (unsigned rest = set, part; rest; rest &= ~part, branches++) {
        unsigned leg = rest & ~2u ? rest & ~2u & -(rest & ~2u) : rest;
        int line = __builtin_ctz(leg);
        for (int k = count; k-- > 0;) {
            unsigned legs = legs_of_line(maker, given[k]);
            if (legs & leg && legs != set && !(legs & ~set))
                line = given[k];
        }
        part = legs_of_line(maker, line);
        is_coloured &= maker->lines.items[line].is_coloured;
        if (part != leg) {
            shape->lines[shape->count++] = line;
            grow(maker, given, count, part, maker->lines.items[line].is_coloured, shape);
        }
        if (!(part & 2))
            parts[finals++] = part;
    }
    for (unsigned joined = 0; finals-- > 0; joined |= parts[finals])
        if (joined && (joined | parts[finals]) != set)
            shape->lines[shape->count++] = add_cluster_line(
                maker, (ClusterLine){.carrier.legs = joined | parts[finals], .is_coloured = true});
    shape->widest = larger(shape->widest, branches);
    shape->order += is_coloured * (branches - 1);
}

static void add_diagram(TableMaker *maker, int32_t number, const DiagramShape *shape) {
    ClusterDiagram diagram = {0};
    for (int k = 0; k < shape->count; k++) {
        int place = 0;
        for (int other = 0; other < shape->count; other++)
            place +=
                legs_of_line(maker, shape->lines[other]) > legs_of_line(maker, shape->lines[k]);
        diagram.lines[place] = (uint16_t)shape->lines[k];
    }
    APPEND(maker->arena, maker->diagrams, diagram);
    APPEND(maker->scratch, maker->orders, shape->order);
    APPEND(maker->scratch, maker->numbers, number);
}

static size_t count_diagrams(const Outline *outline) {
    size_t count;
    amplane_error error;
    if (amplane_process_diagrams(outline->process, (size_t)outline->number, &count, NULL, 0,
                                 &error))
        rethrow(&error);
    if (count > MOST_DIAGRAMS)
        fail(AMPLANE_ERROR_LIMIT,
             "'%s' has %zu diagrams, and the limit for clustering is %d: set "
             "dynamical_scale_choice to 3, and ickkw and xqcut to 0",
             outline->subprocess.name, count, MOST_DIAGRAMS);
    return count;
}

static void add_diagrams(TableMaker *maker, const Outline *outline, size_t count) {
    const size_t width = (size_t)maker->legs - 3, subprocess = (size_t)outline->number;
    uint32_t *legs = NEW(maker->scratch, uint32_t, count * width + 1);
    int32_t *pdg = NEW(maker->scratch, int32_t, count * width + 1);
    amplane_error error;
    if (amplane_process_diagrams(outline->process, subprocess, &count, legs, count, &error) ||
        amplane_process_diagram_particles(outline->process, subprocess, pdg, count, &error))
        rethrow(&error);
    for (int narrowest = KINEMATICS_MAX_LEGS, number = 0; number < (int)count;
         number++, legs += width, pdg += width) {
        int given[KINEMATICS_MAX_LEGS], found = 0;
        for (; found < (int)width && legs[found]; found++) {
            const int32_t key[] = {(int32_t)legs[found], pdg[found]};
            given[found] = index_find(&maker->line_numbers, key, sizeof key);
        }
        if (narrowest == 2 && found < (int)width)
            continue;
        DiagramShape shape = {0};
        grow(maker, given, found, (1u << maker->legs) - 2, maker->lines.items->is_coloured, &shape);
        if (shape.widest < narrowest)
            maker->diagrams.count = maker->orders.count = maker->numbers.count = 0;
        narrowest = smaller(narrowest, shape.widest);
        if (shape.widest == narrowest)
            add_diagram(maker, number, &shape);
    }
}

/* --- Rows --- */

static void add_rows(const TableMaker *maker, ClusterTable *table) {
    const size_t sets = (size_t)1 << maker->legs;
    int16_t *row_of_set = memset(NEW(maker->arena, int16_t, sets), NO_ROW, sets * sizeof(int16_t));
    table->row_count = maker->legs - 1; /* one for each order comes first */
    table->row_words = (table->diagram_count + 63) / 64;
    for (const ClusterLine *line = table->lines + maker->legs;
         line < table->lines + table->line_count; line++)
        for (unsigned wide = 0; wide <= (line->carrier.pole[1] > 0); wide++)
            if (row_of_set[line->carrier.legs + wide] == NO_ROW)
                row_of_set[line->carrier.legs + wide] = (int16_t)table->row_count++;

    const size_t words = (size_t)table->row_words;
    uint64_t *rows = NEW(maker->arena, uint64_t, (size_t)table->row_count * words);
    for (size_t number = 0; number < maker->diagrams.count; number++) {
        ClusterDiagram *diagram = &maker->diagrams.items[number];
        uint64_t *word = rows + number / 64, bit = (uint64_t)1 << number % 64;
        diagram->order_row = (int16_t)maker->orders.items[number];
        word[(size_t)diagram->order_row * words] |= bit;
        for (int k = 0; k < maker->legs - 3; k++) {
            const Carrier *carrier = &table->lines[diagram->lines[k]].carrier;
            for (unsigned wide = 0; wide <= (carrier->pole[1] > 0); wide++)
                word[(size_t)row_of_set[carrier->legs + wide] * words] |= bit;
        }
    }
    table->rows = rows;
    table->row_of_set = row_of_set;
}

/* That depends on no momenta, so the merges simply go from the leaves to leg 0. */
static int count_jets(const ClusterTable *table, int number) {
    const int legs = table->legs;
    MergeList list = {.diagram = number};
    int8_t branch_of_leg[KINEMATICS_MAX_LEGS];
    for (int leg = 0; leg < legs; leg++)
        branch_of_leg[leg] = (int8_t)leg;
    for (int k = 0; k < legs - 3; k++) {
        unsigned set = table->lines[table->diagrams[number].lines[legs - 4 - k]].carrier.legs;
        ClusterMerge *merge = &list.merges[k];
        *merge = (ClusterMerge){{branch_of_leg[__builtin_ctz(set)]}, set & 2 ? 1 : -1, .set = set};
        for (int leg = 1; leg < legs; leg++) {
            if (set >> leg & 1 && branch_of_leg[leg] != merge->parts[0])
                merge->parts[1] = branch_of_leg[leg];
            if (set >> leg & 1)
                branch_of_leg[leg] = (int8_t)(legs + k);
        }
    }
    list.merges[legs - 3] = (ClusterMerge){.parts = {0, branch_of_leg[1]}};
    for (int leg = 2; leg < legs; leg++)
        if (branch_of_leg[leg] != branch_of_leg[1])
            list.core = branch_of_leg[leg];
    Radiation radiation;
    find_radiation(table, &list, (Momentum[KINEMATICS_MAX_LEGS]){{0}}, &radiation);
    return radiation.jet_count;
}

/* --- The table --- */

static double square(double x) {
    return x * x;
}

static ClusterRules rules_of(const RunCard *card) {
    return (ClusterRules){.least_jet2 = square(fmax(card->xqcut, 0)),
                          .least_central2 = square(card->xmtcentral),
                          .factor2 = square(card->scalefact),
                          .vertex_factor2 = square(card->alpsfact),
                          .radius2 = square(card->d),
                          .energy = 2 * sqrt(card->ebeam[0] * card->ebeam[1]),
                          .is_hadronic = card->lpp[0] || card->lpp[1],
                          .spares_massive = card->maxjetflavor > 3,
                          .keeps_to_diagram = card->chcluster,
                          .is_matched = card->ickkw,
                          .weighs_pdfs = card->ickkw && card->pdfwgt};
}

/* The engine has a limit of its own, which vertices with many structures reach first. It shows at
 * the first event, whatever its momenta. */
static void plan_squares(const TableMaker *maker, const Outline *outline, size_t count,
                         ClusterTable *table) {
    int32_t *groups = memset(NEW(maker->arena, int32_t, count), -1, count * sizeof *groups);
    for (int32_t column = 0; column < table->diagram_count; column++)
        groups[maker->numbers.items[column]] = column;
    Momentum momenta[KINEMATICS_MAX_LEGS];
    const Kinematics kinematics = outline_kinematics(outline);
    rambo_generate(&(Random){0}, kinematics, rambo_threshold(kinematics) + 100, momenta);
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = 1,
                                 .subprocess = outline->number,
                                 .momenta = momenta,
                                 .diagram_values = NEW(maker->scratch, double, count),
                                 .diagram_groups = groups,
                                 .diagram_count = (int32_t)count};
    amplane_error error;
    amplane_status status = amplane_evaluate(outline->process, &batch, &error);
    if (status == AMPLANE_ERROR_LIMIT || status == AMPLANE_ERROR_UNSUPPORTED)
        return;
    if (status != AMPLANE_OK)
        rethrow(&error);
    table->groups = groups;
    table->group_count = (int32_t)count;
}

ClusterTable cluster_table(Arena *arena, Arena *scratch, const RunCard *card,
                           const Outline *outline) {
    TableMaker maker = {arena, scratch, .legs = outline->subprocess.legs};
    const size_t count = count_diagrams(outline);
    for (int number = 0; number < maker.legs + (int)outline->propagators.count; number++)
        add_cluster_line(&maker, line_number(card, outline, number));
    add_diagrams(&maker, outline, count);
    ClusterTable table = {.rules = rules_of(card),
                          .legs = maker.legs,
                          .line_count = (int32_t)maker.lines.count,
                          .diagram_count = (int32_t)maker.diagrams.count,
                          .lines = maker.lines.items,
                          .diagrams = maker.diagrams.items};
    if (maker.legs > 3 && table.diagram_count > 1 && table.diagram_count <= MOST_SQUARED_DIAGRAMS)
        plan_squares(&maker, outline, count, &table);
    add_rows(&maker, &table);
    for (int number = 0; number < table.diagram_count; number++)
        maker.diagrams.items[number].jets = (int16_t)count_jets(&table, number);
    return table;
}

ClusterTable cluster_table_copy(Store *store, const ClusterTable *table) {
#define STORED(member, count)                                                                      \
    store_copy(store, table->member, (size_t)(count) * sizeof *table->member)
    ClusterTable copy = *table;
    copy.lines = STORED(lines, table->line_count);
    copy.diagrams = STORED(diagrams, table->diagram_count);
    copy.rows = STORED(rows, table->row_count * table->row_words);
    copy.row_of_set = STORED(row_of_set, 1 << table->legs);
    return copy;
}

/* A diagram that propagators alone have chosen would favour the wrong flows, unless the matching
 * has replaced it by the one that the event is nearest to. */
const uint8_t *cluster_flow_masks(Arena *arena, const ClusterTable *table, const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    const size_t flows = (size_t)subprocess->flow_count, diagrams = (size_t)table->diagram_count;
    if (flows < 2 || flows * diagrams > MOST_MASK_BYTES ||
        !(table->group_count || table->rules.is_matched))
        return NULL;
    uint8_t *masks = memset(NEW(arena, uint8_t, diagrams * flows), 1, diagrams * flows);
    bool *fits = NEW(arena, bool, (size_t)table->line_count);
    const int32_t(*tags)[2] = (const int32_t(*)[2])subprocess->colour_tags;
    for (size_t flow = 0; flow < flows; flow++, tags += table->legs) {
        const ColourLines lines = colour_lines(tags, table->legs, subprocess->initial_legs);
        for (int k = table->legs; k < table->line_count; k++) {
            const Carrier *carrier = &table->lines[k].carrier;
            fits[k] = !carrier->pdg || colour_fits(&lines, carrier->legs, carrier->colour);
        }
        for (size_t number = 0; number < diagrams; number++)
            for (int k = 0; k < table->legs - 3; k++)
                masks[number * flows + flow] &= fits[table->diagrams[number].lines[k]];
    }
    return masks;
}
