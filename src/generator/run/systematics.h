/* What a run card asks of MadGraph's systematics module. docs/systematics.md has the rules. */
#ifndef AMPLANE_GENERATOR_RUN_SYSTEMATICS_H
#define AMPLANE_GENERATOR_RUN_SYSTEMATICS_H

#include "support/arena.h"

typedef enum { VARY_MUR, VARY_MUF, VARY_ALPS, VARY_DYN, VARY_PDF, VARY_KINDS } VariedKind;

/* A set or a member, as in "errorset", "central", "NAME", "NAME@3", "303600" and "303600@3". */
typedef struct {
    const char *text;
    const char *name; /* null for the run's own, and for a number */
    int32_t id;       /* 0 unless it is a number */
    int32_t member;   /* -1 for all */
} PdfChoice;

typedef struct {
    ARRAY(double) values[VARY_PDF];
    ARRAY(PdfChoice) pdfs;
    ARRAY(IntArray) together; /* kinds that are varied in all combinations; each kind is in some */
    int32_t start_id;
    const char *weight_format, *weight_info; /* for weight_text(), or null */
    const char *text;                        /* the arguments, as a list that MadGraph reads */
} SystematicsRequest;

/* Reads `systematics_arguments`, with or without its brackets and quotes. Faults call fail(). */
SystematicsRequest systematics_read(Arena *arena, const char *arguments);

/* The arguments that the older entries sys_scalefact, sys_alpsfact and sys_pdf amount to. */
const char *systematics_of_syscalc(Arena *arena, const char *scalefact, const char *alpsfact,
                                   const char *pdf);

/* Fills in a pattern such as "MUR%(mur).1f_%(id)d", as Python would. `values` has the PDF's id at
 * VARY_PDF, and the weight's number last. */
const char *weight_text(Arena *arena, const char *pattern, const double values[VARY_KINDS + 1]);

#endif
