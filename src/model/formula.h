/* Compiles the formulas of a draft's parameters and couplings into a circuit. */
#ifndef AMPLANE_MODEL_FORMULA_H
#define AMPLANE_MODEL_FORMULA_H

#include "model/circuit.h"
#include "model/draft.h"
#include "text/python.h"

typedef struct {
    const DraftFunction *draft;
    const SyntaxNode
        *body; /* parsed when first called: a library holds much that no tree-level formula uses */
} Function;

typedef struct Compiler Compiler;
struct Compiler {
    const Draft *draft;
    Circuit circuit; /* input number n is the draft's parameter n */
    int *parameters; /* the gate of each; set one beforehand to override its definition */

    /* MadGraph's Fortran has seven digits of the numbers in a formula, and only the real part of a
     * parameter that is declared real. Its restriction is decided in Python, which keeps all. */
    bool is_python;

    /* If set, each `if` outside functions keeps the branch that it took there, with those values.
     */
    const Compiler *precedent;
    const double complex *precedent_values;

    /* For complex masses. Each parameter has a second gate, for formulas with real ones. */
    bool has_real_masses; /* in the present formula */
    int *real_twins;
    bool *uses_complex_mass;
    long complex_mass_uses; /* so far */

    Index parameter_names, function_names;
    Index conditions; /* by an `if`'s formula and its count there */
    IntArray condition_gates;
    Function *functions;
    int depth;
    long steps;
};

Compiler *compiler_create(Arena *arena, const Draft *draft);

/* The parameter's index in the draft, or NO_PARAMETER. */
int compiler_find_parameter(const Compiler *compiler, const char *name);

/* Gives every parameter its gate. */
void compile_parameters(Compiler *compiler);

bool compiler_has_function(const Compiler *compiler, const char *name);

/* Compiles this node alone, and leaves its operands to the caller. Returns the gate. */
typedef int OperandCompiler(void *context, const SyntaxNode *operand);
int compile_operation(Compiler *compiler, const SyntaxNode *node, Place place,
                      OperandCompiler *compile_operand, void *context);

/* Returns the gate. */
int compile_formula(Compiler *compiler, const char *formula, Place place);

#endif
