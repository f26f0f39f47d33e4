#include "model/form_factors/closed.h"

bool is_closed(MonomialSum polynomial, int leg_count) {
    FOR_EACH (monomial, polynomial)
        FOR_EACH (symbol, monomial->symbols) {
            const int second = symbol->index[1];
            if (symbol->kind > SYMBOL_MOMENTUM || symbol->index[0] < FIRST_SUMMED ||
                (symbol->kind == SYMBOL_METRIC ? second < FIRST_SUMMED
                                               : second < 1 || second > leg_count))
                return false;
        }
    return true;
}

static int times(Scalars *scalars, int a, int b) {
    return a == NO_GATE   ? b
           : b == NO_GATE ? a
                          : circuit_binary(&scalars->compiler->circuit, GATE_MULTIPLY, a, b);
}

/* Follows an index through metrics, which it marks as used. Returns the leg of the momentum where
 * that ends, or 0 for a loop. */
static int follow(const Monomial *monomial, uint64_t *used, int index) {
    for (size_t k = 0; k < monomial->symbols.count; k++) {
        const Symbol *symbol = &monomial->symbols.items[k];
        const bool is_first = symbol->index[0] == index;
        if (*used >> k & 1 || (!is_first && symbol->index[1] != index))
            continue;
        *used |= (uint64_t)1 << k;
        return symbol->kind == SYMBOL_MOMENTUM ? symbol->index[1]
                                               : follow(monomial, used, symbol->index[is_first]);
    }
    return 0;
}

static int gate_of_monomial(Scalars *scalars, const Monomial *monomial) {
    Circuit *circuit = &scalars->compiler->circuit;
    int gate = circuit_constant(circuit, monomial->coefficient);
    if (monomial->scalar)
        gate = times(scalars, times(scalars, gate, monomial->scalar->factor),
                     monomial->scalar->form_factor);
    uint64_t used = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t k = 0; k < monomial->symbols.count; k++) {
            const Symbol *symbol = &monomial->symbols.items[k];
            if (used >> k & 1 || symbol->kind != (pass ? SYMBOL_METRIC : SYMBOL_MOMENTUM))
                continue;
            used |= (uint64_t)1 << k;
            const int leg = follow(monomial, &used, symbol->index[0]);
            gate = times(scalars, gate,
                         leg ? scalars_product(scalars, symbol->index[1] - 1, leg - 1)
                             : circuit_constant(circuit, 4));
        }
    return gate;
}

int gate_of_closed(Scalars *scalars, MonomialSum polynomial) {
    Circuit *circuit = &scalars->compiler->circuit;
    int sum = circuit_constant(circuit, 0);
    FOR_EACH (monomial, polynomial)
        sum = circuit_binary(circuit, GATE_ADD, sum, gate_of_monomial(scalars, monomial));
    return sum;
}

Monomial monomial_of_gate(Scalars *scalars, int gate) {
    const Circuit *circuit = &scalars->compiler->circuit;
    if (circuit->gates.items[gate].kind == GATE_CONSTANT)
        return (Monomial){.coefficient = circuit->gates.items[gate].constant};
    const MonomialScalar scalar = scalars_depend_on_momenta(scalars, gate)
                                      ? (MonomialScalar){NO_GATE, gate, 0}
                                      : (MonomialScalar){gate, NO_GATE, 0};
    return (Monomial){1, .scalar = arena_copy(circuit->arena, &scalar, 1, sizeof scalar)};
}

const MonomialScalar *multiply_scalars(Scalars *scalars, const MonomialScalar *a,
                                       const MonomialScalar *b) {
    if (!a || !b)
        return a ? a : b;
    const MonomialScalar product = {times(scalars, a->factor, b->factor),
                                    times(scalars, a->form_factor, b->form_factor), 0};
    return arena_copy(scalars->compiler->circuit.arena, &product, 1, sizeof product);
}
