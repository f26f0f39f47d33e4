/* A process is refused, or gives subprocesses in which every leg belongs to one reaction. If they
 * are few and small, their diagrams are found too. */
#include "fuzz.h"

#include "diagrams/process_set.h"

#include <string.h>

typedef struct {
    Arena arena, scratch[2];
    const Model *model;
    char *text;
} Input;

static void check(const Subprocess *subprocess) {
    REQUIRE(subprocess->leg_count >= 3 && subprocess->leg_count <= MAX_LEGS);
    REQUIRE(subprocess->symmetry_factor >= 1);
    unsigned seen = 0;
    FOR_EACH (reaction, subprocess->reactions) {
        FOR_EACH (participant, reaction->participants) {
            if (participant->decay != NO_DECAY) {
                REQUIRE(participant->decay > reaction - subprocess->reactions.items);
                REQUIRE(participant->helicities < HELICITY_SETS - 1);
                continue;
            }
            const Leg *leg = &subprocess->legs[participant->leg];
            REQUIRE(leg->particle == participant->particle && leg->helicities);
            REQUIRE(!(leg->helicities & HELICITY_AUXILIARY) && !participant->helicities);
            REQUIRE(!(seen >> participant->leg & 1));
            seen |= 1u << participant->leg;
        }
    }
    REQUIRE(seen == (1u << subprocess->leg_count) - 1);
}

static void parse(void *context) {
    Input *input = context;
    const ProcessLines lines =
        process_parse(&input->arena, input->model, input->text, (DecayTest){0});
    double work = 0;
    FOR_EACH (line, lines) {
        REQUIRE(line->candidates.count > 0);
        FOR_EACH (candidate, line->candidates) {
            check(candidate);
            work += 1 << 2 * candidate->leg_count;
        }
    }
    if (work < 1e6)
        REQUIRE(process_set_create(&input->arena, input->scratch, input->model, input->text)
                    .members.count > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Model *model;
    if (!model)
        REQUIRE(model_load("sm", AMPLANE_WIDTHS_FIXED, &model, NULL) == AMPLANE_OK);
    Input input = {.model = model, .text = strndup((const char *)data, size)};
    REQUIRE(input.text);
    attempt(parse, &input, NULL);
    arena_clear(&input.arena);
    arena_clear(&input.scratch[0]);
    arena_clear(&input.scratch[1]);
    free(input.text);
    return 0;
}
