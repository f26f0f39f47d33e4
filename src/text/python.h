/* The part of Python 2 and 3 that UFO files and their formulas are written in, as syntax trees. */
#ifndef AMPLANE_TEXT_PYTHON_H
#define AMPLANE_TEXT_PYTHON_H

#include "support/arena.h"
#include "text/place.h"

#include <complex.h>
#include <stdbool.h>

enum { MAX_NESTING = 100 };

typedef enum {
    NODE_NUMBER,     /* number */
    NODE_STRING,     /* text */
    NODE_NAME,       /* text */
    NODE_ATTRIBUTE,  /* operand.text */
    NODE_CALL,       /* the function, then its arguments */
    NODE_LIST,       /* or a tuple */
    NODE_DICTIONARY, /* key, value, key, value, ... */
    NODE_SUM,        /* of one or more operands */
    NODE_PRODUCT,
    NODE_POWER,
    NODE_COMPARISON, /* text is the operator */
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_IF /* the value if true, the condition, the value if false */
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    size_t line;
    bool inverse;        /* subtracted in its sum, or a divisor in its product */
    const char *keyword; /* of an argument given by name */
    const char *text;
    double complex number;
    ARRAY(Node *) operands;
};

/* `target = value`, or a value alone. */
typedef struct {
    const Node *target, *value;
} Statement;

typedef ARRAY(Statement) Statements;

/* An expression that stands in a string at `place`. */
const Node *python_parse_expression(Arena *arena, const char *text, Place place);

/* Passes over imports, definitions and exception handlers, and refuses loops and branches. Lines
 * must end with '\n'. */
Statements python_parse_file(Arena *arena, const char *text, const char *file);

/* "f" for a call of `f` or of `module.f`, otherwise "". */
const char *python_callee(const Node *call);

#endif
