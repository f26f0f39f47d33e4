#include "generator/bundling.h"

#include "generator/record/flows.h"
#include "generator/run/divergence.h"
#include "generator/saved/resuming.h"
#include "generator/widths.h"
#include "support/index.h"

#include <stdlib.h>
#include <string.h>

enum { PROTON = 2212 };

/* (ħc)² in pb GeV², with MadEvent's digits. */
static const double to_picobarn = 389379660;

/* What the subprocesses of a bundle agree in. */
typedef struct {
    Cuts cuts;
    ScaleChoice scales;
    uint64_t clustering; /* its signature */
    int32_t is_clustered;
    int32_t plan, label;
    int32_t is_mirrored; /* where the beams differ */
    int32_t number;      /* where the user's cut may tell the subprocesses apart */
} Likeness;

typedef struct {
    Generation *generation;
    Index likenesses, subprocesses;
    const Outline *last_repeated;
    const char *obstacle; /* that has kept the latest subprocess out */
} Sorter;

/* Whether a mirrored subprocess is only another pair of PDFs at the same points. A leg at rest has
 * its spin along +z, which tells the beams apart. */
static bool are_beams_alike(const Generation *generation, const Outline *outline) {
    const RunCard *card = generation->card;
    bool has_leg_at_rest = outline->subprocess.legs == 3 || __builtin_popcount(card->me_frame) == 1;
    return !generation->options.cut && !has_leg_at_rest && card->lpp[0] && card->lpp[1] &&
           card->ebeam[0] == card->ebeam[1] &&
           card->fixed_fac_scale[0] == card->fixed_fac_scale[1] &&
           (!card->fixed_fac_scale[0] || card->dsqrt_q2fact[0] == card->dsqrt_q2fact[1]);
}

/* A proton's mass is left out, since its partons have none of it. */
static BeamPair beams_of(const RunCard *card, const amplane_subprocess *subprocess,
                         bool is_mirrored) {
    if (subprocess->initial_legs == 1)
        return (BeamPair){subprocess->masses[0], subprocess->masses[0], {false, false}};
    BeamPair beams = {0};
    for (int leg = 0; leg < 2; leg++) {
        double energy = card->ebeam[leg != is_mirrored];
        beams.has_pdf[leg] = card->lpp[leg != is_mirrored] != 0;
        double mass = beams.has_pdf[leg] ? 0 : subprocess->masses[leg];
        double along = energy + sqrt(fmax((energy - mass) * (energy + mass), 0));
        *(leg == 0 ? &beams.plus : &beams.minus) += along;
        *(leg == 0 ? &beams.minus : &beams.plus) += mass * mass / along;
    }
    return beams;
}

/* False if a beam does not hold its leg. */
static bool find_partons(Sorter *sorter, BundleMember *flavour) {
    Generation *generation = sorter->generation;
    const amplane_subprocess *subprocess = &flavour->outline->subprocess;
    for (int leg = 0; leg < subprocess->legs; leg++)
        if (abs(subprocess->pdg[leg]) <= HEAVIEST_QUARK)
            flavour->partons.quarks[leg] =
                (int8_t)(leg < subprocess->initial_legs ? subprocess->pdg[leg]
                                                        : -subprocess->pdg[leg]);
    for (int leg = 0; leg < subprocess->initial_legs; leg++) {
        int beam = leg != flavour->is_mirrored, kind = generation->card->lpp[beam];
        int32_t pdg = flavour->partons.partons[leg] = subprocess->pdg[leg];
        flavour->partons.signs[leg] = kind < 0 ? -1 : 1;
        if (!generation->beam_pdg[beam])
            generation->beam_pdg[beam] = kind ? kind * PROTON : pdg;
        if (kind == 0)
            continue;
        amplane_particle particle = {.size = sizeof particle};
        amplane_model_find_particle(generation->model, pdg, &particle, NULL);
        bool is_conjugated = kind < 0 && strcmp(particle.name, particle.antiname) != 0;
        flavour->partons.columns[leg] = pdf_column(&generation->pdf, is_conjugated ? -pdg : pdg);
        if (flavour->partons.columns[leg] < 0) {
            sorter->obstacle = arena_format(&generation->arena,
                                            "the PDF set %s has no %s: lpp%d = 0 makes it the beam",
                                            generation->pdf.name, particle.name, beam + 1);
            return false;
        }
    }
    return true;
}

