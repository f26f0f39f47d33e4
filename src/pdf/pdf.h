/* Parton densities from LHAPDF 6 sets, and the running of alpha_s: loading them into the tables
 * that interpolate.h reads. docs/pdfs.md has the rules. Faults call fail(). */
#ifndef AMPLANE_PDF_PDF_H
#define AMPLANE_PDF_PDF_H

#include "pdf/alpha_s.h"
#include "pdf/grid.h"

typedef struct {
    const char *name; /* of the set */
    int32_t id;       /* LHAPDF's number of the member; 0 if the set has none */
    int32_t member;
    PdfTable table;
    AlphaSTable alpha_s;
    double alpha_s_mz; /* at MadEvent's 91.188 GeV */
    uint32_t checksum; /* CRC-32 of the member's file from its first "---" on */
    StringArray files; /* all that were read for the tables */
    IntArray flavours; /* each column's PDG code */
} Pdf;

/* `label` is a run card's pdlabel: "lhapdf" for the member numbered `lhaid`, one of MadGraph's
 * built-in sets, or a set's name with an optional "/MEMBER". */
Pdf pdf_load(Arena *arena, Store *store, const char *label, int32_t lhaid);

/* Below PDF_MAX_FLAVOURS, or -1 if the set lacks the flavour. */
static inline int pdf_column(const Pdf *pdf, int32_t pdg) {
    return position_in(pdf->flavours, pdg ? pdg : 21);
}

#endif
