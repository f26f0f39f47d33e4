#include "model/ufo/object.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool is_name(const SyntaxNode *node, const char *name) {
    return node->kind == NODE_NAME && strcmp(node->text, name) == 0;
}

Place ufo_place(const UfoObject *object, const SyntaxNode *node) {
    return (Place){object->place.file, node->line};
}

static _Noreturn void fail_expecting(const UfoObject *object, const SyntaxNode *node,
                                     const char *argument, const char *expected) {
    fail_at(ufo_place(object, node), AMPLANE_ERROR_INPUT, "expected %s in this %s's '%s'", expected,
            python_callee(object->call), argument);
}

const SyntaxNode *ufo_optional(const UfoObject *object, const char *argument) {
    const SyntaxNode *found = NULL;
    const char *const *positional = object->signature;
    for (size_t i = 1; i < object->call->operands.count; i++) {
        const SyntaxNode *value = object->call->operands.items[i];
        const char *name = value->keyword ? value->keyword : *positional ? *positional++ : "";
        if (strcmp(name, argument) == 0)
            found = value;
    }
    FOR_EACH (assignment, object->assignments)
        if (strcmp(assignment->target->text, argument) == 0)
            found = assignment->value;
    return found && !is_name(found, "None") ? found : NULL;
}

const SyntaxNode *ufo_argument(const UfoObject *object, const char *argument) {
    const SyntaxNode *node = ufo_optional(object, argument);
    if (!node)
        fail_at(object->place, AMPLANE_ERROR_INPUT, "this %s has no '%s'",
                python_callee(object->call), argument);
    return node;
}

const char *ufo_as_string(const UfoObject *object, const SyntaxNode *node, const char *argument) {
    const char *string = constant_is_plain(object->scope, node)
                             ? constant_evaluate(object->scope, node).string
                             : NULL;
    if (!string)
        fail_expecting(object, node, argument, "a string");
    return string;
}

double ufo_as_number(const UfoObject *object, const SyntaxNode *node, const char *argument) {
    const Constant value = constant_evaluate(object->scope, node);
    if (value.string || value.is_list || !isfinite(value.number))
        fail_expecting(object, node, argument, "a real number");
    return value.number;
}

int ufo_as_integer(const UfoObject *object, const SyntaxNode *node, const char *argument) {
    const double value = ufo_as_number(object, node, argument);
    if (value != rint(value) || fabs(value) > INT_MAX)
        fail_expecting(object, node, argument, "an integer");
    return (int)value;
}

SyntaxNodes ufo_as_items(const UfoObject *object, const SyntaxNode *node, SyntaxNodeKind kind,
                         const char *argument) {
    if (node->kind != kind)
        fail_expecting(object, node, argument, kind == NODE_LIST ? "a list" : "a dictionary");
    return node->operands;
}

const char *ufo_string(const UfoObject *object, const char *argument) {
    return ufo_as_string(object, ufo_argument(object, argument), argument);
}

int ufo_integer(const UfoObject *object, const char *argument) {
    return ufo_as_integer(object, ufo_argument(object, argument), argument);
}

SyntaxNodes ufo_list(const UfoObject *object, const char *argument) {
    return ufo_as_items(object, ufo_argument(object, argument), NODE_LIST, argument);
}

bool ufo_flag(const UfoObject *object, const char *argument) {
    const SyntaxNode *node = ufo_optional(object, argument);
    return node &&
           (!constant_is_plain(object->scope, node) || constant_is_true(object->scope, node));
}
