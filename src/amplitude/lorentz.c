#include "amplitude/lorentz.h"

enum { MAX_SYMBOLS = 32, MAX_INVARIANTS = 1 << 14 };

typedef struct {
    Arena *arena;
    const char *name;
    const int *spins;
    int slot_count;
    Invariants result;
} Reducer;

/* One monomial, while its symbols are being used up. */
typedef struct {
    int count;
    Symbol symbols[MAX_SYMBOLS];
    bool used[MAX_SYMBOLS];
    Invariant invariant;
    int chiralities[MAX_CHAINS]; /* that each chain's projectors let through */
    int first_epsilon;           /* chains from here on stand for Epsilon symbols */
} Reduction;

enum { KEEPS_LEFT = 1, KEEPS_RIGHT = 2 };

static _Noreturn void refuse(const Reducer *reducer, const char *what) {
    fail(AMPLANE_ERROR_UNSUPPORTED, "the Lorentz structure %s %s", reducer->name, what);
}

static int vector_index_count(SymbolKind kind) {
    return kind == SYMBOL_EPSILON                            ? 4
           : kind == SYMBOL_METRIC                           ? 2
           : kind == SYMBOL_MOMENTUM || kind == SYMBOL_GAMMA ? 1
                                                             : 0;
}

static int *find_vector_index(Reduction *work, int index, int except, int *symbol) {
    for (*symbol = 0; *symbol < work->count; ++*symbol) {
        Symbol *other = &work->symbols[*symbol];
        for (int k = 0; k < vector_index_count(other->kind); k++)
            if (*symbol != except && !work->used[*symbol] && other->index[k] == index)
                return &other->index[k];
    }
    return NULL;
}

/* Metric(a, x) with x summed renames x to a. */
static void contract_metrics(Reduction *work) {
    for (int k = 0, symbol; k < work->count; k++) {
        const int *index = work->symbols[k].index;
        if (work->symbols[k].kind != SYMBOL_METRIC || (index[0] > 0 && index[1] > 0))
            continue;
        work->used[k] = true;
        int summed = index[0] < 0 ? 0 : 1;
        int *other = find_vector_index(work, index[summed], k, &symbol);
        if (other)
            *other = index[1 - summed];
        else
            work->invariant.coefficient *= 4;
    }
}

/* For a momentum, a spinor index or a vector index, as `spin` is 0, 2 or 3. */
static LorentzOperand slot_operand(const Reducer *reducer, int index, int spin) {
    const int slot = index % TENSOR_INDEX - 1;
    const int own = slot >= 0 && slot < reducer->slot_count ? reducer->spins[slot] : 0;
    if (!own || (spin == 2 ? !is_fermionic(own) : own < spin))
        refuse(reducer, "does not fit the spins of its vertex's particles");
    if (spin == 3 && (own == SPIN_THREE_HALVES || index > 2 * TENSOR_INDEX))
        return (LorentzOperand){OPERAND_INDEX, slot};
    return (LorentzOperand){spin ? OPERAND_SLOT : OPERAND_MOMENTUM, slot};
}

/* What the vector index `index` of symbol `owner` is summed with. */
static LorentzOperand resolve(const Reducer *reducer, Reduction *work, int owner, int index) {
    if (index > 0)
        return slot_operand(reducer, index, 3);
    for (int k = 0; k < work->count; k++)
        if (k != owner && work->symbols[k].kind == SYMBOL_MOMENTUM &&
            work->symbols[k].index[0] == index) {
            work->used[k] = true;
            return slot_operand(reducer, work->symbols[k].index[1], 0);
        }
    return (LorentzOperand){OPERAND_LINK, index};
}

static Chain *add_chain(const Reducer *reducer, Reduction *work) {
    if (work->invariant.chain_count == MAX_CHAINS)
        refuse(reducer, "has too many fermion lines and Epsilon symbols");
    work->chiralities[work->invariant.chain_count] = KEEPS_LEFT | KEEPS_RIGHT;
    return &work->invariant.chains[work->invariant.chain_count++];
}

static int swap_chiralities(int chiralities) {
    return chiralities >> 1 | (chiralities & 1) << 1;
}

