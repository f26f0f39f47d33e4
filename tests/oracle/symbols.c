#include "symbols.h"

#include <math.h>
#include <stdlib.h>

/* Indices that no structure has. */
enum { PRIVATE = 900 };

Sparse symbol_momentum(FourVector p, int mu) {
    Sparse momentum = {.rank = 1, .labels = {{VECTOR, mu}}};
    for (int k = 0; k < 4; k++)
        sparse_set(&momentum, (Element){{k}, p.at[k]});
    return momentum;
}

static Sparse diagonal(LabelKind kind, int row, int column, const int *entries) {
    Sparse matrix = {.rank = 2, .labels = {{kind, row}, {kind, column}}};
    for (int k = 0; k < 4; k++)
        sparse_set(&matrix, (Element){{k, k}, entries[k]});
    return matrix;
}

Sparse symbol_metric(int mu, int nu) {
    return diagonal(VECTOR, mu, nu, (int[]){1, -1, -1, -1});
}

/* ε⁰¹²³ = −1. The product of all differences is 12 for 0, 1, 2, 3. */
static Sparse epsilon(const int *index) {
    Sparse tensor = {.rank = 4};
    for (int k = 0; k < 4; k++)
        tensor.labels[k] = (Label){VECTOR, index[k]};
    for (int k = 0; k < 256; k++) {
        int a = k / 64, b = k / 16 % 4, c = k / 4 % 4, d = k % 4;
        int differences = (b - a) * (c - a) * (d - a) * (c - b) * (d - b) * (d - c);
        sparse_set(&tensor, (Element){{a, b, c, d}, differences / -12.0L});
    }
    return tensor;
}

/* γ^μ has σ^μ = (1, σ) above the diagonal and (1, −σ) below it. */
Sparse symbol_gamma(int mu, int row, int column) {
    const Complex pauli[4][2][2] = {
        {{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, -I}, {I, 0}}, {{1, 0}, {0, -1}}};
    Sparse gamma = {.rank = 3, .labels = {{VECTOR, mu}, {SPINOR, row}, {SPINOR, column}}};
    for (int k = 0; k < 4; k++)
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++) {
                sparse_set(&gamma, (Element){{k, i, j + 2}, pauli[k][i][j]});
                sparse_set(&gamma, (Element){{k, i + 2, j}, k ? -pauli[k][i][j] : pauli[k][i][j]});
            }
    return gamma;
}

Sparse symbol_conjugation(int row, int column) {
    static Element elements[] = {{{0, 1}, -1}, {{1, 0}, 1}, {{2, 3}, 1}, {{3, 2}, -1}};
    return (Sparse){2, {{SPINOR, row}, {SPINOR, column}}, {elements, 4, 4}};
}

/* Half of Gell-Mann's matrices. */
static Sparse generators(int a, int row, int column) {
    const Real r = 1 / sqrtl(3);
    const Complex lambda[8][3][3] = {
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 0}},  {{0, -I, 0}, {I, 0, 0}, {0, 0, 0}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, 0}}, {{0, 0, 1}, {0, 0, 0}, {1, 0, 0}},
        {{0, 0, -I}, {0, 0, 0}, {I, 0, 0}}, {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{0, 0, 0}, {0, 0, -I}, {0, I, 0}}, {{r, 0, 0}, {0, r, 0}, {0, 0, -2 * r}}};
    Sparse tensor = {.rank = 3, .labels = {{COLOUR, a}, {COLOUR, row}, {COLOUR, column}}};
    for (int k = 0; k < 8; k++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sparse_set(&tensor, (Element){{k, i, j}, lambda[k][i][j] / 2});
    return tensor;
}

