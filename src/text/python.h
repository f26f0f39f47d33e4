/* The part of Python 2 and 3 that UFO files and reweight cards are written in, as syntax trees. */
#ifndef AMPLANE_TEXT_PYTHON_H
#define AMPLANE_TEXT_PYTHON_H

#include "support/arena.h"
#include "text/place.h"

#include <complex.h>
#include <stdbool.h>

enum { MAX_NESTING = 100 };

typedef enum {
    NODE_NUMBER,        /* number */
    NODE_STRING,        /* text */
    NODE_NAME,          /* text */
    NODE_ATTRIBUTE,     /* operand.text */
    NODE_CALL,          /* the function, then its arguments */
    NODE_LIST,          /* or a tuple */
    NODE_DICTIONARY,    /* key, value, key, value, ... */
    NODE_COMPREHENSION, /* the element, then clauses: each a NODE_FOR or a condition */
    NODE_FOR,           /* `for text in operand` */
    NODE_SUM,           /* of one or more operands */
    NODE_PRODUCT,
    NODE_POWER,
    NODE_QUOTIENT, /* rounded down */
    NODE_REMAINDER,
    NODE_COMPARISON, /* text is the operator */
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_IF /* the value if true, the condition, the value if false */
} SyntaxNodeKind;

typedef struct SyntaxNode SyntaxNode;
struct SyntaxNode {
    SyntaxNodeKind kind;
    size_t line;
    bool inverse;        /* subtracted in its sum, or a divisor in its product */
    const char *keyword; /* of an argument given by name */
    const char *text;
    double complex number;
    ARRAY(SyntaxNode *) operands;
};

typedef struct Statement Statement;
typedef ARRAY(Statement) Statements;

/* `target = value`, a value alone, or `if value:` with its two branches. */
struct Statement {
    SyntaxNode *target, *value;
    bool is_branch;
    Statements if_true, if_false;
};

/* An expression that stands in a string at `place`. */
const SyntaxNode *python_parse_expression(Arena *arena, const char *text, Place place);

/* Passes over imports, definitions and exception handlers, and refuses loops. Lines must end
 * with '\n'. */
Statements python_parse_file(Arena *arena, const char *text, const char *file);

/* "f" for a call of `f` or of `module.f`, otherwise "". */
const char *python_callee(const SyntaxNode *call);

#endif
