#include "bridge/helicity_sum.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_PARTS = 1 << 22 };

static double beam_factor(double polarisation, int helicity) {
    return helicity == (polarisation < 0 ? -1 : 1) ? fabs(polarisation) : 2 - fabs(polarisation);
}

HelicitySum helicity_sum_create(Arena *arena, const amplane_subprocess *subprocess,
                                const Description *description, const double polarisation[2],
                                size_t events) {
    HelicitySum sum = {.rows = (size_t)subprocess->helicity_count};
    sum.factors = NEW(arena, double, sum.rows);
    bool is_plain = !strstr(description->process, "^2");
    for (size_t row = 0; row < sum.rows; row++) {
        const int8_t *helicities = subprocess->helicities + row * (size_t)subprocess->legs;
        sum.factors[row] = 1;
        FOR_EACH (beam, description->polarised_beams)
            sum.factors[row] *= beam_factor(polarisation[*beam - 1], helicities[*beam - 1]);
        is_plain &= sum.factors[row] == 1;
    }
    if (is_plain)
        return (HelicitySum){0};
    sum.capacity = events * sum.rows <= MOST_PARTS ? events : MOST_PARTS / sum.rows + 1;
    sum.parts = NEW(arena, double, sum.capacity *sum.rows);
    return sum;
}

void helicity_sum_finish(const HelicitySum *sum, size_t count, const double *random, double *values,
                         int32_t *drawn) {
    for (size_t event = 0; event < count; event++) {
        const double *parts = sum->parts + event * sum->rows;
        double total = 0, running = 0;
        for (size_t row = 0; row < sum->rows; row++)
            total += fabs(sum->factors[row] * parts[row]);

        values[event] = total;
        drawn[event] = -1;
        for (size_t row = 0; row < sum->rows && running <= random[event] * total; row++) {
            const double part = sum->factors[row] * parts[row];
            if (part == 0)
                continue;
            running += fabs(part);
            values[event] = copysign(total, part);
            drawn[event] = (int32_t)row;
        }
    }
}
