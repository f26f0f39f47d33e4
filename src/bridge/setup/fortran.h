/* The tables in the fixed-form Fortran that MadGraph generates. */
#ifndef AMPLANE_BRIDGE_SETUP_FORTRAN_H
#define AMPLANE_BRIDGE_SETUP_FORTRAN_H

#include "support/index.h"

/* Statements are joined, in upper case and without blanks. */
typedef struct {
    Arena *arena;
    const char *path;
    StringArray comments; /* from the second column */
    StringArray statements;
    Index targets;      /* of DATA statements, PARAMETERs and assignments: "NHEL(I,3)", "NCOMB" */
    StringArray values; /* the first that each target is given */
} Fortran;

Fortran fortran_read(Arena *arena, const char *folder, const char *name);

/* Whether any statement holds the text. */
bool fortran_has(const Fortran *fortran, const char *text);

/* These fail if the target is missing, or its value is not of the kind. .TRUE. is 1. */
PRINTF_LIKE(2, 3) const char *fortran_text(const Fortran *fortran, const char *target, ...);
PRINTF_LIKE(3, 4)
IntArray fortran_integers(const Fortran *fortran, int count, const char *target, ...);
int fortran_count(const Fortran *fortran, const char *target, int least, int most);

/* Fails with "PATH: unknown layout: cause". */
PRINTF_LIKE(2, 3) _Noreturn void fail_layout(const char *path, const char *format, ...);

#endif
