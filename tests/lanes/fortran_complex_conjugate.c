/* The C side of fortran_complex.f90. */
#include <lanes/complex.h>

void conjugate_pairs(void *wide, void *narrow);

void conjugate_pairs(void *wide, void *narrow) {
    lanes_cdouble doubles[2];
    lanes_cfloat floats[2];
    lanes_cdouble_import(doubles, wide, 2);
    lanes_cfloat_import(floats, narrow, 2);
    for (int k = 0; k < 2; k++)
        doubles[k].im = -doubles[k].im, floats[k].im = -floats[k].im;
    lanes_cdouble_export(wide, doubles, 2);
    lanes_cfloat_export(narrow, floats, 2);
}
