/* The objects of a UFO file: calls such as `Particle(pdg_code = 6, ...)`, and their arguments. */
#ifndef AMPLANE_MODEL_UFO_OBJECT_H
#define AMPLANE_MODEL_UFO_OBJECT_H

#include "model/ufo/switches.h"

typedef struct {
    ConstantScope scope;
    Place place;
    const SyntaxNode *call;
    const char *const *signature; /* the names of the positional arguments, then null */
    UfoStatements assignments;    /* later ones to its attributes, as in `t.width = ...` */
} UfoObject;

typedef __typeof__((SyntaxNode){0}.operands) SyntaxNodes;

/* Null if it is absent or None. */
const SyntaxNode *ufo_optional(const UfoObject *object, const char *argument);

/* These fail if the argument is absent. */
const SyntaxNode *ufo_argument(const UfoObject *object, const char *argument);
const char *ufo_string(const UfoObject *object, const char *argument);
int ufo_integer(const UfoObject *object, const char *argument);
SyntaxNodes ufo_list(const UfoObject *object, const char *argument);

/* False if it is absent. */
bool ufo_flag(const UfoObject *object, const char *argument);

/* The same for a part of an argument, which is named only in messages. */
const char *ufo_as_string(const UfoObject *object, const SyntaxNode *node, const char *argument);
double ufo_as_number(const UfoObject *object, const SyntaxNode *node, const char *argument);
int ufo_as_integer(const UfoObject *object, const SyntaxNode *node, const char *argument);
SyntaxNodes ufo_as_items(const UfoObject *object, const SyntaxNode *node, SyntaxNodeKind kind,
                         const char *argument);

Place ufo_place(const UfoObject *object, const SyntaxNode *node);

#endif