/* The unused spinor matrix with this index. Returns its other index through `index`. */
static int next_matrix(Reduction *work, int *index, bool *transposed) {
    for (int k = 0; k < work->count; k++) {
        const Symbol *symbol = &work->symbols[k];
        if (work->used[k] || symbol->kind < SYMBOL_GAMMA)
            continue;
        const int *ends = symbol->index + (symbol->kind == SYMBOL_GAMMA);
        if (ends[0] == *index || ends[1] == *index) {
            *transposed = ends[0] != *index;
            *index = ends[!*transposed];
            work->used[k] = true;
            return k;
        }
    }
    return -1;
}

/* Follows a fermion line from slot `start` and returns the slot where it ends. Of each pair of a
 * vertex's fermions the second is barred. A barred spinor or a C matrix changes whether the running
 * index is that of a row; where it is not, γ^T = -C⁻¹γC turns the matrices round. */
static int follow_line(const Reducer *reducer, Reduction *work, int start, unsigned barred) {
    Chain *chain = add_chain(reducer, work);
    int *chiralities = &work->chiralities[work->invariant.chain_count - 1];
    chain->row = (LorentzOperand){OPERAND_SLOT, start};
    bool is_row = barred >> start & 1;
    int index = start + 1;
    do {
        bool transposed = false;
        int k = next_matrix(work, &index, &transposed);
        if (k < 0)
            refuse(reducer, "leaves a spinor index open");
        SymbolKind kind = work->symbols[k].kind;
        if (kind == SYMBOL_GAMMA) {
            if (transposed == is_row)
                refuse(reducer, "has a gamma matrix against the direction of its fermion line");
            if (chain->slash_count == MAX_SLASHES)
                refuse(reducer, "has too many gamma matrices in a row");
            chain->slashes[chain->slash_count++] =
                resolve(reducer, work, k, work->symbols[k].index[0]);
            *chiralities = swap_chiralities(*chiralities);
            work->invariant.coefficient *= is_row ? 1 : -1;
        } else if (kind == SYMBOL_C) {
            work->invariant.coefficient *= transposed == is_row ? -1 : 1;
            is_row = !is_row;
        } else if (kind != SYMBOL_IDENTITY) {
            *chiralities &= kind == SYMBOL_LEFT ? KEEPS_LEFT : KEEPS_RIGHT;
        }
    } while (index < 0);
    chain->column = slot_operand(reducer, index, 2);
    if (is_row == (barred >> (index - 1) & 1))
        refuse(reducer, "joins two spinors that are both barred or both unbarred");
    work->invariant.coefficient *= is_row ? 1 : -1;
    return index - 1;
}

static void follow_lines(const Reducer *reducer, Reduction *work) {
    unsigned left = 0, barred = 0, fermions = 0;
    for (int slot = 0; slot < reducer->slot_count; slot++)
        if (is_fermionic(reducer->spins[slot])) {
            left |= 1u << slot;
            barred |= (fermions++ & 1) << slot;
        }
    while (left) {
        int start = __builtin_ctz(left & barred ? left & barred : left);
        left &= ~(1u << start | 1u << follow_line(reducer, work, start, barred));
    }
}

static void add_epsilons_and_dots(const Reducer *reducer, Reduction *work) {
    work->first_epsilon = work->invariant.chain_count;
    for (int k = 0; k < work->count; k++)
        if (work->symbols[k].kind == SYMBOL_EPSILON) {
            work->used[k] = true;
            Chain *chain = add_chain(reducer, work);
            for (; chain->slash_count < 4; chain->slash_count++)
                chain->slashes[chain->slash_count] =
                    resolve(reducer, work, k, work->symbols[k].index[chain->slash_count]);
        }
    for (int k = 0; k < work->count; k++) {
        const Symbol *symbol = &work->symbols[k];
        if (work->used[k])
            continue;
        if (symbol->kind > SYMBOL_MOMENTUM)
            refuse(reducer, "has a trace of gamma matrices");
        if (work->invariant.dot_count == MAX_DOTS)
            refuse(reducer, "has too many scalar products");
        work->used[k] = true;
        LorentzOperand *dot = work->invariant.dots[work->invariant.dot_count++];
        dot[0] = resolve(reducer, work, k, symbol->index[0]);
        dot[1] = slot_operand(reducer, symbol->index[1], symbol->kind == SYMBOL_METRIC ? 3 : 0);
    }
}

