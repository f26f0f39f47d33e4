#include "model/formula.h"

#include "text/decimal.h"

#include <math.h>
#include <string.h>

/* Depth counts the levels of all formulas that wait for another, be it a function's or that of a
 * parameter defined later. Steps count nodes, since inlined calls can multiply them. */
enum { MAX_DEPTH = 400, MAX_STEPS = 20000000, MAX_ARGUMENTS = 16, IN_PROGRESS = -2 };

typedef struct {
    Place place;
    const char *formula;
    uintptr_t condition_count;
    const DraftFunction *function; /* whose body this is, or null */
    const int *arguments;
    OperandCompiler *compile_operand; /* or null */
    void *context;
} Scope;

/* What a model may call without defining it: cmath, and UFO's usual function library. */
static const struct {
    const char *name;
    GateKind kind;
} primitives[] = {
    {"sqrt", GATE_SQRT},   {"exp", GATE_EXP},
    {"log", GATE_LOG},     {"abs", GATE_ABS},
    {"fabs", GATE_ABS},    {"phase", GATE_ARG},
    {"sin", GATE_SIN},     {"cos", GATE_COS},
    {"tan", GATE_TAN},     {"asin", GATE_ASIN},
    {"acos", GATE_ACOS},   {"atan", GATE_ATAN},
    {"sinh", GATE_SINH},   {"cosh", GATE_COSH},
    {"tanh", GATE_TANH},   {"asinh", GATE_ASINH},
    {"acosh", GATE_ACOSH}, {"atanh", GATE_ATANH},
    {"re", GATE_REAL},     {"im", GATE_IMAGINARY},
    {"float", GATE_REAL},  {"complexconjugate", GATE_CONJUGATE},
};

/* Arguments are called x, y, z. */
static const struct {
    const char *name;
    size_t argument_count;
    const char *formula;
} library[] = {
    {"complex", 1, "x"},
    {"complex", 2, "x + y*1j"},
    {"pow", 2, "x**y"},
    {"min", 2, "y if y < x else x"},
    {"max", 2, "y if y > x else x"},
    {"log10", 1, "cmath.log(x)/cmath.log(10)"},
    {"atan2", 2, "cmath.phase(y + x*1j)"},
    {"sec", 1, "1/cmath.cos(x)"},
    {"csc", 1, "1/cmath.sin(x)"},
    {"cot", 1, "1/cmath.tan(x)"},
    {"asec", 1, "cmath.acos(1/x)"},
    {"acsc", 1, "cmath.asin(1/x)"},
    {"arg", 1, "cmath.phase(x)*1j"},
    {"reglog", 1, "cmath.log(x) if x else 0"},
    {"cond", 3, "z if x else y"},
    {"theta_function", 3, "y if x else z"},
};

static int compile(Compiler *compiler, Scope *scope, const SyntaxNode *node);

Compiler *compiler_create(Arena *arena, const Draft *draft) {
    Compiler *compiler = NEW(arena, Compiler, 1);
    compiler->draft = draft;
    compiler->circuit.arena = arena;
    compiler->parameters = NEW(arena, int, draft->parameters.count);
    compiler->uses_complex_mass = NEW(arena, bool, draft->parameters.count);
    compiler->functions = NEW(arena, Function, draft->functions.count);
    bool is_new;
    FOR_EACH (parameter, draft->parameters) {
        const int number = index_insert(arena, &compiler->parameter_names, parameter->name,
                                        strlen(parameter->name), &is_new);
        if (!is_new)
            fail_at(parameter->place, AMPLANE_ERROR_INPUT, "the parameter %s is defined twice",
                    parameter->name);
        compiler->parameters[number] = NO_GATE;
    }
    FOR_EACH (function, draft->functions) { /* as in Python, the last definition holds */
        const int number = index_insert(arena, &compiler->function_names, function->name,
                                        strlen(function->name), NULL);
        compiler->functions[number].draft = function;
    }
    return compiler;
}

int compiler_find_parameter(const Compiler *compiler, const char *name) {
    return index_find(&compiler->parameter_names, name, strlen(name));
}

