#include "reweight/scan.h"

#include "text/decimal.h"
#include "text/lines.h"
#include "text/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 40, MAX_STEPS = 10000000 };

typedef struct {
    double number;
    Numbers list;
    bool is_list;
} Value;

typedef struct Variable {
    const char *name;
    size_t length;
    double value;
    const struct Variable *outer;
} Variable;

typedef struct {
    Arena *arena;
    const char *at;
    const Variable *variables;
    int depth;
    size_t *steps;
    const char *file;
    size_t line_number;
} Parser;

static _Noreturn void refuse(const Parser *parser, const char *problem) {
    fail_at(place_in(parser->file, parser->line_number), AMPLANE_ERROR_INPUT, "%s %s%.30s%s",
            problem, *parser->at ? "at '" : "at the end of the value", parser->at,
            *parser->at ? "'" : "");
}

static void spend(Parser *parser, size_t steps) {
    if ((*parser->steps += steps) > MAX_STEPS || parser->depth > MAX_DEPTH)
        fail_at(place_in(parser->file, parser->line_number), AMPLANE_ERROR_LIMIT,
                "the values pass the limit of %d steps or %d levels", MAX_STEPS, MAX_DEPTH);
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length && (isdigit((unsigned char)text[length]) || text[length] == '.')))
        length++;
    return length;
}

static bool is_name(const char *text, const char *name) {
    return starts_with(text, name) && name_length(text) == strlen(name);
}

/* Moves past `token`, a symbol or a keyword, if it is next. */
static bool accept(Parser *parser, const char *token) {
    const char *at = skip_blanks(parser->at);
    spend(parser, (size_t)(at - parser->at));
    parser->at = at;
    if (!(isalpha((unsigned char)*token) ? is_name(at, token) : starts_with(at, token)))
        return false;
    parser->at += strlen(token);
    return true;
}

static void expect(Parser *parser, const char *token) {
    if (!accept(parser, token))
        refuse(parser, arena_format(parser->arena, "expected '%s'", token));
}

static Value number(double value) {
    return (Value){.number = value};
}

static double number_of(const Parser *parser, Value value) {
    if (value.is_list)
        refuse(parser, "a list stands where a number must");
    return value.number;
}

static void push(Parser *parser, Value *list, double item) {
    spend(parser, 1);
    if (list->list.count == MAX_POINTS)
        fail_at(place_in(parser->file, parser->line_number), AMPLANE_ERROR_LIMIT,
                "a list is longer than the limit of %d", MAX_POINTS);
    APPEND(parser->arena, list->list, item);
}

static Value parse_sum(Parser *parser);

/* Items between commas; a lone item without one is itself. */
static Value parse_items(Parser *parser) {
    Value item = parse_sum(parser), list = {.is_list = true};
    if (!accept(parser, ","))
        return item;
    push(parser, &list, number_of(parser, item));
    while (!strchr(")]", *skip_blanks(parser->at))) {
        push(parser, &list, number_of(parser, parse_sum(parser)));
        if (!accept(parser, ","))
            break;
    }
    return list;
}

static Value as_list(Parser *parser, Value value) {
    if (!value.is_list)
        push(parser, &value, value.number);
    value.is_list = true;
    return value;
}

static bool parse_condition(Parser *parser) {
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">"};
    double a = number_of(parser, parse_sum(parser));
    for (size_t sign = 0; sign < COUNT_OF(signs); sign++) {
        if (accept(parser, signs[sign])) {
            double b = number_of(parser, parse_sum(parser));
            return (bool[]){a == b, a != b, a <= b, a >= b, (a < b), (a > b)}[sign];
        }
    }
    return a != 0;
}

/* The next `for` outside inner brackets, or else the bracket that closes the present ones. */
static const char *skip_to(Parser *parser, bool stop_at_for) {
    const char *at = parser->at;
    for (int depth = 0; *at && (depth > 0 || !strchr(")]", *at));) {
        if (stop_at_for && depth == 0 && is_name(at, "for"))
            break;
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        size_t length = name_length(at);
        at += length ? length : 1;
    }
    spend(parser, (size_t)(at - parser->at));
    return at;
}

