#include "kinematics/rambo.h"

/* SplitMix64: Steele, Lea and Flood, OOPSLA 2014. */
double random_uniform(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return ((double)((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-52;
}

double rambo_threshold(Kinematics kinematics) {
    double sums[2] = {0, 0};
    for (int leg = 0; leg < kinematics.legs; leg++)
        sums[leg >= kinematics.initial_legs] += fabs(kinematics.masses[leg]);
    return fmax(sums[0], sums[1]);
}

static void draw_direction(Random *random, double energy, double *p) {
    double cosine = 2 * random_uniform(random) - 1, sine = sqrt((1 - cosine) * (1 + cosine));
    double azimuth = 2 * M_PI * random_uniform(random);
    p[0] = energy;
    p[1] = energy * sine * cos(azimuth);
    p[2] = energy * sine * sin(azimuth);
    p[3] = energy * cosine;
}

/* Three-momenta that add up to zero, of any size. */
static void draw_balanced(Random *random, int count, Momentum *momenta) {
    if (count == 2) {
        draw_direction(random, 1, momenta[0]);
    } else {
        for (int leg = 0; leg < count; leg++) {
            double first = random_uniform(random);
            draw_direction(random, -log(first * random_uniform(random)), momenta[leg]);
        }
        Momentum sum;
        add_up(count, momenta, sum);
        boost_to_rest(sum, count, momenta);
    }
    /* The last leg takes up the rounding of the boost. */
    Momentum others;
    add_up(count - 1, momenta, others);
    for (int mu = 1; mu < 4; mu++)
        momenta[count - 1][mu] = -others[mu];
}

void rambo_generate(Random *random, Kinematics kinematics, double energy, double (*momenta)[4]) {
    int initial = kinematics.initial_legs, final = kinematics.legs - initial;
    for (int leg = 0; leg < kinematics.legs; leg++) {
        momenta[leg][0] = energy;
        momenta[leg][1] = momenta[leg][2] = momenta[leg][3] = 0;
    }
    if (initial == 2) {
        momenta[0][3] = 1;
        momenta[1][3] = -1;
        scale_onto_shell(2, momenta, kinematics.masses, energy);
    }
    if (final > 1) {
        draw_balanced(random, final, momenta + initial);
        scale_onto_shell(final, momenta + initial, kinematics.masses + initial, energy);
    }
}