static bool is_within_reach(Sorter *sorter, const Poles *poles) {
    const amplane_subprocess *subprocess = &poles->outline->subprocess;
    Arena *arena = &sorter->generation->arena;
    double energy = sqrt(poles->beams.plus * poles->beams.minus);
    bool is_fixed = !poles->beams.has_pdf[0] && !poles->beams.has_pdf[1];
    Interval range = poles_mass_range(poles, poles->all);
    if (poles->cuts->is_closed)
        sorter->obstacle =
            arena_format(arena, "'%s' lacks legs that a cut needs", subprocess->name);
    else if (is_fixed && is_single_leg(poles->all))
        sorter->obstacle = arena_format(arena,
                                        "'%s' has no cross section at a fixed energy: let the "
                                        "particle decay",
                                        subprocess->name);
    else if (subprocess->initial_legs == 1 && subprocess->masses[0] == 0)
        sorter->obstacle =
            arena_format(arena, "'%s' is the decay of a particle without a mass", subprocess->name);
    else if (range.least >= energy || range.least > range.most)
        sorter->obstacle =
            arena_format(arena, "'%s' needs over %g GeV within its cuts, and has %g GeV",
                         subprocess->name, range.least, fmin(energy, range.most));
    else
        return true;
    return false;
}

/* Which beam gives which particle and helicities to the subprocess that stands for this one. */
typedef struct {
    int32_t original, pdg[2];
    uint32_t helicities[2];
} Encounter;

static Encounter encounter_of(const amplane_subprocess *subprocess, bool is_mirrored) {
    Encounter encounter = {.original = subprocess->original};
    for (int leg = 0; leg < subprocess->initial_legs; leg++) {
        const int beam = leg != is_mirrored;
        encounter.pdg[beam] = subprocess->pdg[leg];
        for (int row = 0; row < subprocess->helicity_count; row++)
            encounter.helicities[beam] |=
                1u << (subprocess->helicities[row * subprocess->legs + leg] + 8);
    }
    return encounter;
}

static void refuse_overlap(const Sorter *sorter, const amplane_subprocess *subprocess,
                           Encounter encounter) {
    amplane_subprocess other = {.size = sizeof other};
    amplane_process_subprocess(sorter->generation->process, (size_t)subprocess->overlaps, &other,
                               NULL);
    encounter.original = other.original;
    if (index_find(&sorter->subprocesses, &encounter, sizeof encounter) >= 0)
        fail(AMPLANE_ERROR_INPUT,
             "the lines with '%s' [%s] and '%s' [%s] share some diagrams, which would count twice: "
             "write one line that has them all",
             other.name, other.orders, subprocess->name, subprocess->orders);
}

/* MadGraph refuses a subprocess that two lines have; counting it once is what was meant. */
static bool is_repeated(Sorter *sorter, BundleMember flavour) {
    const amplane_subprocess *subprocess = &flavour.outline->subprocess;
    const Encounter encounter = encounter_of(subprocess, flavour.is_mirrored);
    if (subprocess->overlaps >= 0)
        refuse_overlap(sorter, subprocess, encounter);
    bool is_new;
    Arena *arena = &sorter->generation->arena;
    index_insert(arena, &sorter->subprocesses, &encounter, sizeof encounter, &is_new);
    if (!is_new && sorter->last_repeated != flavour.outline)
        generation_warn(
            sorter->generation,
            arena_format(arena, "two lines have '%s': it counts once", subprocess->name));
    if (!is_new)
        sorter->last_repeated = flavour.outline;
    return !is_new;
}

static void add_flavour(Sorter *sorter, BundleMember flavour, Likeness *likeness) {
    Generation *generation = sorter->generation;
    const Outline *outline = flavour.outline;
    likeness->is_mirrored = flavour.is_mirrored && !are_beams_alike(generation, outline);
    if (is_repeated(sorter, flavour) || !find_partons(sorter, &flavour))
        return;
    int number = index_find(&sorter->likenesses, likeness, sizeof *likeness);
    if (number < 0) {
        Bundle bundle = {.label = likeness->label};
        Integrand *description = &bundle.description;
        *description = (Integrand){.cuts = likeness->cuts, .scales = likeness->scales};
        description->is_mirrored = likeness->is_mirrored;
        Poles poles =
            poles_of(&generation->scratch, outline, &likeness->cuts,
                     beams_of(generation->card, &outline->subprocess, likeness->is_mirrored));
        if (!is_within_reach(sorter, &poles))
            return;
        check_finite(&generation->scratch, &likeness->cuts, outline, generation->card);
        check_peaks(generation, &poles);
        ChannelSet set;
        if (!generation->saved || !saved_channels(generation, &flavour, &poles, &set))
            set = channels_build(&generation->arena, &poles,
                                 topologies_find(&generation->scratch, &poles));
        bundle.grids = grids_create(&generation->store, &poles, set);
        if (likeness->is_clustered)
            bundle.clustering =
                cluster_table(&generation->arena, &generation->scratch, generation->card, outline);
        arena_clear(&generation->scratch);
        number =
            index_insert(&generation->arena, &sorter->likenesses, likeness, sizeof *likeness, NULL);
        APPEND(&generation->arena, generation->bundles, bundle);
    }
    APPEND(&generation->arena, generation->bundles.items[number].flavours, flavour);
}

