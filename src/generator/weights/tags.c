#include "generator/weights/tags.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 9, LEAST_EXPONENT = -100 };

static char *put_text(char *at, const char *text) {
    return mempcpy(at, text, strlen(text));
}

static char *put_whole(char *at, int32_t value) {
    if (value < 0)
        *at++ = '-';
    char reversed[10], *next = reversed;
    do
        *next++ = (char)('0' + abs(value % 10));
    while (value /= 10);
    while (next > reversed)
        *at++ = *--next;
    return at;
}

static char *put_real(char *at, double value) {
    return decimal_write(put_text(at, " "), value, DIGITS);
}

/* A leg's number is that of its line, which the resonances' lines precede. */
char *put_jet_scales(char *at, const Record *record) {
    const double *scales = record->history.jet_scales;
    int resonances = 0;
    while (resonances < AMPLANE_MAX_RESONANCES && record->resonance_pdg[resonances])
        resonances++;
    char *start = at;
    for (int leg = 0; leg < KINEMATICS_MAX_LEGS; leg++)
        if (scales[leg] > 0) {
            at = put_text(at == start ? put_text(at, "<scales") : at, " pt_clust_");
            at = put_text(put_whole(at, leg + 1 + resonances), "=\"");
            at = put_text(decimal_write(at, scales[leg], DIGITS), "\"");
        }
    return at == start ? at : put_text(at, "></scales>\n");
}

static char *put_beam_line(char *at, const BeamLine *line) {
    at = put_whole(at, line->count);
    for (int32_t k = 0; k < line->count; k++)
        at = put_whole(put_text(at, " "), line->steps[k].pdg);
    for (int32_t k = 0; k < line->count; k++)
        at = put_real(at, line->steps[k].x);
    for (int32_t k = 0; k < line->count; k++)
        at = put_real(at, line->steps[k].scale);
    return put_text(at, "</pdfrwt>\n");
}

char *put_mgrwt(char *at, const Record *record) {
    const EventHistory *history = &record->history;
    at = put_whole(put_text(at, "<mgrwt>\n<rscale> "), history->alpha_s_power);
    at = put_real(at, record->renormalisation_scale);
    at = put_whole(put_text(at, "</rscale>\n<asrwt>"), history->vertex_count);
    for (int32_t k = 0; k < history->vertex_count; k++)
        at = put_real(at, history->vertex_scales[k]);
    at = put_beam_line(put_text(at, "</asrwt>\n<pdfrwt beam=\"1\"> "), &history->beams[0]);
    at = put_beam_line(put_text(at, "<pdfrwt beam=\"2\"> "), &history->beams[1]);
    at = put_real(put_text(at, "<totfact>"), history->total_factor);
    return put_text(at, "</totfact>\n</mgrwt>\n");
}

const WeightLines *weight_lines(Arena *arena, StringArray ids) {
    WeightLines *lines = NEW(arena, WeightLines, 1);
    text_reserve(arena, &lines->text, 0);
    FOR_EACH (id, ids) {
        text_format(arena, &lines->text, "<wgt id='%s'> ", *id);
        APPEND(arena, lines->gaps, (uint32_t)lines->text.count);
        text_format(arena, &lines->text, "+0.0000000e+00 </wgt>\n");
    }
    for (int k = 0; k < (int)COUNT_OF(lines->scales); k++) {
        int exponent = LEAST_EXPONENT + k;
        lines->scales[k] = strtod(arena_format(arena, "1e%d", 7 - exponent), NULL);
        memcpy(lines->exponents[k], arena_format(arena, "e%+03d", exponent),
               sizeof *lines->exponents);
    }
    return lines;
}

/* The eight digits of a number, with the first in the lowest byte. Each step halves all groups. */
static uint64_t eight_digits(uint32_t number) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = high | (fours - 100 * high) << 16;
    high = (twos * 103 >> 10) & 0x000F000F000F000F;
    return high | (twos - 10 * high) << 8 | 0x3030303030303030;
}

/* Fills a gap as "%+13.7e" would, but for the last digit within 1e-8 of a tie. An exponent has two
 * digits, so less than 1e-99 stays 0, and more than 1e99 becomes that. */
static void fill_gap(char *gap, const WeightLines *lines, double value) {
    double size = fabs(value);
    if (!(size >= 1e-99))
        return;
    size = size < 1e99 ? size : 1e99;
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    /* floor((twos - 1023) log10 2) - LEAST_EXPONENT, which is right or one too low. */
    uint32_t k =
        ((uint32_t)(bits >> 52) * 78913 - (1023 * 78913 + LEAST_EXPONENT * (1 << 18))) >> 18;
    k += size * lines->scales[k] >= 99999999.5;
    uint64_t digits = htole64(eight_digits((uint32_t)(size * lines->scales[k] + 0.5)));
    memcpy(gap + 2, &digits, sizeof digits);
    gap[1] = gap[2];
    gap[2] = '.';
    gap[0] = value < 0 ? '-' : '+';
    memcpy(gap + 10, lines->exponents[k], sizeof *lines->exponents);
}

char *put_weight_lines(char *at, const WeightLines *lines, double weight, const double *ratios) {
    char *end = mempcpy(at, lines->text.items, lines->text.count);
    FOR_EACH (gap, lines->gaps)
        fill_gap(at + *gap, lines, weight * *ratios++);
    return end;
}