/* Runs the `for` and `if` clauses that come next, and evaluates `element` within the last. */
static void run_clauses(Parser *parser, const char *element, Value *result) {
    parser->depth++;
    if (accept(parser, "if")) {
        if (parse_condition(parser))
            run_clauses(parser, element, result);
    } else if (accept(parser, "for")) {
        Variable variable = {.name = skip_blanks(parser->at), .outer = parser->variables};
        variable.length = name_length(variable.name);
        parser->at = variable.name + variable.length;
        expect(parser, "in");
        Value values = parse_sum(parser);
        if (!values.is_list)
            refuse(parser, "'in' needs a list or a range");
        const char *rest = parser->at;
        parser->variables = &variable;
        FOR_EACH (value, values.list) {
            variable.value = *value;
            parser->at = rest;
            run_clauses(parser, element, result);
        }
        parser->variables = variable.outer;
    } else {
        if (!strchr(")]", *parser->at))
            refuse(parser, "expected 'for', 'if' or a closing bracket");
        parser->at = element;
        push(parser, result, number_of(parser, parse_sum(parser)));
        expect(parser, "for");
    }
    parser->depth--;
}

/* What stands between brackets, and the closing one. */
static Value parse_enclosed(Parser *parser, const char *closing) {
    Value result = {.is_list = true};
    if (accept(parser, closing))
        return result;
    const char *element = parser->at, *clauses = skip_to(parser, true);
    if (is_name(clauses, "for")) {
        const char *end = skip_to(parser, false);
        parser->at = clauses;
        run_clauses(parser, element, &result);
        parser->at = end;
    } else {
        result = parse_items(parser);
        if (*closing == ']')
            result = as_list(parser, result);
    }
    expect(parser, closing);
    return result;
}

static Value make_range(Parser *parser, Numbers arguments, bool is_whole) {
    if (arguments.count < 1 || arguments.count > 3)
        refuse(parser, "a range takes one to three numbers");
    const double *given = arguments.items;
    double start = arguments.count > 1 ? given[0] : 0, stop = given[arguments.count > 1];
    double step = arguments.count > 2 ? given[2] : 1;
    if (is_whole && (start != floor(start) || stop != floor(stop) || step != floor(step)))
        refuse(parser, "range takes whole numbers, as in [0.1*i for i in range(5)],");
    if (step == 0)
        refuse(parser, "the step of a range is 0");
    Value list = {.is_list = true};
    while ((double)list.list.count < (stop - start) / step)
        push(parser, &list, start + (double)list.list.count * step);
    return list;
}

static Value make_linspace(Parser *parser, Numbers arguments, bool are_exponents) {
    if (arguments.count != 3)
        refuse(parser, "expected a start, an end and a count");
    double start = arguments.items[0], stop = arguments.items[1], count = floor(arguments.items[2]);
    Value list = {.is_list = true};
    for (int index = 0; index < count; index++) {
        double item = index == 0           ? start
                      : index == count - 1 ? stop
                                           : start + index * ((stop - start) / (count - 1));
        push(parser, &list, are_exponents ? pow(10, item) : item);
    }
    return list;
}

static Value call(Parser *parser, const char *name) {
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = {{"abs", fabs}, {"int", trunc}, {"round", nearbyint}, {"sqrt", sqrt},
                     {"exp", exp},  {"log", log},   {"log10", log10},     {"sin", sin},
                     {"cos", cos},  {"tan", tan}};
    Value argument = parse_enclosed(parser, ")");
    if (is_name(name, argument.is_list ? "list" : "float"))
        return argument;
    for (size_t index = 0; index < COUNT_OF(functions); index++)
        if (is_name(name, functions[index].name) && !argument.is_list)
            return number(functions[index].function(argument.number));

    Numbers all = as_list(parser, argument).list;
    if (is_name(name, "range") || is_name(name, "xrange") || is_name(name, "arange"))
        return make_range(parser, all, !is_name(name, "arange"));
    if (is_name(name, "linspace") || is_name(name, "logspace"))
        return make_linspace(parser, all, is_name(name, "logspace"));
    if (is_name(name, "pow") && all.count == 2)
        return number(pow(all.items[0], all.items[1]));
    if (is_name(name, "round") && all.count == 2)
        return number(nearbyint(all.items[0] * pow(10, all.items[1])) / pow(10, all.items[1]));
    parser->at = name;
    refuse(parser, "an unknown function, or the wrong arguments for it,");
}