/* Finds the two ends of a link that closes a loop. */
static bool find_loop(Invariant *invariant, LorentzOperand *ends[2]) {
    int group[MAX_CHAINS];
    for (int c = 0; c < invariant->chain_count; c++)
        group[c] = c;
    for (int a = 0; a < invariant->chain_count * MAX_SLASHES; a++)
        for (int b = 0; b < a; b++) {
            ends[0] = &invariant->chains[a / MAX_SLASHES].slashes[a % MAX_SLASHES];
            ends[1] = &invariant->chains[b / MAX_SLASHES].slashes[b % MAX_SLASHES];
            if (ends[0]->kind != OPERAND_LINK || ends[1]->kind != OPERAND_LINK ||
                ends[0]->index != ends[1]->index)
                continue;
            int from = group[a / MAX_SLASHES], to = group[b / MAX_SLASHES];
            if (from == to)
                return true;
            for (int c = 0; c < invariant->chain_count; c++)
                group[c] = group[c] == from ? to : group[c];
        }
    return false;
}

/* Opens each loop by writing out the sum over one of its indices. */
static void add_without_loops(Reducer *reducer, Invariant invariant) {
    LorentzOperand *ends[2];
    if (!find_loop(&invariant, ends)) {
        if (reducer->result.count == MAX_INVARIANTS)
            refuse(reducer, "expands to too many terms");
        APPEND(reducer->arena, reducer->result, invariant);
        return;
    }
    for (int mu = 0; mu < 4; mu++) {
        *ends[0] = *ends[1] = (LorentzOperand){OPERAND_UNIT, mu};
        invariant.coefficient *= mu == 1 ? -1 : 1;
        add_without_loops(reducer, invariant);
    }
}

/* Gives the chains from `next` on each chirality in turn. An Epsilon is a trace with γ5:
 * ε(a, b, c, d) = (-i/4) tr((P_R - P_L) a̸ b̸ c̸ d̸) with ε₀₁₂₃ = +1, and the trace of a 2 × 2 matrix
 * is <u0 M u1> - <u1 M u0>. B's sign for right-handed spinors supplies that of γ5. */
static void add_chiralities(Reducer *reducer, const Reduction *work, Invariant invariant,
                            int next) {
    if (next == invariant.chain_count) {
        add_without_loops(reducer, invariant);
        return;
    }
    Chain *chain = &invariant.chains[next];
    double complex coefficient = invariant.coefficient;
    for (int keeps = KEEPS_LEFT; keeps <= KEEPS_RIGHT; keeps++) {
        chain->column_is_left = keeps == KEEPS_LEFT;
        if (next < work->first_epsilon && (work->chiralities[next] & keeps))
            add_chiralities(reducer, work, invariant, next + 1);
        for (int unit = 0; next >= work->first_epsilon && unit < 2; unit++) {
            chain->row = (LorentzOperand){OPERAND_UNIT, unit};
            chain->column = (LorentzOperand){OPERAND_UNIT, 1 - unit};
            invariant.coefficient = coefficient * (unit ? -0.25 : 0.25) * I;
            add_chiralities(reducer, work, invariant, next + 1);
        }
    }
}

Invariants lorentz_reduce(Arena *arena, const Structure *structure, const int *spins, int count) {
    Reducer reducer = {arena, structure->name, spins, count, {0}};
    FOR_EACH (monomial, structure->monomials) {
        if (monomial->symbols.count > MAX_SYMBOLS)
            refuse(&reducer, "has too many factors in one term");
        Reduction work = {
            .invariant = {.coefficient = monomial->coefficient, .scalar = monomial->scalar}};
        FOR_EACH (symbol, monomial->symbols)
            work.symbols[work.count++] = *symbol;
        contract_metrics(&work);
        follow_lines(&reducer, &work);
        add_epsilons_and_dots(&reducer, &work);
        add_chiralities(&reducer, &work, work.invariant, 0);
    }
    return reducer.result;
}