/* One that is declared real becomes complex if it depends on a complex mass. */
static int compile_derived(Compiler *compiler, const DraftParameter *parameter) {
    const bool had_real_masses = compiler->has_real_masses;
    const long uses = compiler->complex_mass_uses;
    compiler->has_real_masses |= parameter->has_real_masses;
    int value = compile_formula(compiler, parameter->formula, parameter->place);
    compiler->has_real_masses = had_real_masses;
    if (compiler->complex_mass_uses > uses)
        compiler->uses_complex_mass[parameter - compiler->draft->parameters.items] = true;
    else if (!parameter->is_complex && !compiler->is_python)
        value = circuit_unary(&compiler->circuit, GATE_REAL, value);
    return circuit_unary(&compiler->circuit, GATE_NAMED, value);
}

static int compile_parameter(Compiler *compiler, int number) {
    const DraftParameter *parameter = &compiler->draft->parameters.items[number];
    const bool is_twin = compiler->has_real_masses && !parameter->has_real_masses;
    int *gate = is_twin ? &compiler->real_twins[number] : &compiler->parameters[number];
    if (*gate == IN_PROGRESS)
        fail_at(parameter->place, AMPLANE_ERROR_INPUT, "the parameter %s depends on itself",
                parameter->name);
    if (*gate == NO_GATE && parameter->entry) {
        *gate = circuit_input(&compiler->circuit, number);
    } else if (*gate == NO_GATE) {
        *gate = IN_PROGRESS;
        *gate = compile_derived(compiler, parameter);
    }
    return *gate;
}

static int use_parameter(Compiler *compiler, int number) {
    if (compiler->has_real_masses)
        return compile_parameter(compiler, number);
    const char *twin = compiler->draft->parameters.items[number].complex_twin;
    const int gate =
        compile_parameter(compiler, twin ? compiler_find_parameter(compiler, twin) : number);
    compiler->complex_mass_uses += twin || compiler->uses_complex_mass[number];
    return gate;
}

void compile_parameters(Compiler *compiler) {
    const size_t count = compiler->draft->parameters.count;
    compiler->real_twins = COPY(compiler->circuit.arena, compiler->parameters, count);
    for (size_t i = 0; i < count; i++)
        compile_parameter(compiler, (int)i);
}

int compile_formula(Compiler *compiler, const char *formula, Place place) {
    Scope scope = {.place = place, .formula = formula};
    return compile(compiler, &scope,
                   python_parse_expression(compiler->circuit.arena, formula, place));
}

static int compile_number(Compiler *compiler, double complex number) {
    if (!compiler->is_python)
        number = to_seven_digits(creal(number)) + to_seven_digits(cimag(number)) * I;
    return circuit_constant(&compiler->circuit, number);
}

static int compile_name(Compiler *compiler, const Scope *scope, const char *name) {
    for (size_t i = 0; scope->function && i < scope->function->arguments.count; i++)
        if (strcmp(name, scope->function->arguments.items[i]) == 0)
            return scope->arguments[i];
    const int parameter = compiler_find_parameter(compiler, name);
    if (parameter != NO_PARAMETER)
        return use_parameter(compiler, parameter);
    if (strcmp(name, "pi") == 0)
        return circuit_constant(&compiler->circuit, M_PI);
    if (strcmp(name, "ZERO") == 0 || strcmp(name, "False") == 0 || strcmp(name, "True") == 0)
        return circuit_constant(&compiler->circuit, *name == 'T');
    fail_at(scope->place, AMPLANE_ERROR_INPUT, "unknown parameter '%s'", name);
}

static bool is_math_member(const SyntaxNode *node) {
    if (node->kind != NODE_ATTRIBUTE || node->operands.items[0]->kind != NODE_NAME)
        return false;
    const char *module = node->operands.items[0]->text;
    return strcmp(module, "cmath") == 0 || strcmp(module, "math") == 0;
}

static int compile_attribute(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    const char *name = node->text;
    if (is_math_member(node) && (strcmp(name, "pi") == 0 || strcmp(name, "e") == 0))
        return circuit_constant(&compiler->circuit, *name == 'p' ? M_PI : M_E);
    if (strcmp(name, "real") != 0 && strcmp(name, "imag") != 0)
        fail_at(scope->place, AMPLANE_ERROR_INPUT, "unknown attribute '%s'", name);
    return circuit_unary(&compiler->circuit, *name == 'r' ? GATE_REAL : GATE_IMAGINARY,
                         compile(compiler, scope, node->operands.items[0]));
}

