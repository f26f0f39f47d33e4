// Conversions from and to std::complex. package.sh builds and runs this.
#include <lanes/complex.h>

#include <complex>

int main() {
    std::complex<double> wide[] = {{1, 2}, {3, 4}};
    lanes_cdouble copies[2];
    lanes_cdouble_import(copies, wide, 2);
    lanes_cdouble_export(wide, copies + 1, 1);
    lanes_cfloat narrow = lanes_cfloat_from(std::complex<float>(5, 6));
    bool right = wide[0] == wide[1] && lanes_cdouble_from(wide[0]).im == 4 &&
                 lanes_cdouble_to<std::complex<double>>(copies[0]) == std::complex<double>(1, 2) &&
                 lanes_cfloat_to<std::complex<float>>(narrow) == std::complex<float>(5, 6);
    return right ? 0 : 1;
}
