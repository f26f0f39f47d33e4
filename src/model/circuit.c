#include "model/circuit.h"

#include <math.h>

static bool is_small_integer(double complex z) {
    return cimag(z) == 0 && fabs(creal(z)) <= 1024 && creal(z) == rint(creal(z));
}

/* cpow goes through a logarithm, which would leave rounding errors in exact zeros. */
static double complex power(double complex base, double complex exponent) {
    const bool integer = is_small_integer(exponent);
    if (cimag(base) == 0 && cimag(exponent) == 0 && (integer || creal(base) >= 0))
        return pow(creal(base), creal(exponent));
    if (!integer)
        return cpow(base, exponent);
    double complex result = 1;
    for (int n = (int)fabs(creal(exponent)); n; n /= 2, base *= base)
        if (n % 2)
            result *= base;
    return creal(exponent) < 0 ? 1 / result : result;
}

static double complex compute(GateKind kind, double complex a, double complex b, double complex c) {
    switch (kind) {
    case GATE_CONSTANT:
    case GATE_INPUT:
    case GATE_NAMED: break;
    case GATE_NEGATE: return -a;
    case GATE_CONJUGATE: return conj(a);
    case GATE_REAL: return creal(a);
    case GATE_IMAGINARY: return cimag(a);
    case GATE_ABS: return cabs(a);
    case GATE_ARG: return carg(a);
    case GATE_SQRT: return csqrt(a);
    case GATE_EXP: return cexp(a);
    case GATE_LOG: return clog(a);
    case GATE_SIN: return csin(a);
    case GATE_COS: return ccos(a);
    case GATE_TAN: return ctan(a);
    case GATE_ASIN: return casin(a);
    case GATE_ACOS: return cacos(a);
    case GATE_ATAN: return catan(a);
    case GATE_SINH: return csinh(a);
    case GATE_COSH: return ccosh(a);
    case GATE_TANH: return ctanh(a);
    case GATE_ASINH: return casinh(a);
    case GATE_ACOSH: return cacosh(a);
    case GATE_ATANH: return catanh(a);
    case GATE_ADD: return a + b;
    case GATE_MULTIPLY: return a * b;
    case GATE_DIVIDE: return cimag(b) == 0 ? a / creal(b) : a / b;
    case GATE_POWER: return power(a, b);
    case GATE_LESS: return creal(a) < creal(b);
    case GATE_EQUAL: return a == b;
    case GATE_SELECT: return a != 0 ? b : c;
    }
    return a;
}

/* Turns -0 into +0, so that a real number lies on the upper side of every branch cut. */
static double complex without_negative_zeros(double complex z) {
    return z + (double complex)0;
}

static bool is_constant(const Circuit *circuit, int gate) {
    return gate == NO_GATE || circuit->gates.items[gate].kind == GATE_CONSTANT;
}

static double complex constant_of(const Circuit *circuit, int gate) {
    return gate == NO_GATE ? 0 : circuit->gates.items[gate].constant;
}

static bool equals(const Circuit *circuit, int gate, double value) {
    return is_constant(circuit, gate) && constant_of(circuit, gate) == value;
}

static bool yields_real(const Circuit *circuit, const Gate *gate) {
    bool real[3];
    for (int i = 0; i < 3; i++)
        real[i] = gate->operands[i] == NO_GATE || circuit->is_real.items[gate->operands[i]];
    switch (gate->kind) {
    case GATE_CONSTANT: return cimag(gate->constant) == 0;
    case GATE_REAL:
    case GATE_IMAGINARY:
    case GATE_ABS:
    case GATE_ARG:
    case GATE_LESS:
    case GATE_EQUAL: return true;
    case GATE_SQRT:
    case GATE_LOG:
    case GATE_ASIN:
    case GATE_ACOS:
    case GATE_ACOSH:
    case GATE_ATANH: return false;
    case GATE_POWER:
        return real[0] && is_constant(circuit, gate->operands[1]) &&
               is_small_integer(constant_of(circuit, gate->operands[1]));
    case GATE_SELECT: return real[1] && real[2];
    default: return real[0] && real[1];
    }
}

static int add_gate(Circuit *circuit, Gate gate) {
    bool is_new;
    const int number = index_insert(circuit->arena, &circuit->index, &gate, sizeof gate, &is_new);
    if (is_new) {
        if (number >= MAX_GATES)
            fail(AMPLANE_ERROR_LIMIT,
                 "the model's formulas have more than the limit of %d operations", MAX_GATES);
        APPEND(circuit->arena, circuit->is_real, yields_real(circuit, &gate));
        APPEND(circuit->arena, circuit->gates, gate);
    }
    return number;
}