/* 4 Tr(T^a T^b T^c) = d^abc + i f^abc */
static Sparse part_of_trace(Real (*part)(Complex), const int *index) {
    const int a = PRIVATE, b = a + 1, c = a + 2, i = a + 3, j = a + 4, k = a + 5;
    Sparse trace = sparse_product(sparse_product(generators(a, i, j), generators(b, j, k)),
                                  generators(c, k, i));
    Sparse tensor = {.rank = 3,
                     .labels = {{COLOUR, index[0]}, {COLOUR, index[1]}, {COLOUR, index[2]}}};
    FOR_EACH (x, trace.elements)
        sparse_set(&tensor, (Element){{x->at[0], x->at[1], x->at[2]}, 4 * part(x->value)});
    return tensor;
}

/* A sextet's six states are the pairs i ≥ j, symmetrised and normalised. They are real. */
static Sparse sextet_states(int m, int i, int j) {
    Sparse tensor = {.rank = 3, .labels = {{COLOUR, m}, {COLOUR, i}, {COLOUR, j}}};
    for (int k = 0; k < 9; k++) {
        const int a = k / 3, b = k % 3, state = a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a;
        sparse_set(&tensor, (Element){{state, a, b}, a == b ? 1 : sqrtl(0.5)});
    }
    return tensor;
}

/* 2 K6(m,i,j) T(a,j,k) K6Bar(n,k,i) */
static Sparse sextet_generators(const int *index) {
    const int a = PRIVATE, m = a + 1, n = a + 2, i = a + 3, j = a + 4, k = a + 5;
    Sparse product = sparse_product(sparse_product(generators(a, j, k), sextet_states(m, i, j)),
                                    sextet_states(n, k, i));
    Sparse tensor = {.rank = 3,
                     .labels = {{COLOUR, index[0]}, {COLOUR, index[1]}, {COLOUR, index[2]}}};
    FOR_EACH (x, product.elements)
        sparse_set(&tensor, (Element){{x->at[0], x->at[1], x->at[2]}, 2 * x->value});
    return tensor;
}

static Sparse colour_epsilon(const int *index) {
    Sparse tensor = {.rank = 3,
                     .labels = {{COLOUR, index[0]}, {COLOUR, index[1]}, {COLOUR, index[2]}}};
    for (int k = 0; k < 27; k++) {
        const int a = k / 9, b = k / 3 % 3, c = k % 3;
        sparse_set(&tensor, (Element){{a, b, c}, (b - a) * (c - a) * (c - b) / 2.0L});
    }
    return tensor;
}

Sparse symbol_value(const Symbol *symbol, const FourVector *momenta) {
    const int *n = symbol->index;
    switch (symbol->kind) {
    case SYMBOL_METRIC: return symbol_metric(n[0], n[1]);
    case SYMBOL_MOMENTUM: return symbol_momentum(momenta[n[1] - 1], n[0]);
    case SYMBOL_EPSILON: return epsilon(n);
    case SYMBOL_GAMMA: return symbol_gamma(n[0], n[1], n[2]);
    case SYMBOL_IDENTITY: return diagonal(SPINOR, n[0], n[1], (int[]){1, 1, 1, 1});
    case SYMBOL_LEFT: return diagonal(SPINOR, n[0], n[1], (int[]){1, 1, 0, 0});
    case SYMBOL_RIGHT: return diagonal(SPINOR, n[0], n[1], (int[]){0, 0, 1, 1});
    case SYMBOL_C: return symbol_conjugation(n[0], n[1]);
    /* Of triplets and sextets too: the lines that it joins have no more colours than they should.
     */
    case SYMBOL_DELTA: return sparse_unit((Label){COLOUR, n[0]}, (Label){COLOUR, n[1]}, 8);
    case SYMBOL_T: return generators(n[0], n[1], n[2]);
    case SYMBOL_F: return part_of_trace(cimagl, n);
    case SYMBOL_D: return part_of_trace(creall, n);
    case SYMBOL_T6: return sextet_generators(n);
    case SYMBOL_K6:
    case SYMBOL_K6_BAR: return sextet_states(n[0], n[1], n[2]);
    case SYMBOL_COLOUR_EPSILON:
    case SYMBOL_COLOUR_EPSILON_BAR: return colour_epsilon(n);
    }
    abort();
}
