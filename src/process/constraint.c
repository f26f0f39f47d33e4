#include "process/constraint.h"

#include "text/text.h"

#include <stdlib.h>
#include <string.h>

enum { NO_ORDER = -2, MAX_ORDER_VALUE = 100000 };

static int find_order(const Model *model, const char *name) {
    for (int exact = 1; exact >= 0; exact--)
        for (size_t i = 0; i < model->orders.count; i++)
            if ((exact ? strcmp : strcasecmp)(name, model->orders.items[i].name) == 0)
                return (int)i;
    return strcasecmp(name, "WEIGHTED") == 0 ? WEIGHTED_ORDER : NO_ORDER;
}

/* With MadGraph's aliases. aS=n and aEW=n count powers of alpha in |M|², so they set `is_alpha`. */
static int resolve_order(const Model *model, const char *name, bool *is_alpha) {
    static const char *const aliases[][2] = {
        {"EW", "QED"}, {"QED", "EW"}, {"aS", "QCD"}, {"aEW", "QED"}, {"aEW", "EW"}};
    int order = find_order(model, name);
    *is_alpha = false;
    for (size_t i = 0; order == NO_ORDER && i < COUNT_OF(aliases); i++) {
        if (strcasecmp(name, aliases[i][0]) == 0) {
            order = find_order(model, aliases[i][1]);
            *is_alpha = aliases[i][0][0] == 'a';
        }
    }
    return order;
}

bool constraint_is_next(const Vocabulary *vocabulary, WordScanner scanner) {
    const char *word = scanner_word(&scanner);
    if (!word || !*scanner.next)
        return false;
    bool is_alpha;
    int value;
    if (strchr("^=<", *scanner.next) || scanner_accept(&scanner, ">=") ||
        scanner_accept(&scanner, "!="))
        return true;
    return scanner_accept(&scanner, ">") && parse_integer(scanner_word(&scanner), &value) &&
           resolve_order(vocabulary->model, word, &is_alpha) != NO_ORDER &&
           !vocabulary_find(vocabulary, scanner.arena, word).count;
}

static _Noreturn void fail_unknown_order(const Model *model, const WordScanner *scanner,
                                         const char *name) {
    const char *known = "WEIGHTED";
    FOR_EACH (order, model->orders)
        if (strlen(known) < 200)
            known = arena_format(scanner->arena, "%s, %s", known, order->name);
    fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                 "the model %s has no coupling order '%.40s'; it has %s%s", model->name, name,
                 known, strlen(known) < 200 ? "" : ", ...");
}

static OrderComparison parse_comparison(WordScanner *scanner) {
    if (strncmp(scanner->next, ">=", 2) != 0) {
        if (scanner_accept(scanner, "=="))
            return EXACTLY;
        if (scanner_accept(scanner, "<=") || scanner_accept(scanner, "="))
            return AT_MOST;
        if (scanner_accept(scanner, ">"))
            return MORE_THAN;
    }
    scanner_fail_expecting(scanner, "one of the comparisons =, <=, == and >");
}

Constraint constraint_parse(const Model *model, WordScanner *scanner) {
    const char *name = scanner_word(scanner);
    bool is_alpha;
    Constraint constraint = {.order = resolve_order(model, name, &is_alpha)};
    /* Older MadGraphs took any name, and cards use this one to turn the default orders off. */
    if (constraint.order == NO_ORDER && is_word(name, "ALL") &&
        (scanner_accept(scanner, "<=99") || scanner_accept(scanner, "=99")))
        return (Constraint){WEIGHTED_ORDER, AT_MOST, MAX_ORDER_VALUE, false};
    if (constraint.order == NO_ORDER)
        fail_unknown_order(model, scanner, name);
    constraint.squared = is_alpha || scanner_accept(scanner, "^2");
    constraint.comparison = parse_comparison(scanner);
    const WordScanner before_value = *scanner;
    if (!parse_integer(scanner_word(scanner), &constraint.value) ||
        abs(constraint.value) > MAX_ORDER_VALUE)
        scanner_fail_expecting(&before_value, "a small whole number");
    if (constraint.value < 0 && !constraint.squared && !order_can_fall(model, constraint.order))
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "the order %s is never negative in %s",
                     name, model->name);
    constraint.value *= is_alpha ? 2 : 1;
    return constraint;
}
