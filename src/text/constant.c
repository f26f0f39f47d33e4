#include "text/constant.h"

#include "text/text.h"

#include <math.h>
#include <string.h>

enum { MAX_STEPS = 10000000 };

#define REFUSE(scope, node, status, ...)                                                           \
    fail_at(place_in((scope).file, (node)->line), AMPLANE_ERROR_##status, __VA_ARGS__)

static void spend(ConstantScope scope, const SyntaxNode *node, size_t steps) {
    if ((*scope.steps += steps) > MAX_STEPS)
        REFUSE(scope, node, LIMIT, "the values pass the limit of %d steps", MAX_STEPS);
}

static Constant number(double value) {
    return (Constant){.number = value};
}

static double as_number(ConstantScope scope, const SyntaxNode *node, Constant value) {
    if (value.is_list || value.string)
        REFUSE(scope, node, INPUT, "a %s stands where a number must",
               value.is_list ? "list" : "string");
    return value.number;
}

static double number_of(ConstantScope scope, const SyntaxNode *node) {
    return as_number(scope, node, constant_evaluate(scope, node));
}

static bool as_truth(Constant value) {
    return value.is_list ? value.list.count > 0 : value.string ? *value.string : value.number != 0;
}

bool constant_is_true(ConstantScope scope, const SyntaxNode *node) {
    return as_truth(constant_evaluate(scope, node));
}

static void push(ConstantScope scope, const SyntaxNode *node, Constant *list, double item) {
    spend(scope, node, 1);
    if (list->list.count == MAX_LIST_LENGTH)
        REFUSE(scope, node, LIMIT, "a list is longer than the limit of %d", MAX_LIST_LENGTH);
    APPEND(scope.arena, list->list, item);
}

static const Constant *look_up(ConstantScope scope, const SyntaxNode *node) {
    static const NamedConstant built_in[] = {
        {.name = "False"}, {"True", {.number = 1}, NULL}, {"pi", {.number = M_PI}, NULL}};
    for (const NamedConstant *named = scope.names; named; named = named->outer) {
        spend(scope, node, 1 + strlen(node->text) / 16);
        if (strcmp(named->name, node->text) == 0)
            return &named->value;
    }
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (strcmp(built_in[i].name, node->text) == 0)
            return &built_in[i].value;
    return NULL;
}

bool constant_is_plain(ConstantScope scope, const SyntaxNode *node) {
    if (node->kind == NODE_NAME || node->kind == NODE_ATTRIBUTE)
        return look_up(scope, node);
    FOR_EACH (operand, node->operands)
        if (!constant_is_plain(scope, *operand))
            return false;
    return node->kind != NODE_CALL && node->kind != NODE_LIST && node->kind != NODE_DICTIONARY &&
           cimag(node->number) == 0;
}

/* Runs a comprehension's clauses from number `next` on, and evaluates its element within the last.
 */
static void run_clauses(ConstantScope scope, const SyntaxNode *node, size_t next,
                        Constant *result) {
    const SyntaxNode *clause = next < node->operands.count ? node->operands.items[next] : NULL;
    if (!clause) {
        push(scope, node, result, number_of(scope, node->operands.items[0]));
    } else if (clause->kind == NODE_FOR) {
        const Constant values = constant_evaluate(scope, clause->operands.items[0]);
        if (!values.is_list)
            REFUSE(scope, node, INPUT, "'in' needs a list or a range");
        NamedConstant variable = {.name = clause->text, .outer = scope.names};
        scope.names = &variable;
        FOR_EACH (value, values.list) {
            variable.value.number = *value;
            run_clauses(scope, node, next + 1, result);
        }
    } else if (constant_is_true(scope, clause)) {
        run_clauses(scope, node, next + 1, result);
    }
}

static Constant make_range(ConstantScope scope, const SyntaxNode *call, const double *x,
                           size_t count, bool is_whole) {
    const double start = count > 1 ? x[0] : 0, stop = x[count > 1], step = count > 2 ? x[2] : 1;
    if (is_whole && (start != floor(start) || stop != floor(stop) || step != floor(step)))
        REFUSE(scope, call, INPUT, "range takes whole numbers, as in [0.1*i for i in range(5)]");
    if (step == 0)
        REFUSE(scope, call, INPUT, "the step of a range is 0");
    Constant list = {.is_list = true};
    while ((double)list.list.count < (stop - start) / step)
        push(scope, call, &list, start + (double)list.list.count * step);
    return list;
}

static Constant make_linspace(ConstantScope scope, const SyntaxNode *call, const double *x,
                              bool are_exponents) {
    const double start = x[0], stop = x[1], count = floor(x[2]);
    Constant list = {.is_list = true};
    for (int index = 0; index < count; index++) {
        const double item = index == 0           ? start
                            : index == count - 1 ? stop
                                                 : start + index * ((stop - start) / (count - 1));
        push(scope, call, &list, are_exponents ? pow(10, item) : item);
    }
    return list;
}

static Constant evaluate_call(ConstantScope scope, const SyntaxNode *call) {
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = {{"abs", fabs}, {"int", trunc}, {"round", nearbyint}, {"sqrt", sqrt},
                     {"exp", exp},  {"log", log},   {"log10", log10},     {"sin", sin},
                     {"cos", cos},  {"tan", tan}};
    const char *name = python_callee(call);
    const size_t given = call->operands.count - 1;
    double x[3];
    size_t count = 0;
    for (; given <= COUNT_OF(x) && count < given; count++) {
        const SyntaxNode *argument = call->operands.items[count + 1];
        if (argument->keyword)
            REFUSE(scope, call, INPUT, "give the arguments of %s without their names", name);
        const Constant value = constant_evaluate(scope, argument);
        if (given == 1 && !value.string && is_word(name, value.is_list ? "list" : "float"))
            return value;
        x[count] = as_number(scope, argument, value);
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (count == 1 && is_word(name, functions[i].name))
            return number(functions[i].function(x[0]));
    if (count && (is_word(name, "range") || is_word(name, "xrange") || is_word(name, "arange")))
        return make_range(scope, call, x, count, !is_word(name, "arange"));
    if (count == 3 && (is_word(name, "linspace") || is_word(name, "logspace")))
        return make_linspace(scope, call, x, is_word(name, "logspace"));
    if (count == 2 && is_word(name, "pow"))
        return number(pow(x[0], x[1]));
    if (count == 2 && is_word(name, "round"))
        return number(nearbyint(x[0] * pow(10, x[1])) / pow(10, x[1]));
    REFUSE(scope, call, INPUT, "'%.40s' is an unknown function, or has the wrong arguments", name);
}

/* Lists and strings are joined. */
static Constant evaluate_sum(ConstantScope scope, const SyntaxNode *node) {
    Constant sum = {0};
    Text text = {0};
    FOR_EACH (operand, node->operands) {
        const Constant term = constant_evaluate(scope, *operand);
        const bool is_first = operand == node->operands.items, adds = !(*operand)->inverse;
        if (adds && term.is_list && (is_first || sum.is_list)) {
            sum.is_list = true;
            FOR_EACH (item, term.list)
                push(scope, node, &sum, *item);
        } else if (adds && term.string && (is_first || sum.string)) {
            spend(scope, node, strlen(term.string));
            text_format(scope.arena, &text, "%s", term.string);
            sum.string = text.items;
        } else {
            sum = number(as_number(scope, node, sum) +
                         (adds ? 1 : -1) * as_number(scope, node, term));
        }
    }
    return sum;
}

static bool compare(ConstantScope scope, const SyntaxNode *node) {
    const Constant left = constant_evaluate(scope, node->operands.items[0]);
    const Constant right = constant_evaluate(scope, node->operands.items[1]);
    const bool are_strings = left.string && right.string;
    const int order = are_strings ? strcmp(left.string, right.string) : 0;
    const double a = are_strings ? order : as_number(scope, node, left);
    const double b = are_strings ? 0 : as_number(scope, node, right);
    const char *sign = node->text;
    if (*sign == '!')
        return a != b;
    return (*sign == '<' && a < b) || (*sign == '>' && a > b) || (sign[1] == '=' && a == b);
}

Constant constant_evaluate(ConstantScope scope, const SyntaxNode *node) {
    spend(scope, node, 1);
    SyntaxNode *const *operands = node->operands.items;
    Constant result = {.number = 1, .is_list = node->kind == NODE_LIST};
    switch (node->kind) {
    case NODE_NUMBER:
        if (cimag(node->number) != 0)
            break;
        return number(creal(node->number));
    case NODE_STRING: return (Constant){.string = node->text};
    case NODE_NAME:
    case NODE_ATTRIBUTE: {
        const Constant *value = look_up(scope, node);
        if (!value)
            REFUSE(scope, node, INPUT, "'%.40s' is neither a number nor a known constant",
                   node->text);
        return *value;
    }
    case NODE_CALL: return evaluate_call(scope, node);
    case NODE_LIST:
        FOR_EACH (item, node->operands)
            push(scope, node, &result, number_of(scope, *item));
        return result;
    case NODE_COMPREHENSION:
        result.is_list = true;
        run_clauses(scope, node, 1, &result);
        return result;
    case NODE_SUM: return evaluate_sum(scope, node);
    case NODE_PRODUCT:
        FOR_EACH (factor, node->operands) {
            const double x = number_of(scope, *factor);
            result.number = (*factor)->inverse ? result.number / x : result.number * x;
        }
        return result;
    case NODE_POWER:
    case NODE_QUOTIENT:
    case NODE_REMAINDER: {
        const double a = number_of(scope, operands[0]), b = number_of(scope, operands[1]);
        return number(node->kind == NODE_POWER      ? pow(a, b)
                      : node->kind == NODE_QUOTIENT ? floor(a / b)
                                                    : a - b * floor(a / b));
    }
    case NODE_COMPARISON: return number(compare(scope, node));
    case NODE_NOT: return number(!constant_is_true(scope, operands[0]));
    case NODE_AND:
    case NODE_OR:
        FOR_EACH (operand, node->operands)
            if (as_truth(result = constant_evaluate(scope, *operand)) == (node->kind == NODE_OR))
                break;
        return result;
    case NODE_IF:
        return constant_evaluate(scope, operands[constant_is_true(scope, operands[1]) ? 0 : 2]);
    default: break;
    }
    REFUSE(scope, node, INPUT, "expected a real number");
}