static int call_defined(Compiler *compiler, const Scope *scope, int number, const int *arguments,
                        size_t count) {
    const DraftFunction *function = compiler->functions[number].draft;
    if (count != function->arguments.count)
        fail_at(scope->place, AMPLANE_ERROR_INPUT, "%s takes %zu arguments, not %zu",
                function->name, function->arguments.count, count);
    const SyntaxNode **body = &compiler->functions[number].body;
    if (!*body)
        *body =
            python_parse_expression(compiler->circuit.arena, function->formula, function->place);
    Scope inner = {.place = function->place, .function = function, .arguments = arguments};
    return compile(compiler, &inner, *body);
}

static int call_built_in(Compiler *compiler, const Scope *scope, const char *name,
                         const int *arguments, size_t count) {
    for (size_t i = 0; i < COUNT_OF(primitives) && count == 1; i++)
        if (strcmp(name, primitives[i].name) == 0)
            return circuit_unary(&compiler->circuit, primitives[i].kind, arguments[0]);
    for (size_t i = 0; i < COUNT_OF(library); i++) {
        if (count != library[i].argument_count || strcmp(name, library[i].name) != 0)
            continue;
        const char *names[] = {"x", "y", "z"};
        const DraftFunction function = {.arguments = {names, count, count}};
        Scope inner = {.place = scope->place, .function = &function, .arguments = arguments};
        return compile(
            compiler, &inner,
            python_parse_expression(compiler->circuit.arena, library[i].formula, scope->place));
    }
    fail_at(scope->place, AMPLANE_ERROR_INPUT, "unknown function '%s' of %zu argument%s", name,
            count, count == 1 ? "" : "s");
}

static int compile_call(Compiler *compiler, Scope *scope, const SyntaxNode *call) {
    const SyntaxNode *function = call->operands.items[0];
    const char *name = python_callee(call);
    const size_t count = call->operands.count - 1;
    if (function->kind == NODE_ATTRIBUTE && strcmp(name, "conjugate") == 0 && count == 0)
        return circuit_unary(&compiler->circuit, GATE_CONJUGATE,
                             compile(compiler, scope, function->operands.items[0]));
    if (function->kind != NODE_NAME && !is_math_member(function))
        fail_at(scope->place, AMPLANE_ERROR_INPUT, "unknown function '%s'", name);
    if (count > MAX_ARGUMENTS)
        fail_at(scope->place, AMPLANE_ERROR_LIMIT, "a call has more than the limit of %d arguments",
                MAX_ARGUMENTS);

    int arguments[MAX_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        if (call->operands.items[i + 1]->keyword)
            fail_at(scope->place, AMPLANE_ERROR_UNSUPPORTED,
                    "keyword arguments are not supported in formulas");
        arguments[i] = compile(compiler, scope, call->operands.items[i + 1]);
    }
    const int defined = index_find(&compiler->function_names, name, strlen(name));
    return function->kind == NODE_NAME && defined >= 0
               ? call_defined(compiler, scope, defined, arguments, count)
               : call_built_in(compiler, scope, name, arguments, count);
}

static int combine(Circuit *circuit, SyntaxNodeKind kind, int a, int b, bool inverse) {
    switch (kind) {
    case NODE_SUM:
        return circuit_binary(circuit, GATE_ADD, a,
                              inverse ? circuit_unary(circuit, GATE_NEGATE, b) : b);
    case NODE_PRODUCT: return circuit_binary(circuit, inverse ? GATE_DIVIDE : GATE_MULTIPLY, a, b);
    case NODE_AND: return circuit_select(circuit, a, b, a);
    case NODE_OR: return circuit_select(circuit, a, a, b);
    default: return circuit_binary(circuit, GATE_POWER, a, b);
    }
}

static int compile_run(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    int result = node->kind == NODE_SUM ? circuit_constant(&compiler->circuit, 0) : NO_GATE;
    FOR_EACH (operand, node->operands) {
        const int gate = compile(compiler, scope, *operand);
        result = result == NO_GATE
                     ? gate
                     : combine(&compiler->circuit, node->kind, result, gate, (*operand)->inverse);
    }
    return result;
}

static int negate_truth(Circuit *circuit, int gate) {
    return circuit_binary(circuit, GATE_EQUAL, gate, circuit_constant(circuit, 0));
}

