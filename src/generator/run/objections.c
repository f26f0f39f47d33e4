#include "generator/run/objections.h"

#include "generator/run/classes.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

static Objection senseless_if(bool condition, const char *reason) {
    return condition ? (Objection){AMPLANE_ERROR_INPUT, reason} : (Objection){0};
}

static Objection unsupported_if(bool condition, const char *reason) {
    return condition ? (Objection){AMPLANE_ERROR_UNSUPPORTED, reason} : (Objection){0};
}

static bool is_decay(Proposal proposal) {
    return proposal.outlines.items->subprocess.initial_legs == 1;
}

static bool has_pdf(Proposal proposal) {
    return proposal.card->lpp[proposal.beam] != 0;
}

Objection object_to_beam(Proposal proposal) {
    int kind = proposal.card->lpp[proposal.beam];
    return unsupported_if(
        kind < -1 || kind > 1,
        "a beam has a fixed energy (0), or is of protons (1) or antiprotons (-1)");
}

Objection object_to_energy(Proposal proposal) {
    double energy = proposal.card->ebeam[proposal.beam];
    if (is_decay(proposal))
        return (Objection){0};
    if (has_pdf(proposal))
        return unsupported_if(energy < 10,
                              "a proton's mass is neglected, so it needs 10 GeV or more; for a "
                              "fixed target give both beams half of the collision's energy");
    FOR_EACH (outline, proposal.outlines)
        if (energy <= 0 || energy < fabs(outline->subprocess.masses[proposal.beam]))
            return senseless_if(true, "it must be above 0, and at least the particle's mass");
    return (Objection){0};
}

Objection object_to_polarisation(Proposal proposal) {
    double percent = proposal.card->polbeam[proposal.beam];
    if (fabs(percent) > 100)
        return senseless_if(true, "it must lie between -100 and 100");
    if (is_decay(proposal))
        return unsupported_if(percent != 0, "a decay has no beams");
    return unsupported_if(percent != 0 && has_pdf(proposal),
                          "only a beam of fixed energy (lpp = 0) can be polarised");
}

static const char no_ions[] = "there are no beams of neutrons or ions";

Objection object_to_protons(Proposal proposal) {
    return unsupported_if(has_pdf(proposal) && proposal.card->nb_proton[proposal.beam] != 1,
                          no_ions);
}

Objection object_to_neutrons(Proposal proposal) {
    return unsupported_if(has_pdf(proposal) && proposal.card->nb_neutron[proposal.beam], no_ions);
}

Objection object_to_ion_mass(Proposal proposal) {
    return unsupported_if(!is_decay(proposal) && proposal.card->mass_ion[proposal.beam] > 1,
                          no_ions);
}

Objection object_to_pdf(Proposal proposal) {
    const RunCard *card = proposal.card;
    const char *label = card->beam_pdlabel[proposal.beam];
    if (!has_pdf(proposal))
        return (Objection){0};
    if (!*label || is_word(label, "none"))
        return senseless_if(true, "a beam of protons needs PDFs, such as nn23lo1 or lhapdf");
    return unsupported_if(!is_word(label, card->pdlabel), "both beams must have the same PDFs");
}

Objection object_to_frame(Proposal proposal) {
    unsigned legs = proposal.card->me_frame;
    FOR_EACH (outline, proposal.outlines) {
        if (legs >> outline->subprocess.legs)
            return senseless_if(true,
                                arena_format(proposal.arena, "%s has only %d legs",
                                             outline->subprocess.name, outline->subprocess.legs));
        if (leg_count(legs) == 1 && outline->subprocess.masses[first_leg(legs)] == 0)
            return senseless_if(true, "a massless leg has no rest frame");
    }
    return (Objection){0};
}

Objection object_to_matching(Proposal proposal) {
    const RunCard *card = proposal.card;
    if (card->ickkw == 1)
        return senseless_if(card->maxjetflavor > 5, "maxjetflavor must then be 5 or less");
    return unsupported_if(card->ickkw, "the choices are 0, and 1 for MLM matching");
}

