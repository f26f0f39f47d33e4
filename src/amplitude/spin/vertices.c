#include "amplitude/spin/vertices.h"

/* The terms whose open index is that of one vector. They are added up before it is taken apart. */
typedef struct {
    int vector;
    FieldSum lower;
} OpenDyad;

typedef struct {
    Graph *graph;
    FieldSum result;
    ARRAY(OpenDyad) dyads;
} Lowering;

static bool is_operand(LorentzOperand operand, LorentzOperandKind kind, int slot) {
    return operand.kind == kind && operand.index == slot;
}

/* Whether it is a vector of the graph by now. */
static bool is_known(const Attachment *at, LorentzOperand operand) {
    return operand.kind == OPERAND_MOMENTUM || operand.kind == OPERAND_UNIT ||
           (operand.kind != OPERAND_LINK && operand.index != at->open &&
            at->spins[operand.index] <= 3);
}

/* The other side of the scalar product that has this operand, or a link if none has. */
static LorentzOperand partner_of(const Invariant *invariant, LorentzOperandKind kind, int slot) {
    for (int k = 0; k < 2 * invariant->dot_count; k++)
        if (is_operand(invariant->dots[k / 2][k % 2], kind, slot))
            return invariant->dots[k / 2][1 - k % 2];
    return (LorentzOperand){OPERAND_LINK, 0};
}

static void remove_dot_of_index(Invariant *invariant, int slot) {
    int kept = 0;
    for (int k = 0; k < invariant->dot_count; k++) {
        const LorentzOperand first = invariant->dots[k][0], second = invariant->dots[k][1];
        invariant->dots[kept][0] = first;
        invariant->dots[kept][1] = second;
        kept += !is_operand(first, OPERAND_INDEX, slot) && !is_operand(second, OPERAND_INDEX, slot);
    }
    invariant->dot_count = kept;
}

static void exchange(LorentzOperand *operand, int slot) {
    if (is_operand(*operand, OPERAND_SLOT, slot) || is_operand(*operand, OPERAND_INDEX, slot))
        operand->kind = operand->kind == OPERAND_SLOT ? OPERAND_INDEX : OPERAND_SLOT;
}

/* Exchanges the two indices of a tensor. */
static void transpose(Invariant *invariant, int slot) {
    for (int k = 0; k < 2 * invariant->dot_count; k++)
        exchange(&invariant->dots[k / 2][k % 2], slot);
    for (Chain *chain = invariant->chains; chain < invariant->chains + invariant->chain_count;
         chain++)
        for (int k = 0; k < chain->slash_count; k++)
            exchange(&chain->slashes[k], slot);
}

/* F(v) is cheapest, and most shared, for the v with the fewest states. Ties are broken so that the
 * two halves of a symmetric structure become the same term. */
static bool is_cheaper(Graph *graph, const Attachment *at, LorentzOperand a, LorentzOperand b) {
    if (!is_known(at, a) || !is_known(at, b))
        return is_known(at, a);
    const Value x = attached_vector(graph, at, a), y = attached_vector(graph, at, b);
    const int more = __builtin_popcount(graph_leaf_of(graph, x)->legs) -
                     __builtin_popcount(graph_leaf_of(graph, y)->legs);
    return more ? more < 0 : x.node < y.node;
}

static FieldSum *open_dyad(Lowering *l, int vector) {
    FOR_EACH (dyad, l->dyads)
        if (dyad->vector == vector)
            return &dyad->lower;
    APPEND(l->graph->scratch, l->dyads, (OpenDyad){.vector = vector});
    return &l->dyads.items[l->dyads.count - 1].lower;
}

static void lower_open_slot(Lowering *l, Invariant invariant, Attachment *at) {
    const LorentzOperand partner = partner_of(&invariant, OPERAND_INDEX, at->open);
    if (is_known(at, partner)) {
        const Value vector = attached_vector(l->graph, at, partner);
        FieldSum terms = {0};
        remove_dot_of_index(&invariant, at->open);
        contract_one(l->graph, &invariant, at, &terms);
        field_sum_add(l->graph, open_dyad(l, vector.node), &terms, vector.coefficient);
        return;
    }
    for (int mu = 0; mu < DYADS; mu++) {
        at->indices[at->open] = graph_unit(l->graph, VECTOR, mu);
        contract_one(l->graph, &invariant, at, &l->result.rows[mu]);
    }
}

static void finish_invariant(Lowering *l, Invariant invariant, Attachment at) {
    const int spin = at.spins[at.open];
    if (spin <= 3) {
        contract_one(l->graph, &invariant, &at, &l->result);
        return;
    }
    at.spins[at.open] -= 2;
    if (spin == SPIN_TWO) {
        invariant.coefficient /= 2;
        lower_open_slot(l, invariant, &at);
        transpose(&invariant, at.open);
    }
    lower_open_slot(l, invariant, &at);
}

/* Lowers the spins from `slot` on. A known vector takes the further index where it can, and
 * otherwise each dyad has its turn. */
static void lower_slots(Lowering *l, Invariant invariant, Attachment at, int slot) {
    while (slot < at.slot_count && (slot == at.open || at.spins[slot] <= 3))
        slot++;
    if (slot == at.slot_count) {
        finish_invariant(l, invariant, at);
        return;
    }
    const Field field = at.fields[slot];
    if (at.spins[slot] == SPIN_TWO &&
        is_cheaper(l->graph, &at, partner_of(&invariant, OPERAND_SLOT, slot),
                   partner_of(&invariant, OPERAND_INDEX, slot)))
        transpose(&invariant, slot);
    const LorentzOperand partner = partner_of(&invariant, OPERAND_INDEX, slot);
    const bool is_trace = is_operand(partner, OPERAND_SLOT, slot);
    if (is_trace || is_known(&at, partner)) {
        remove_dot_of_index(&invariant, slot);
        at.fields[slot] = is_trace
                              ? (Field){.parts = {dyads_trace(l->graph, field)}}
                              : dyads_at(l->graph, field, attached_vector(l->graph, &at, partner));
        at.spins[slot] -= is_trace ? 4 : 2;
        lower_slots(l, invariant, at, slot + 1);
        return;
    }
    at.spins[slot] -= 2;
    for (int k = 0; field.dyads && k < DYADS && field.dyads[k].vector.node; k++) {
        at.indices[slot] = field.dyads[k].vector;
        at.fields[slot] = field.dyads[k].lower;
        lower_slots(l, invariant, at, slot + 1);
    }
}

FieldSum contract_any(Graph *graph, Invariants invariants, const Attachment *attachment) {
    bool has_higher_spin = false;
    for (int slot = 0; slot < attachment->slot_count; slot++)
        has_higher_spin |= attachment->spins[slot] > 3;
    if (!has_higher_spin)
        return contract(graph, invariants, attachment);

    Lowering l = {.graph = graph};
    if (attachment->spins[attachment->open] > 3)
        l.result.rows = NEW(graph->scratch, FieldSum, DYADS);
    FOR_EACH (invariant, invariants)
        lower_slots(&l, *invariant, *attachment, 0);
    FOR_EACH (dyad, l.dyads)
        add_dyad(graph, &l.result, (Value){dyad->vector, coefficient_of(1)},
                 field_of_parts(graph, dyad->lower, NO_NODE));
    return l.result;
}