static int compile_comparison(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    Circuit *circuit = &compiler->circuit;
    const int a = compile(compiler, scope, node->operands.items[0]);
    const int b = compile(compiler, scope, node->operands.items[1]);
    const char *sign = node->text;
    if (*sign == '=' || *sign == '!') {
        const int equal = circuit_binary(circuit, GATE_EQUAL, a, b);
        return *sign == '=' ? equal : negate_truth(circuit, equal);
    }
    const bool or_equal = sign[1] == '=', swapped = (*sign == '>') != or_equal;
    const int less = circuit_binary(circuit, GATE_LESS, swapped ? b : a, swapped ? a : b);
    return or_equal ? negate_truth(circuit, less) : less;
}

static int decide_as_precedent(Compiler *compiler, Scope *scope, int condition) {
    const uintptr_t key[] = {(uintptr_t)scope->formula, scope->condition_count++};
    const Compiler *precedent = compiler->precedent;
    if (precedent) {
        const int number = index_find(&precedent->conditions, key, sizeof key);
        const int gate = precedent->condition_gates.items[number];
        return circuit_constant(&compiler->circuit, compiler->precedent_values[gate] != 0);
    }
    bool is_new;
    index_insert(compiler->circuit.arena, &compiler->conditions, key, sizeof key, &is_new);
    if (is_new)
        APPEND(compiler->circuit.arena, compiler->condition_gates, condition);
    return condition;
}

static int compile_if(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    const int if_true = compile(compiler, scope, node->operands.items[0]);
    int condition = compile(compiler, scope, node->operands.items[1]);
    const int if_false = compile(compiler, scope, node->operands.items[2]);
    if (!scope->function && !scope->compile_operand)
        condition = decide_as_precedent(compiler, scope, condition);
    return circuit_select(&compiler->circuit, condition, if_true, if_false);
}

static int compile_node(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    switch (node->kind) {
    case NODE_NUMBER: return compile_number(compiler, node->number);
    case NODE_NAME: return compile_name(compiler, scope, node->text);
    case NODE_ATTRIBUTE: return compile_attribute(compiler, scope, node);
    case NODE_CALL: return compile_call(compiler, scope, node);
    case NODE_SUM:
    case NODE_PRODUCT:
    case NODE_POWER:
    case NODE_AND:
    case NODE_OR: return compile_run(compiler, scope, node);
    case NODE_COMPARISON: return compile_comparison(compiler, scope, node);
    case NODE_NOT:
        return negate_truth(&compiler->circuit, compile(compiler, scope, node->operands.items[0]));
    case NODE_IF: return compile_if(compiler, scope, node);
    default:
        fail_at(scope->place, AMPLANE_ERROR_INPUT,
                "a formula has a string or list for a number, or one of // and %%");
    }
}

static int compile(Compiler *compiler, Scope *scope, const SyntaxNode *node) {
    if (scope->compile_operand)
        return scope->compile_operand(scope->context, node);
    if (++compiler->depth > MAX_DEPTH)
        fail_at(scope->place, AMPLANE_ERROR_LIMIT,
                "formulas refer to each other deeper than the limit of %d levels (is a function "
                "recursive?)",
                MAX_DEPTH);
    if (++compiler->steps > MAX_STEPS)
        fail_at(scope->place, AMPLANE_ERROR_LIMIT,
                "the formulas expand to more than the limit of %d terms", MAX_STEPS);
    const int gate = compile_node(compiler, scope, node);
    compiler->depth--;
    return gate;
}

bool compiler_has_function(const Compiler *compiler, const char *name) {
    bool is_known = index_find(&compiler->function_names, name, strlen(name)) >= 0 ||
                    strcmp(name, "conjugate") == 0;
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        is_known |= strcmp(name, primitives[i].name) == 0;
    for (size_t i = 0; i < COUNT_OF(library); i++)
        is_known |= strcmp(name, library[i].name) == 0;
    return is_known;
}

int compile_operation(Compiler *compiler, const SyntaxNode *node, Place place,
                      OperandCompiler *compile_operand, void *context) {
    Scope scope = {.place = place, .compile_operand = compile_operand, .context = context};
    compiler->depth = 0;
    return compile_node(compiler, &scope, node);
}