Objection object_to_measure(Proposal proposal) {
    return unsupported_if(proposal.card->ktscheme != 1, "the only measure is kT, which is 1");
}

static Objection object_to_merging_cut(Proposal proposal, double scale) {
    FOR_EACH (outline, proposal.outlines) {
        LegClasses classes = leg_classes(proposal.card, outline);
        if (scale > 0 && (classes.of[CLASS_JET] | classes.of[CLASS_BOTTOM]))
            return unsupported_if(true, "there are no cuts for CKKW-L merging; set it to -1, and "
                                        "use MLM matching, or cut the jets with ptj and drjj");
    }
    return (Objection){0};
}

Objection object_to_ktdurham(Proposal proposal) {
    return object_to_merging_cut(proposal, proposal.card->ktdurham);
}

Objection object_to_ptlund(Proposal proposal) {
    return object_to_merging_cut(proposal, proposal.card->ptlund);
}

static const char no_code[] = "a card's own code is not run";

Objection object_to_bias(Proposal proposal) {
    const char *module = proposal.card->bias_module;
    return unsupported_if(*module && !is_word(module, "none") && !is_word(module, "dummy"),
                          no_code);
}

Objection object_to_functions(Proposal proposal) {
    const char *files = proposal.card->custom_fcts;
    return unsupported_if(files[strspn(files, "[] \t")], no_code);
}

Objection object_to_boost(Proposal proposal) {
    const char *filter = proposal.card->boost_event;
    return unsupported_if(*filter && !is_word(filter, "false"), "events stay in the laboratory");
}

Objection object_to_scale(Proposal proposal) {
    const RunCard *card = proposal.card;
    return senseless_if(card->fixed_ren_scale && card->scale <= 0, "it must be above 0");
}

Objection object_to_factorisation(Proposal proposal) {
    const RunCard *card = proposal.card;
    return senseless_if(has_pdf(proposal) && card->fixed_fac_scale[proposal.beam] &&
                            card->dsqrt_q2fact[proposal.beam] <= 0,
                        "it must be above 0");
}

static bool depends_on_alpha_s(Arena *arena, const Outline *outline) {
    size_t count = amplane_model_parameter_count(outline->model);
    uint8_t *depends = NEW(arena, uint8_t, count);
    amplane_error error;
    if (amplane_process_dependencies(outline->process, depends, count, &error))
        rethrow(&error);
    for (size_t k = 0; k < count; k++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        amplane_model_parameter(outline->model, k, &parameter, NULL);
        if (depends[k] && is_word(parameter.name, "aS"))
            return true;
    }
    return false;
}

static bool has_running_scale(Proposal proposal) {
    const RunCard *card = proposal.card;
    for (int beam = 0; beam < 2; beam++)
        if (card->lpp[beam] && !card->fixed_fac_scale[beam])
            return true;
    return !card->fixed_ren_scale && !is_decay(proposal) &&
           depends_on_alpha_s(proposal.arena, proposal.outlines.items);
}

Objection object_to_scale_choice(Proposal proposal) {
    int choice = proposal.card->dynamical_scale_choice;
    if (choice == -1 || (choice >= 1 && choice <= 4))
        return (Objection){0};
    if (choice == 5)
        return senseless_if(!is_decay(proposal), "that is the mass of a decaying particle");
    if (choice != 0 && choice != 10)
        return senseless_if(true, "the choices are -1, and 1 to 4");
    return unsupported_if(has_running_scale(proposal),
                          "that is a scale of your own code; set dynamical_scale_choice to -1 or "
                          "to 1 to 4, or fix the scales with fixed_ren_scale and fixed_fac_scale");
}

Objection object_to_jet_flavours(Proposal proposal) {
    int flavours = proposal.card->maxjetflavor;
    return senseless_if(flavours < 0 || flavours > 6, "it must lie between 0 and 6");
}

Objection object_to_program(Proposal proposal) {
    const char *program = proposal.card->systematics_program;
    return senseless_if(proposal.card->use_syst && !is_word(program, "systematics") &&
                            !is_word(program, "syscalc") && !is_word(program, "none"),
                        "it must be systematics, syscalc or none");
}
