/* A smooth toy proton in LHAPDF's format, for tests that must pass without any installed set. */
#ifndef AMPLANE_TESTS_GENERATOR_TOY_PDF_H
#define AMPLANE_TESTS_GENERATOR_TOY_PDF_H

#include <stdint.h>

enum { TOY_PDF_ID = 990000, TOY_PDF_MEMBERS = 2, TOY_REPLICAS = 11, TOY_ODD_MEMBER = 4 };

/* x f(x, Q^2) for five quarks, their antiquarks, the gluon and the photon. The valence and momentum
 * sums hold, and the size is a real proton's within a factor of about two. The grid follows it to
 * 0.3% for x up to 0.5. Member m is this times 1 + m / 10. */
double toy_xf(int32_t pdg, double x, double q2);

/* One loop from 0.13 at 91.188 GeV, with five flavours. The set has a table of it. */
double toy_alpha_s(double q2);

/* Writes the folder `name` into the existing `folder`. */
void toy_pdf_write(const char *folder, const char *name, int32_t id);

/* Likewise with replicas, which differ by 5% in a way that depends on the flavour, x and Q. The odd
 * member has other knots, and an alpha_s of its own. */
void toy_pdf_write_replicas(const char *folder, const char *name, int32_t id);

/* Writes the set as ToyProton with TOY_PDF_ID, and in the place of nn23lo1, into a temporary folder
 * that lasts until exit(). Points LHAPDF_DATA_PATH at that alone, and returns it. */
const char *toy_pdf_install(void);

#endif
