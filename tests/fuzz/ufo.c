/* A UFO is refused, or gives a model whose indices are in range. The input is the model's files in
 * the order of UfoFile, then a restriction, with a form feed between one and the next. */
#include "fuzz.h"

#include "model/build.h"
#include "model/point/settings.h"
#include "model/ufo/ufo.h"
#include "process/process.h"

#include <string.h>

typedef struct {
    Arena arena, scratch;
    char *text;
} Input;

/* Each summed index must occur twice, so their sum as bits must vanish. */
static void check_structure(const Structure *structure, int leg_count) {
    FOR_EACH (monomial, structure->monomials) {
        uint64_t unpaired = 0;
        FOR_EACH (symbol, monomial->symbols) {
            for (int i = 0; i < 4; i++) {
                REQUIRE(symbol->index[i] % TENSOR_INDEX <= leg_count && symbol->index[i] >= -64);
                if (symbol->index[i] < 0)
                    unpaired ^= (uint64_t)1 << (-1 - symbol->index[i]);
            }
        }
        REQUIRE(unpaired == 0);
    }
}

/* The kernel trusts the height of the stack. */
static void check_form_factor(const Model *model, const FormFactor *form_factor) {
    int height = 0;
    FOR_EACH (step, form_factor->steps) {
        REQUIRE(step->factor == NO_FACTOR || (size_t)step->factor < model->factors.count);
        height += step->kind <= GATE_INPUT                            ? 1
                  : step->kind < GATE_ADD || step->kind == GATE_POWER ? 0
                  : step->kind == GATE_SELECT                         ? -2
                                                                      : -1;
        REQUIRE(height >= 1 && height <= FORM_STACK);
    }
    REQUIRE(height == 1);
}

static void check_vertex(const Model *model, const Vertex *vertex) {
    for (int i = 0; i < vertex->leg_count; i++)
        REQUIRE((size_t)vertex->particles[i] < model->particles.count);
    FOR_EACH (term, vertex->terms) {
        check_structure(&model->colours.items[term->colour], vertex->leg_count);
        check_structure(&model->lorentz.items[term->lorentz], vertex->leg_count);
        FOR_EACH (part, model->couplings.items[term->coupling].parts)
            REQUIRE(part->factor == NO_FACTOR || (size_t)part->factor < model->factors.count);
    }
}

static void load(void *context) {
    Input *input = context;
    UfoText files[UFO_FILE_COUNT];
    char *rest = input->text;
    for (int i = 0; i < UFO_FILE_COUNT; i++)
        files[i] = (UfoText){"fuzz.py", strsep(&rest, "\f")};
    Draft *draft = ufo_parse(&input->scratch, files);
    draft->name = "fuzz";
    if (rest)
        ufo_take_card(&input->scratch, draft, (UfoText){"fuzz.dat", rest}, UFO_RESTRICT);
    const Model model = model_build(&input->arena, &input->scratch, draft);
    arena_clear(&input->scratch);

    FOR_EACH (vertex, model.vertices)
        check_vertex(&model, vertex);
    FOR_EACH (form_factor, model.form_factors)
        check_form_factor(&model, form_factor);
    FOR_EACH (particle, model.particles)
        if (particle->has_propagator && custom_propagator(particle, false) != VANISHING_STRUCTURE)
            check_structure(&model.lorentz.items[custom_propagator(particle, false)], 2);
    REQUIRE(point_write_card(point_create(&input->arena, &model), NULL, 0) > 0);
    process_parse(&input->arena, &model, "all > all all", (DecayTest){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {.scratch = {.limit = 64 << 20, .purpose = "the model"},
                   .text = strndup((const char *)data, size)};
    REQUIRE(input.text);
    attempt(load, &input, NULL);
    arena_clear(&input.scratch);
    arena_clear(&input.arena);
    free(input.text);
    return 0;
}
