#include "reweight/polynomials/monomials.h"

#include "reweight/matching/madspin.h"

#include <amplane/terms.h>
#include <string.h>

/* With all of MadSpin's decays, which can bring in further inputs and raise the degree. */
static const amplane_process *own_process(Sample *sample) {
    if (sample->process.lines.count == 0)
        fail_with((Fault){.remedy = AMPLANE_REMEDY_PROCESS},
                  "a polynomial needs the process, which %s does not state",
                  sample->reader.input.name);
    if (sample->options.helicity == AMPLANE_SAMPLE_HELICITY_EVENT)
        fail_with(
            (Fault){.status = AMPLANE_ERROR_UNSUPPORTED, .remedy = AMPLANE_REMEDY_SUM_HELICITIES},
            "a polynomial cannot follow the events' helicities");
    Theory theory = theory_of_sample(sample);
    const Planned *plan = theory_lines(sample, &theory);
    if (sample->banner.madspin.decays.count > 0 && !sample->options.process)
        plan = madspin_whole_process(sample, &theory);
    return plan->process;
}

static bool is_standard(amplane_parameter input) {
    static const char *const blocks[] = {"mass ", "decay ", "sminputs ", "yukawa ",
                                         "amplane_running "};
    for (size_t k = 0; input.entry && k < COUNT_OF(blocks); k++)
        if (starts_with(input.entry, blocks[k]))
            return true;
    return false;
}

static void take_all(Sample *sample, const amplane_process *process, Monomials *monomials) {
    const size_t count = amplane_model_parameter_count(sample->model);
    uint8_t *depends = NEW(&sample->arena, uint8_t, count);
    if (amplane_process_dependencies(process, depends, count, &sample->error))
        rethrow(&sample->error);
    for (int32_t input = 0, degree; (size_t)input < count; input++) {
        const amplane_parameter parameter = parameter_at(sample->model, (size_t)input);
        if (!depends[input] || is_standard(parameter))
            continue;
        const amplane_status status =
            amplane_process_polynomial_degree(process, &input, 1, &degree, &sample->error);
        if (status == AMPLANE_OK)
            APPEND(&sample->arena, monomials->inputs, input);
        else if (status == AMPLANE_ERROR_UNSUPPORTED)
            notify(sample, AMPLANE_NOTICE_NOTE, "%s keeps its value, since %s", parameter.name,
                   sample->error.message);
        else
            rethrow(&sample->error);
    }
    if (monomials->inputs.count == 0)
        fail(AMPLANE_ERROR_INPUT,
             "'all' finds no input for a polynomial, since it leaves out masses, widths, Yukawa "
             "couplings and the block SMINPUTS: name the inputs");
}

static void take_named(Sample *sample, const amplane_process *process, Monomials *monomials) {
    static const char separators[] = ",; \t\r\n";
    const char *rest = sample->options.polynomial;
    for (size_t length; *(rest += strspn(rest, separators)); rest += length) {
        length = strcspn(rest, separators);
        int32_t input;
        if (amplane_process_find_input(process, text_copy(&sample->arena, rest, length), &input,
                                       &sample->error))
            rethrow(&sample->error);
        APPEND(&sample->arena, monomials->inputs, input);
    }
}

const Monomials *monomials_of(Sample *sample) {
    Monomials *monomials = NEW(&sample->arena, Monomials, 1);
    const amplane_process *process = own_process(sample);
    if (is_word(sample->options.polynomial, "all"))
        take_all(sample, process, monomials);
    else
        take_named(sample, process, monomials);
    const int32_t count = (int32_t)monomials->inputs.count;
    if (amplane_process_polynomial_degree(process, monomials->inputs.items, count,
                                          &monomials->degree, &sample->error))
        rethrow(&sample->error);
    monomials->count = amplane_polynomial_size(count, monomials->degree);
    if (monomials->count > MAX_POINTS)
        fail(AMPLANE_ERROR_LIMIT,
             "a polynomial of degree %d in %d inputs has more than the limit of %d weights",
             monomials->degree, count, MAX_POINTS);
    return monomials;
}

/* Adds the products of `term` with `degree` more factors: 1, or one of the first `count` names.
 * The id "1" is taken, by the first of MadGraph's scale variations. */
static void add_terms(Arena *arena, Hypotheses *terms, Hypothesis term, const char *const *names,
                      size_t count, int32_t degree) {
    const char *others = term.id;
    term.id = others ? others : "constant";
    term.description = arena_format(arena, "the coefficient of %s\n", others ? others : "1");
    APPEND(arena, *terms, term);
    for (size_t k = 0; degree > 0 && k < count; k++) {
        term.id = others ? arena_format(arena, "%s*%s", names[k], others) : names[k];
        add_terms(arena, terms, term, names, k + 1, degree - 1);
    }
}

Hypotheses monomials_as_weights(Sample *sample, const Monomials *monomials) {
    static const Launch no_changes = {0};
    /* The values do not enter, but they show which subprocesses the inputs switch on. They differ,
     * so that none cancels another. */
    amplane_model *model = sample_copy_model(sample, sample->model);
    StringArray names = {0};
    FOR_EACH (input, monomials->inputs) {
        const char *name = parameter_at(model, (size_t)*input).name;
        APPEND(&sample->arena, names, name);
        if (amplane_model_set(model, name, 0.3 + 0.001 * (double)names.count, &sample->error))
            rethrow(&sample->error);
    }
    Hypotheses terms = {0};
    add_terms(&sample->arena, &terms, (Hypothesis){.launch = &no_changes, .model = model},
              names.items, names.count, monomials->degree);
    return terms;
}