int circuit_constant(Circuit *circuit, double complex value) {
    return add_gate(
        circuit, (Gate){without_negative_zeros(value), GATE_CONSTANT, {NO_GATE, NO_GATE, NO_GATE}});
}

int circuit_input(Circuit *circuit, int number) {
    return add_gate(circuit, (Gate){number, GATE_INPUT, {NO_GATE, NO_GATE, NO_GATE}});
}

static int add_or_fold(Circuit *circuit, GateKind kind, int a, int b) {
    if (is_constant(circuit, a) && is_constant(circuit, b))
        return circuit_constant(circuit,
                                compute(kind, constant_of(circuit, a), constant_of(circuit, b), 0));
    return add_gate(circuit, (Gate){0, kind, {a, b, NO_GATE}});
}

int circuit_unary(Circuit *circuit, GateKind kind, int a) {
    if (circuit->is_real.items[a] && (kind == GATE_REAL || kind == GATE_CONJUGATE))
        return a;
    if (circuit->is_real.items[a] && kind == GATE_IMAGINARY)
        return circuit_constant(circuit, 0);
    return add_or_fold(circuit, kind, a, NO_GATE);
}

int circuit_binary(Circuit *circuit, GateKind kind, int a, int b) {
    if (kind == GATE_ADD || kind == GATE_MULTIPLY) {
        const double neutral = kind == GATE_MULTIPLY;
        if (equals(circuit, a, neutral) || equals(circuit, b, neutral))
            return equals(circuit, a, neutral) ? b : a;
        if (kind == GATE_MULTIPLY && (equals(circuit, a, 0) || equals(circuit, b, 0)))
            return circuit_constant(circuit, 0);
    }
    if ((kind == GATE_DIVIDE || kind == GATE_POWER) && equals(circuit, b, 1))
        return a;
    if (kind == GATE_DIVIDE && equals(circuit, a, 0) && !is_constant(circuit, b))
        return a;
    return add_or_fold(circuit, kind, a, b);
}

int circuit_select(Circuit *circuit, int condition, int if_true, int if_false) {
    if (is_constant(circuit, condition))
        return equals(circuit, condition, 0) ? if_false : if_true;
    return add_gate(circuit, (Gate){0, GATE_SELECT, {condition, if_true, if_false}});
}

static void evaluate_gate(const Circuit *circuit, size_t number, const double *inputs,
                          double complex *values) {
    const Gate *gate = &circuit->gates.items[number];
    double complex x[3] = {gate->constant};
    if (gate->kind == GATE_INPUT)
        x[0] = inputs[(int)creal(gate->constant)];
    for (int k = 0; k < 3 && gate->operands[k] != NO_GATE; k++)
        x[k] = values[gate->operands[k]];
    values[number] = without_negative_zeros(compute(gate->kind, x[0], x[1], x[2]));
}

void circuit_evaluate(const Circuit *circuit, const double *inputs, double complex *values) {
    for (size_t i = 0; i < circuit->gates.count; i++)
        evaluate_gate(circuit, i, inputs, values);
}

void circuit_update(const Circuit *circuit, IntArray gates, const double *inputs,
                    double complex *values) {
    FOR_EACH (gate, gates)
        evaluate_gate(circuit, (size_t)*gate, inputs, values);
}

void circuit_mark_operands(const Circuit *circuit, bool *marks) {
    for (size_t i = circuit->gates.count; i-- > 0;) {
        const int *operands = circuit->gates.items[i].operands;
        for (int k = 0; marks[i] && k < 3 && operands[k] != NO_GATE; k++)
            marks[operands[k]] = true;
    }
}

Circuit circuit_extract(Arena *arena, const Circuit *circuit, bool *marks, int *numbers) {
    circuit_mark_operands(circuit, marks);
    Circuit copy = {0};
    for (size_t i = 0; i < circuit->gates.count; i++) {
        if (!marks[i])
            continue;
        Gate gate = circuit->gates.items[i];
        for (int k = 0; k < 3 && gate.operands[k] != NO_GATE; k++)
            gate.operands[k] = numbers[gate.operands[k]];
        numbers[i] = (int)copy.gates.count;
        APPEND(arena, copy.gates, gate);
    }
    return copy;
}