static void add_subprocess(Sorter *sorter, const Outline *outline) {
    Generation *generation = sorter->generation;
    const amplane_subprocess *subprocess = &outline->subprocess;
    if (subprocess->flow_count == 0)
        return;
    Likeness likeness;
    memset(&likeness, 0, sizeof likeness);
    cuts_compile(&likeness.cuts, generation->card, outline);
    likeness.is_clustered =
        needs_clustering(generation->card, outline, generation->has_running_coupling);
    likeness.clustering = likeness.is_clustered ? cluster_signature(generation->card, outline) : 0;
    likeness.scales = scale_choice(generation->card, outline, likeness.is_clustered);
    likeness.plan = subprocess->plan;
    likeness.label = generation->commands.lines.items[subprocess->label].label;
    likeness.number = generation->options.cut ? outline->number : 0;
    BundleMember flavour = {
        outline, resonance_table(&generation->arena, outline, generation->card->bwcutoff),
        .is_mirrored = false};
    add_flavour(sorter, flavour, &likeness);
    flavour.is_mirrored = true;
    if (subprocess->has_mirror)
        add_flavour(sorter, flavour, &likeness);
}

/* A beam with the polarisation P has 1 + |P| for the helicity of that sign, and 1 - |P| for any
 * other. Null if the engine's own sum serves. */
static const double *spin_factors(Generation *generation, const Bundle *bundle) {
    const amplane_subprocess *subprocess = &bundle_outline(bundle)->subprocess;
    const double *percents = generation->card->polbeam;
    if (!subprocess->is_interference && percents[0] == 0 && percents[1] == 0)
        return NULL;
    double *factors = NEW(&generation->scratch, double, (size_t)subprocess->helicity_count);
    for (int row = 0; row < subprocess->helicity_count; row++) {
        factors[row] = 1;
        for (int leg = 0; leg < subprocess->initial_legs; leg++) {
            double degree = percents[leg != bundle->description.is_mirrored] / 100;
            int8_t helicity = subprocess->helicities[row * subprocess->legs + leg];
            factors[row] *= helicity * degree > 0 ? 1 + fabs(degree) : 1 - fabs(degree);
        }
    }
    return store_copy(&generation->store, factors,
                      (size_t)subprocess->helicity_count * sizeof *factors);
}

static void limit_flows(Generation *generation, Bundle *bundle) {
    const Outline *outline = bundle_outline(bundle);
    const uint8_t *masks = cluster_flow_masks(&generation->scratch, &bundle->clustering, outline);
    bundle->flow_mask_count = (size_t)bundle->clustering.diagram_count;
    if (!masks) {
        masks = leading_flows(&generation->scratch, outline);
        bundle->flow_mask_count = masks != NULL;
    }
    if (masks)
        bundle->flow_masks =
            store_copy(&generation->store, masks,
                       bundle->flow_mask_count * (size_t)outline->subprocess.flow_count);
}

static void complete(Generation *generation, Bundle *bundle) {
    Store *store = &generation->store;
    const Outline *outline = bundle_outline(bundle);
    Integrand *description = &bundle->description;
    PartonPair *pairs = NEW(&generation->scratch, PartonPair, bundle->flavours.count);
    FOR_EACH (flavour, bundle->flavours) {
        pairs[description->flavour_count++] = flavour->partons;
        for (int leg = 0; leg < 2; leg++)
            description->columns[leg] |= 1u << flavour->partons.columns[leg];
    }
    description->flavours = store_copy(store, pairs, bundle->flavours.count * sizeof *pairs);
    description->maps = bundle->grids.maps;
    if (bundle->clustering.diagram_count)
        description->clustering = cluster_table_copy(store, &bundle->clustering);
    description->pdf = generation->pdf.table;
    for (int pdg = -HEAVIEST_QUARK; pdg <= HEAVIEST_QUARK; pdg++)
        description->parton_columns[HEAVIEST_QUARK + pdg] = pdf_column(&generation->pdf, pdg);
    description->alpha_s = generation->pdf.alpha_s;
    description->frame_legs = generation->card->me_frame;
    description->unit =
        (generation->result.is_width ? 1 : to_picobarn) * width_correction(generation, outline);
    description->spin_factors = spin_factors(generation, bundle);
    description->helicity_count = outline->subprocess.helicity_count;
    bundle->integrand = store_copy(store, description, sizeof *description);

    limit_flows(generation, bundle);
    bundle->book = book_create(store, &bundle->grids);
    arena_clear(&generation->scratch);
}

void bundles_make(Generation *generation, Outlines outlines) {
    Sorter sorter = {generation, .obstacle = "every diagram vanishes with these parameter values"};
    FOR_EACH (outline, outlines)
        add_subprocess(&sorter, outline);
    if (generation->bundles.count == 0)
        fail(AMPLANE_ERROR_INPUT, "%s", sorter.obstacle);
    FOR_EACH (bundle, generation->bundles)
        complete(generation, bundle);
}
