#include "generator/weights/uncertainties.h"

#include <math.h>
#include <string.h>

typedef struct {
    Generation *generation;
    const Variations *variations;
    double nominal;
    const double *means;
    ARRAY(amplane_uncertainty) found;
} Assessment;

static bool has_own_scale(const RunCard *card, const EventVariation *variation) {
    bool is_plain = card->scalefact == 1 && !card->fixed_ren_scale && !card->fixed_fac_scale[0] &&
                    !card->fixed_fac_scale[1];
    return variation->dyn == -1 || (is_plain && variation->dyn == card->dynamical_scale_choice);
}

static bool is_in_scale_band(const RunCard *card, const EventVariation *variation) {
    return variation->member == 0 && has_own_scale(card, variation) && !has_unit_factors(variation);
}

static bool is_in_emission_band(const RunCard *card, const EventVariation *variation) {
    return is_in_scale_band(card, variation) && variation->mur == 1 && variation->muf == 1;
}

static bool is_other_scheme(const RunCard *card, const EventVariation *variation) {
    (void)card;
    return variation->member == 0 && variation->dyn != -1 && has_unit_factors(variation);
}

static void add_envelope(Assessment *assessment, const char *name,
                         bool (*belongs)(const RunCard *, const EventVariation *)) {
    amplane_uncertainty band = {.name = name, .cross_section = assessment->nominal};
    const double *mean = assessment->means;
    bool has_any = false;
    FOR_EACH (variation, assessment->variations->list) {
        double shift = *mean++ - assessment->nominal;
        if (belongs(assessment->generation->card, variation)) {
            band.up = fmax(band.up, shift);
            band.down = fmax(band.down, assessment->nominal - mean[-1]);
            has_any = true;
        }
    }
    if (has_any)
        APPEND(&assessment->generation->arena, assessment->found, band);
}

static void add_set(Assessment *assessment, const PdfSet *set) {
    Generation *generation = assessment->generation;
    const VariedMember *members = assessment->variations->members.items;
    double *values = NEW(&generation->scratch, double, (size_t)set->size);
    for (int32_t k = 0; k < set->size; k++)
        values[k] = NAN;
    bool is_own = strcmp(set->name, members->set->name) == 0;
    if (is_own && members->files.member < set->size)
        values[members->files.member] = assessment->nominal;
    const double *mean = assessment->means;
    FOR_EACH (variation, assessment->variations->list) {
        const VariedMember *member = &members[variation->member];
        if (variation->dyn == -1 && has_unit_factors(variation) && member->is_of_whole_set &&
            strcmp(member->set->name, set->name) == 0 && member->files.member < set->size)
            values[member->files.member] = *mean;
        mean++;
    }
    for (int32_t k = 0; k < set->size; k++)
        if (isnan(values[k]))
            return;
    PdfSpread spread;
    if (pdf_spread(set, values, &spread))
        APPEND(&generation->arena, assessment->found,
               (amplane_uncertainty){is_own ? "PDF" : set->name,
                                     is_own ? assessment->nominal : spread.central, spread.up,
                                     spread.down});
}

void uncertainties_find(Generation *generation, const Variations *variations, double nominal,
                        const double *means) {
    Assessment assessment = {generation, variations, nominal, means, {0}};
    add_envelope(&assessment, "scale", is_in_scale_band);
    add_envelope(&assessment, "emission scale", is_in_emission_band);
    add_envelope(&assessment, "central scheme", is_other_scheme);
    FOR_EACH (member, variations->members)
        if (member->is_of_whole_set && member->files.member == 1)
            add_set(&assessment, member->set);

    size_t count = variations->list.count;
    amplane_variation *list = NEW(&generation->arena, amplane_variation, count);
    for (size_t k = 0; k < count; k++) {
        const EventVariation *variation = &variations->list.items[k];
        list[k] =
            (amplane_variation){.id = variation->id,
                                .mur = variation->mur,
                                .muf = variation->muf,
                                .alps = variation->alps,
                                .dyn = variation->dyn,
                                .pdf = member_id(&variations->members.items[variation->member]),
                                .cross_section = means[k]};
    }
    amplane_generator_result *result = &generation->result;
    result->variations = list;
    result->variation_count = count;
    result->uncertainties = assessment.found.items;
    result->uncertainty_count = assessment.found.count;
}
