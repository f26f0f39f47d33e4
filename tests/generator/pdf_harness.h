/* What the tests of parton densities share. */
#ifndef AMPLANE_TESTS_PDF_HARNESS_H
#define AMPLANE_TESTS_PDF_HARNESS_H

#include "pdf/pdf.h"
#include "toy_pdf.h"

#include "api/harness.h"

/* On the back end under test, until the test ends. */
Store *test_store(void);

amplane_status try_pdf(const char *label, int32_t lhaid, amplane_error *error);
Pdf load_pdf(const char *label, int32_t lhaid);

/* In the toy's folder, whose subfolders it makes. */
void write_pdf_file(const char *path, const char *text);

/* Writes the set "Own". Unless `info` says otherwise, its alpha_s is a table. */
void write_own_set(const char *info, const char *grid);

/* [PDF_MAX_FLAVOURS + 1][count]: each column's x f, and at last alpha_s. */
double *look_up(const Pdf *pdf, const double *x, const double *q2, size_t count);
double xf_of(const Pdf *pdf, int32_t pdg, double x, double q);
double alpha_s_of(const Pdf *pdf, double q);

#endif
