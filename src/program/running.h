/* A coupling factor that follows each event's alpha_s or scale x, among a binding's numbers. It is
 * a Chebyshev series in the eighth root of x, which is nearly as even as a logarithm. */
#ifndef AMPLANE_PROGRAM_RUNNING_H
#define AMPLANE_PROGRAM_RUNNING_H

enum { MAX_CHEBYSHEV_TERMS = 128 };

typedef struct {
    double own[2];        /* its value for a batch without that array */
    double follows_scale; /* 1, or 0 for alpha_s */
    double least, most;   /* of x; elsewhere the factor is NaN */
    double middle, slope; /* the series's argument is (root - middle) × slope */
    double count;
    double terms[MAX_CHEBYSHEV_TERMS][2];
} RunningSeries;

enum { SERIES_NUMBERS = sizeof(RunningSeries) / sizeof(double) };

#endif
