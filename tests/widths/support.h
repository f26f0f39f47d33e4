/* What the tests of computed widths share. */
#ifndef AMPLANE_TESTS_WIDTHS_SUPPORT_H
#define AMPLANE_TESTS_WIDTHS_SUPPORT_H

#include <amplane/amplane.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* `settings` are pairs of a name and a number, as "MT 170 WW 0". */
amplane_model *model_with(const char *name, const char *settings);

double value_of(const amplane_model *model, const char *name);
amplane_decays decays_of(const amplane_model *model, int32_t pdg, int32_t most_bodies);

/* The width of the channel with these products, in any order; 0 if there is none. */
double channel_width(amplane_decays decays, const int32_t products[AMPLANE_MAX_BODIES]);
#define CHANNEL(decays, ...) channel_width(decays, (const int32_t[AMPLANE_MAX_BODIES]){__VA_ARGS__})

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double ours = (value), theirs = (expected);                                          \
        if (!(fabs(ours - theirs) <= (tolerance)*fabs(theirs)))                                    \
            fail_msg("%s is %.12g, not %.12g", #value, ours, theirs);                              \
    } while (0)

#endif
