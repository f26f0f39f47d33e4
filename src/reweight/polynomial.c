#include "reweight/polynomial.h"

#include <amplane/terms.h>
#include <string.h>

static amplane_parameter parameter_at(const Sample *sample, size_t number) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_model_parameter(sample->model, number, &parameter, NULL);
    return parameter;
}

static const amplane_process *own_process(Sample *sample) {
    if (sample->process.lines.count == 0)
        fail(AMPLANE_ERROR_INPUT, "a polynomial needs the process, which %s does not state",
             sample->reader.input.name);
    const Banner *banner = &sample->banner;
    if (sample->options.helicity == AMPLANE_SAMPLE_HELICITY_EVENT || banner->has_polarised_pdfs ||
        banner->polarisations[0] != 0 || banner->polarisations[1] != 0)
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "a polynomial is summed over helicities, so it can follow neither the events' nor "
             "polarised beams");
    amplane_process **process = sample_new_processes(sample, 1);
    if (amplane_process_create(sample->model,
                               commands_process(&sample->scratch, &sample->process, true),
                               &sample->engine, process, &sample->error))
        rethrow_in(&sample->error, "the process of %s", sample->reader.input.name);
    return *process;
}

static bool is_standard(amplane_parameter input) {
    static const char *const blocks[] = {"mass ", "decay ", "sminputs ", "yukawa "};
    for (size_t k = 0; input.entry && k < COUNT_OF(blocks); k++)
        if (starts_with(input.entry, blocks[k]))
            return true;
    return false;
}

static void take_all(Sample *sample, const amplane_process *process, SamplePolynomial *polynomial) {
    const size_t count = amplane_model_parameter_count(sample->model);
    uint8_t *depends = NEW(&sample->arena, uint8_t, count);
    if (amplane_process_dependencies(process, depends, count, &sample->error))
        rethrow(&sample->error);
    for (int32_t input = 0, degree; (size_t)input < count; input++) {
        const amplane_parameter parameter = parameter_at(sample, (size_t)input);
        if (!depends[input] || is_standard(parameter))
            continue;
        const amplane_status status =
            amplane_process_polynomial_degree(process, &input, 1, &degree, &sample->error);
        if (status == AMPLANE_OK)
            APPEND(&sample->arena, polynomial->inputs, input);
        else if (status == AMPLANE_ERROR_UNSUPPORTED)
            notify(sample, AMPLANE_NOTICE_NOTE, "%s keeps its value, since %s", parameter.name,
                   sample->error.message);
        else
            rethrow(&sample->error);
    }
    if (polynomial->inputs.count == 0)
        fail(AMPLANE_ERROR_INPUT,
             "'all' finds no input for a polynomial, since it leaves out masses, widths, Yukawa "
             "couplings and the block SMINPUTS: name the inputs");
}

static void take_named(Sample *sample, const amplane_process *process,
                       SamplePolynomial *polynomial) {
    static const char separators[] = ", \t";
    const char *rest = sample->options.polynomial;
    for (size_t length; *(rest += strspn(rest, separators)); rest += length) {
        length = strcspn(rest, separators);
        int32_t input;
        if (amplane_process_find_input(process, text_copy(&sample->arena, rest, length), &input,
                                       &sample->error))
            rethrow(&sample->error);
        APPEND(&sample->arena, polynomial->inputs, input);
    }
}

/* Adds the products of `term` with `degree` more factors: 1, or one of the first `count` inputs. */
static void add_terms(Sample *sample, SamplePolynomial *polynomial, Hypothesis term, size_t count,
                      int32_t degree) {
    Arena *arena = &sample->arena;
    const char *others = term.id;
    term.id = others ? others : "1";
    term.description = arena_format(arena, "the coefficient of %s\n", term.id);
    APPEND(arena, polynomial->terms, term);
    for (size_t k = 0; degree > 0 && k < count; k++) {
        const char *name = parameter_at(sample, (size_t)polynomial->inputs.items[k]).name;
        term.id = others ? arena_format(arena, "%s*%s", name, others) : name;
        add_terms(sample, polynomial, term, k + 1, degree - 1);
    }
}

const SamplePolynomial *sample_polynomial(Sample *sample) {
    static const Launch no_changes = {0};
    SamplePolynomial *polynomial = NEW(&sample->arena, SamplePolynomial, 1);
    const amplane_process *process = own_process(sample);
    if (is_word(sample->options.polynomial, "all"))
        take_all(sample, process, polynomial);
    else
        take_named(sample, process, polynomial);
    const int32_t count = (int32_t)polynomial->inputs.count;
    if (amplane_process_polynomial_degree(process, polynomial->inputs.items, count,
                                          &polynomial->degree, &sample->error))
        rethrow(&sample->error);
    if (amplane_polynomial_size(count, polynomial->degree) > MAX_POINTS)
        fail(AMPLANE_ERROR_LIMIT,
             "a polynomial of degree %d in %d inputs has more than the limit of %d weights",
             polynomial->degree, count, MAX_POINTS);

    /* Their values do not enter, but this shows which subprocesses they switch on. */
    amplane_model *model = sample_copy_model(sample, sample->model);
    FOR_EACH (input, polynomial->inputs)
        if (amplane_model_set(model, parameter_at(sample, (size_t)*input).name, 1, &sample->error))
            rethrow(&sample->error);
    add_terms(sample, polynomial, (Hypothesis){.launch = &no_changes, .model = model},
              polynomial->inputs.count, polynomial->degree);
    return polynomial;
}