static Value parse_name(Parser *parser) {
    const char *name = parser->at;
    size_t length = name_length(name);
    spend(parser, length);
    parser->at += length;
    for (const Variable *variable = parser->variables; variable; variable = variable->outer)
        if (variable->length == length && memcmp(variable->name, name, length) == 0)
            return number(variable->value);

    const char *bare = name;
    if (starts_with(name, "math.") || starts_with(name, "np.") || starts_with(name, "numpy."))
        bare = strchr(name, '.') + 1;
    if (is_name(bare, "pi"))
        return number(M_PI);
    if (accept(parser, "("))
        return call(parser, bare);
    parser->at = name;
    refuse(parser, "expected a number");
}

static Value parse_atom(Parser *parser) {
    if (accept(parser, "("))
        return parse_enclosed(parser, ")");
    if (accept(parser, "["))
        return parse_enclosed(parser, "]");
    if (name_length(parser->at))
        return parse_name(parser);

    /* Cut out first, because here 1.5-100 is a difference and not Fortran's exponent. */
    size_t length = strspn(parser->at, "0123456789.");
    const char *sign = parser->at + length;
    double value;
    const char *end = decimal_read(parser->at, &value);
    if (end && (*sign == '+' || *sign == '-'))
        end = decimal_read_all(trimmed(parser->arena, parser->at, sign), &value) ? sign : NULL;
    if (!end)
        refuse(parser, "expected a number");
    spend(parser, (size_t)(end - parser->at));
    parser->at = end;
    return number(value);
}

static Value parse_factor(Parser *parser) {
    parser->depth++;
    spend(parser, 1);
    Value value;
    if (accept(parser, "-") || accept(parser, "\xE2\x88\x92" /* a typeset minus */)) {
        value = number(0 - number_of(parser, parse_factor(parser)));
    } else if (accept(parser, "+")) {
        value = parse_factor(parser);
    } else {
        value = parse_atom(parser);
        if (accept(parser, "**")) {
            double base = number_of(parser, value);
            value = number(pow(base, number_of(parser, parse_factor(parser))));
        }
    }
    parser->depth--;
    return value;
}

static Value parse_product(Parser *parser) {
    static const char *const signs[] = {"*", "//", "/", "%"};
    Value value = parse_factor(parser);
    for (;;) {
        size_t sign = 0;
        while (sign < COUNT_OF(signs) && !accept(parser, signs[sign]))
            sign++;
        if (sign == COUNT_OF(signs))
            return value;
        double a = number_of(parser, value), b = number_of(parser, parse_factor(parser));
        value = number((double[]){a * b, floor(a / b), a / b, a - b * floor(a / b)}[sign]);
    }
}

static Value parse_sum(Parser *parser) {
    Value value = parse_product(parser);
    for (bool adds; (adds = accept(parser, "+")) || accept(parser, "-");) {
        Value other = parse_product(parser);
        if (adds && value.is_list && other.is_list) {
            FOR_EACH (item, other.list)
                push(parser, &value, *item);
        } else {
            value = number(number_of(parser, value) + (adds ? 1 : -1) * number_of(parser, other));
        }
    }
    return value;
}

Numbers scan_evaluate(Arena *arena, const char *text, const char *file, size_t line_number,
                      size_t *steps, bool *is_list) {
    Parser parser = {.arena = arena, .at = text, .file = file, .line_number = line_number};
    parser.steps = steps;
    Value value = parse_items(&parser);
    if (*parser.at)
        refuse(&parser, "unexpected text");
    *is_list = value.is_list;
    Numbers numbers = as_list(&parser, value).list;
    FOR_EACH (item, numbers)
        if (!isfinite(*item))
            fail_at(place_in(file, line_number), AMPLANE_ERROR_INPUT, "a value is not finite");
    return numbers;
}
