/* A program in the making: items in an order in which they could run, on buffers that have no
 * places yet. Only transforms write over anything. */
#ifndef AMPLANE_CODEGEN_CODE_H
#define AMPLANE_CODEGEN_CODE_H

#include "amplitude/coefficient.h"
#include "codegen/forms.h"
#include "program/program.h"
#include "program/recipe.h"

enum { NO_BUFFER, CONSTANT_BUFFER };

/* With NO_BUFFER it stands for zero, or for a plain number. */
typedef struct {
    int buffer, offset;
} Ref;

static inline bool refs_equal(Ref a, Ref b) {
    return a.buffer == b.buffer && a.offset == b.offset;
}

/* An item's finish, if it does more than store, is written as its last term. */
enum { OP_FINISH = OP(TERM_NONE, 0, 0) };

typedef struct {
    Ref x, y;
    int op;
    uint32_t control; /* the step's length, or the finish's flags */
    Ref extra[2];     /* z, or the two operands that share it */
    bool is_negative;
} CodeTerm;

typedef ARRAY(CodeTerm) CodeTerms;

/* When an item should run. Numbers from 0 set the pace: they are levels after the first such item.
 */
enum { WHEN_NEEDED = -1, WHEN_READY = -2, WITH_PREVIOUS = -3 };

/* Terms that are summed and stored; or, in FORM_IN_PLACE, one transform of `out` in place. */
typedef struct {
    Ref out;
    int when;
    Form form;
    int siblings; /* how many items in a row differ only in the bank legs' states */
    uint32_t first_term, term_count;
} CodeItem;

typedef struct {
    SourceKind kind;
    unsigned legs;
    int mass, width; /* parameters; but `mass` is a running factor, or a form factor's first step */
    Ref out;
} CodeSource;

/* One real number of the constant buffer. */
typedef struct {
    Coefficient value;
    int node; /* unless it is 0, a constant of the graph, which value.number multiplies */
    bool is_imaginary_part;
} CodeConstant;

typedef struct {
    Arena *arena;
    Recipe recipe;
    IntArray buffer_sizes;
    ARRAY(CodeSource) sources;
    ARRAY(FormulaStep) formula_steps;
    ARRAY(CodeItem) items;
    CodeTerms terms;
    ARRAY(double) matrices;
    IntArray offsets;
    Index patterns; /* of offsets */
    ARRAY(CodeConstant) constants;
    Index constant_keys;
    IntArray constant_offsets;
    ARRAY(Ref) results; /* in use from their first write until the next page's first level */
} Code;

Code code_create(Arena *arena, Recipe recipe);

Ref code_buffer(Code *code, int size);
Ref ref_plus(Ref ref, int offset);

/* `components` real or complex numbers, all 0 but for the one at `index`. */
Ref code_constant(Code *code, Coefficient value, bool is_real, int components, int index);

/* Likewise with `factor` times a node's value, which the program need not know. */
Ref code_node_constant(Code *code, int node, double factor, bool is_real, int components,
                       int index);
Ref code_number(Code *code, double value);

/* As many zeros as the largest operand has. */
Ref code_zeros(Code *code);

Ref code_source(Code *code, CodeSource source, int size);

/* May reorder the terms. */
void code_item(Code *code, CodeItem item, CodeTerm *terms, size_t count);

void code_add_scalar(Code *code, CodeTerms *terms, Ref scalar);

CodeTerm code_scale(Ref scalar, bool is_complex);

/* Adds to `terms` a real scalar that an item is yet to write, and returns its place. Such scalars
 * lie side by side, so that one step adds up many. */
Ref code_add_partial(Code *code, CodeTerms *terms);

/* A real scalar: the sum of the terms, times `scale` if there is one. Both empty `terms`. The first
 * takes one item, and the second a tree of them, for any number of terms. */
Ref code_sum(Code *code, CodeTerms *terms, Ref scale);
Ref code_total(Code *code, CodeTerms *terms, Ref scale);

/* Adds up the terms, until up to LONGEST_SUM reals in a row are left. Returns how many. */
int code_partial_total(Code *code, CodeTerms *terms, Ref *partials);

/* The logarithm of a power of two. */
int size_code(int components);

#endif
