/* Decides the `if`s of a UFO's files, by the constants that they and configuration.py assign. */
#ifndef AMPLANE_MODEL_UFO_SWITCHES_H
#define AMPLANE_MODEL_UFO_SWITCHES_H

#include "text/constant.h"

/* A statement that Python would run, with the constants that it sees. */
typedef struct {
    const SyntaxNode *target, *value;
    const NamedConstant *names;
} UfoStatement;

typedef ARRAY(UfoStatement) UfoStatements;

/* No branch and no `if` is left in the result. Adds the file's constants to the scope. */
UfoStatements ufo_settle(ConstantScope *scope, Statements statements);

#endif
