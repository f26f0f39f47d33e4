/* A program in the making: items in an order in which they could run, on buffers that have no
 * places yet. Nothing is written twice. */
#ifndef AMPLANE_PLAN_CODE_H
#define AMPLANE_PLAN_CODE_H

#include "plan/coefficient.h"
#include "program/program.h"
#include "program/recipe.h"

enum { NO_BUFFER, CONSTANT_BUFFER };

/* With NO_BUFFER it stands for zero, or for a plain number in a term of ITEM_SQUARE. */
typedef struct {
    int buffer, offset;
} Ref;

enum { TERM_NEGATIVE = 0x80 };

typedef struct {
    Ref x, y;
    int op; /* with TERM_NEGATIVE if it is subtracted */
} CodeTerm;

typedef ARRAY(CodeTerm) CodeTerms;

/* When an item should run. Numbers from 0 are passes: they set the pace. */
enum { WHEN_NEEDED = -1, WHEN_READY = -2 };

typedef struct {
    Ref out, scale;
    int when;
    uint32_t first_term;
    uint16_t term_count;
    uint8_t kind, flags, width, stride;
} CodeItem;

typedef struct {
    SourceKind kind;
    unsigned legs;
    int mass, width; /* parameters */
    Ref out;
} CodeSource;

/* One real number of the constant buffer. */
typedef struct {
    Coefficient value;
    bool is_imaginary_part;
} Constant;

typedef struct {
    Arena *arena;
    int term_order; /* the bits of their operations by which an item's terms are sorted */
    IntArray buffer_sizes;
    ARRAY(CodeSource) sources;
    ARRAY(CodeItem) items;
    CodeTerms terms;
    ARRAY(double) matrices;
    ARRAY(Constant) constants;
    Index constant_keys;
    IntArray constant_offsets;
    ARRAY(Ref) results; /* read after the last item */
} Code;

Code code_create(Arena *arena, Recipe recipe);

Ref code_buffer(Code *code, int size);
Ref ref_plus(Ref ref, int offset);

/* `components` real or complex numbers, all 0 but for the one at `index`. */
Ref code_constant(Code *code, Coefficient value, bool is_real, int components, int index);
Ref code_number(Code *code, double value);

/* As many zeros as the largest operand has. */
Ref code_zeros(Code *code);

Ref code_source(Code *code, CodeSource source, int size);

/* May reorder the terms. */
void code_item(Code *code, CodeItem item, CodeTerm *terms, size_t count);

/* A real scalar: the sum of any number of terms, times `scale` if there is one. Empties `terms`. */
Ref code_total(Code *code, CodeTerms *terms, Ref scale);

/* ITEM_SCALAR, ITEM_SPINOR or ITEM_VECTOR. */
uint8_t kind_with_components(int components);

#endif
