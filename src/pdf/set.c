#include "pdf/set.h"

#include "text/text.h"

#include <math.h>
#include <string.h>

static const char *text_entry(const Info *info, const char *key, const char *fallback) {
    const InfoEntry *entry = info_find(info, key);
    return entry ? entry->values.items[0] : fallback;
}

PdfSet pdf_set_of(Arena *arena, const PdfFiles *files) {
    Info info = pdf_info(arena, files);
    double percent = info_real(&info, "ErrorConfLevel", -1);
    return (PdfSet){.name = files->name,
                    .description = text_entry(&info, "SetDesc", ""),
                    .error_type = text_lower(arena, text_entry(&info, "ErrorType", "unknown")),
                    .confidence = percent > 0 && percent < 100 ? percent / 100 : erf(M_SQRT1_2),
                    .first_id = info_first_id(&info),
                    .size = info_integer(&info, "NumMembers", 1, 1, PDF_MOST_MEMBERS)};
}

/* The standard deviations of a normal distribution that hold this share of it. */
static double deviations_for(double confidence) {
    double z = 0;
    for (double step = 4; step > 1e-12; step /= 2)
        z += erf((z + step) * M_SQRT1_2) <= confidence ? step : 0;
    return z;
}

/* An error type is a core, and parameters that '+' adds in quadrature and '*' to an envelope. Each
 * has two members, or one after '#' or '$'. Those of '$' are mirrored. */
static const char *next_parameter(const char *text) {
    return strpbrk(text, "+*");
}

static int32_t members_of(const char *parameter) {
    return strspn(parameter + 1, "#$") ? 1 : 2;
}

static bool has_core(const PdfSet *set, const char *name) {
    return strcspn(set->error_type, "+*") == strlen(name) && starts_with(set->error_type, name);
}

/* Of the members from 1 to `count`, with the squares of the errors. */
static bool core_spread(const PdfSet *set, const double *values, int32_t count, PdfSpread *spread) {
    *spread = (PdfSpread){.central = values[0]};
    double divisor = 1;
    if (has_core(set, "replicas")) {
        spread->central = 0;
        for (int32_t k = 1; k <= count; k++)
            spread->central += values[k] / count;
        divisor = fmax(count - 1, 1);
    } else if (!has_core(set, "hessian") && !has_core(set, "symmhessian")) {
        return false;
    }
    bool has_pairs = has_core(set, "hessian");
    for (int32_t k = 1; k + has_pairs <= count; k += 1 + has_pairs) {
        double first = values[k] - spread->central;
        double second = has_pairs ? values[k + 1] - spread->central : -first;
        spread->up += pow(fmax(fmax(first, second), 0), 2) / divisor;
        spread->down += pow(fmin(fmin(first, second), 0), 2) / divisor;
    }
    return true;
}

bool pdf_spread(const PdfSet *set, const double *values, PdfSpread *spread) {
    int32_t last = set->size - 1;
    const char *parameter;
    for (parameter = next_parameter(set->error_type); parameter && last > 0;
         parameter = next_parameter(parameter + 1))
        last -= members_of(parameter);
    if (last <= 0 || !core_spread(set, values, last, spread))
        return false;

    double up = 0, down = 0;
    for (parameter = next_parameter(set->error_type); parameter;) {
        for (int32_t left = members_of(parameter); left > 0; left--) {
            double shift = values[++last] - spread->central;
            up = fmax(up, parameter[1] == '$' ? fabs(shift) : shift);
            down = fmax(down, parameter[1] == '$' ? fabs(shift) : -shift);
        }
        parameter = next_parameter(parameter + 1);
        if (!parameter || *parameter == '+') {
            spread->up += up * up;
            spread->down += down * down;
            up = down = 0;
        }
    }
    double deviations = has_core(set, "replicas") ? 1 : deviations_for(set->confidence);
    spread->up = sqrt(spread->up) / deviations;
    spread->down = sqrt(spread->down) / deviations;
    return true;
}
