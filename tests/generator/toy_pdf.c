#include "toy_pdf.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { X_KNOTS = 70, FLAVOURS = 12, SUBGRIDS = 3 };
static const int32_t flavours[FLAVOURS] = {-5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 21, 22};
static const double borders[SUBGRIDS + 1] = {1, 1.4, 4.75, 1e5};
static const int q_cells[SUBGRIDS] = {2, 4, 20};

double toy_alpha_s(double q2) {
    return 1 / (1 / 0.13 + 23 / (12 * M_PI) * log(q2 / (91.188 * 91.188)));
}

/* How far the evolution has gone from 1 GeV. */
static double evolution(double q2) {
    return log(toy_alpha_s(1) / toy_alpha_s(q2));
}

/* x^a (1 - x)^b, with an integral of 1. */
static double shape(double x, double a, double b) {
    return pow(x, a) * pow(1 - x, b) * tgamma(a + b + 2) / (tgamma(a + 1) * tgamma(b + 1));
}

double toy_xf(int32_t pdg, double x, double q2) {
    double s = evolution(q2), a = 0.7 - 0.1 * s, up_b = 2.9 + 0.7 * s, down_b = up_b + 1;
    double rise = -0.5 * s / (s + 0.25);
    /* The shares of the momentum. */
    const double sea[] = {0,
                          0.028 + 0.005 * s,
                          0.022 + 0.006 * s,
                          0.012 + 0.009 * s,
                          0.016 * fmax(s - evolution(borders[1] * borders[1]), 0),
                          0.017 * fmax(s - evolution(borders[2] * borders[2]), 0)};
    double photon = 0.002 + 0.002 * s;
    if (pdg == 22)
        return photon * shape(x, rise / 2, 4);
    if (pdg == 21) {
        double valence = 2 * a / (a + up_b + 1) + a / (a + down_b + 1);
        double rest = valence + photon + 2 * (sea[1] + sea[2] + sea[3] + sea[4] + sea[5]);
        return (1 - rest) * shape(x, 1.1 * rise, 4 + 2.2 * s);
    }
    return sea[abs(pdg)] * shape(x, rise, 7 + 1.2 * s) + (pdg == 2   ? 2 * x * shape(x, a - 1, up_b)
                                                          : pdg == 1 ? x * shape(x, a - 1, down_b)
                                                                     : 0);
}

static void require(int condition, const char *path) {
    if (!condition) {
        perror(path);
        abort();
    }
}

static FILE *create(const char *folder, const char *name, const char *suffix) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/%s/%s%s", folder, name, name, suffix);
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    return file;
}

/* From 1e-7 to 1, closer together towards the end. */
static double x_knot(int k) {
    double u = 1 - k / (X_KNOTS - 1.0);
    return pow(1e-7, u * (0.1 + 0.9 * u * u));
}

static double q_knot(int subgrid, int k) {
    double low = log(borders[subgrid] / 0.2), high = log(borders[subgrid + 1] / 0.2);
    return k == 0                  ? borders[subgrid]
           : k == q_cells[subgrid] ? borders[subgrid + 1]
                                   : 0.2 * exp(low * pow(high / low, (double)k / q_cells[subgrid]));
}

typedef double Distortion(int member, int32_t pdg, double x, double q);

static double scaled(int member, int32_t pdg, double x, double q) {
    (void)pdg, (void)x, (void)q;
    return 1 + member / 10.0;
}

static double rippled(int member, int32_t pdg, double x, double q) {
    return 1 + 0.05 * sin(member * (pdg + 0.3 * log(x * q)));
}

static void write_member(FILE *file, int member, Distortion *distortion, bool is_odd) {
    fprintf(file, "PdfType: %s\nFormat: lhagrid1\n%s---\n", member ? "replica" : "central",
            is_odd ? "AlphaS_Type: ode\nAlphaS_MZ: 0.12\nAlphaS_OrderQCD: 2\n" : "");
    for (int subgrid = is_odd; subgrid < SUBGRIDS; subgrid++) {
        for (int k = 0; k < X_KNOTS; k++)
            fprintf(file, "%.12e%c", x_knot(k), k + 1 < X_KNOTS ? ' ' : '\n');
        for (int k = 0; k <= q_cells[subgrid]; k++)
            fprintf(file, "%.12e%c", q_knot(subgrid, k), k < q_cells[subgrid] ? ' ' : '\n');
        for (int k = 0; k < FLAVOURS; k++)
            fprintf(file, "%d%c", flavours[k], k + 1 < FLAVOURS ? ' ' : '\n');
        for (int i = 0; i < X_KNOTS; i++)
            for (int j = 0; j <= q_cells[subgrid]; j++) {
                double x = x_knot(i), q = q_knot(subgrid, j);
                for (int k = 0; k < FLAVOURS; k++)
                    fprintf(file, "%.8e%c",
                            distortion(member, flavours[k], x, q) * toy_xf(flavours[k], x, q * q),
                            k + 1 < FLAVOURS ? ' ' : '\n');
            }
        fputs("---\n", file);
    }
    require(fclose(file) == 0, "the toy's grid");
}

static void write_set(const char *folder, const char *name, int32_t id, int members,
                      Distortion *distortion) {
    FILE *file = create(folder, name, ".info");
    fprintf(file,
            "SetDesc: 'A toy proton for tests'\nSetIndex: %d\nFormat: lhagrid1\nDataVersion: 1\n"
            "NumMembers: %d\nParticle: 2212\nFlavors: [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 21, 22]\n"
            "OrderQCD: 0\nErrorType: replicas\nXMin: 1e-7\nXMax: 1\nQMin: 1\nQMax: 1e5\n"
            "AlphaS_MZ: 0.13\nAlphaS_OrderQCD: 0\nAlphaS_Type: ipol\n",
            id, members);
    for (int is_value = 0; is_value < 2; is_value++) {
        fputs(is_value ? "AlphaS_Vals: " : "AlphaS_Qs: ", file);
        for (int k = 0; k <= 100; k++) {
            double q = pow(1e5, k / 100.0);
            fprintf(file, "%s%.12e", k ? ", " : "[", is_value ? toy_alpha_s(q * q) : q);
        }
        fputs("]\n", file);
    }
    require(fclose(file) == 0, name);
    for (int member = 0; member < members; member++) {
        char suffix[32];
        snprintf(suffix, sizeof suffix, "_%04d.dat", member);
        write_member(create(folder, name, suffix), member, distortion, member == TOY_ODD_MEMBER);
    }
}

void toy_pdf_write(const char *folder, const char *name, int32_t id) {
    write_set(folder, name, id, TOY_PDF_MEMBERS, scaled);
}

void toy_pdf_write_replicas(const char *folder, const char *name, int32_t id) {
    write_set(folder, name, id, TOY_REPLICAS + 1, rippled);
}

static char installed[] = "/tmp/amplane-pdfs-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void uninstall(void) {
    nftw(installed, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *toy_pdf_install(void) {
    static char variable[sizeof installed + 2];
    if (!*variable) {
        require(mkdtemp(installed) && atexit(uninstall) == 0, installed);
        toy_pdf_write(installed, "ToyProton", TOY_PDF_ID);
        toy_pdf_write(installed, "NNPDF23_lo_as_0130_qed", 247000);
        snprintf(variable, sizeof variable, "%s::", installed);
    }
    setenv("LHAPDF_DATA_PATH", variable, 1);
    return installed;
}
