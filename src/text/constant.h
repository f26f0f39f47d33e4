/* The values of Python expressions that hold only literals and named constants: real arithmetic,
 * comparisons, strings, and lists of numbers with their ranges and comprehensions. */
#ifndef AMPLANE_TEXT_CONSTANT_H
#define AMPLANE_TEXT_CONSTANT_H

#include "text/python.h"

enum { MAX_LIST_LENGTH = 10000 };

typedef ARRAY(double) Numbers;

/* A number, unless it is a string or a list. True and False are 1 and 0. */
typedef struct {
    double number;
    const char *string;
    Numbers list;
    bool is_list;
} Constant;

typedef struct NamedConstant {
    const char *name;
    Constant value;
    const struct NamedConstant *outer;
} NamedConstant;

/* `module.name` is `name`: how a file imports it is not looked at. */
typedef struct {
    Arena *arena;
    const char *file;
    const NamedConstant *names;
    size_t *steps; /* the work done so far, which is limited */
} ConstantScope;

/* Errors in arithmetic give infinities and NaNs. */
Constant constant_evaluate(ConstantScope scope, const SyntaxNode *node);
bool constant_is_true(ConstantScope scope, const SyntaxNode *node);

/* Whether it is made of numbers, strings and the scope's names by operators alone. */
bool constant_is_plain(ConstantScope scope, const SyntaxNode *node);

#endif
