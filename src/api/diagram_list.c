/* Each diagram's propagators, for the public interface. */
#include "api/describe.h"
#include "diagrams/listing.h"

#include <amplane/terms.h>

typedef struct {
    Family *family;
    const Member *member;
    size_t *count, capacity;
    uint32_t *propagators;
    int32_t *particles;
} DiagramListing;

/* By line. The member's own propagators stand where those of the shared diagrams do. */
static InternalLine *lines_of_member(Family *family, const Diagrams *diagrams,
                                     const Member *member) {
    Arena *scratch = family->scratch;
    int *places = NEW(scratch, int, diagrams->lines.count);
    InternalLines shared = propagators_list(scratch, scratch, family->model, diagrams, places);
    InternalLine *lines = NEW(scratch, InternalLine, diagrams->lines.count);
    for (size_t k = 0; k < diagrams->lines.count; k++) {
        size_t place = (size_t)places[k];
        if (diagrams->lines.items[k].kind != LINE_PROPAGATED)
            continue;
        bool is_alike = place < member->propagators.count &&
                        member->propagators.items[place].legs == shared.items[place].legs;
        lines[k] = (is_alike ? member->propagators : shared).items[place];
    }
    return lines;
}

static void list_diagrams(void *context) {
    const DiagramListing *listing = context;
    Family *family = listing->family;
    const Diagrams *diagrams = &family->set.diagrams.items[listing->member->diagrams];
    const DiagramNumbering numbering = diagrams_number(family->scratch, family->model, diagrams);
    const InternalLine *own = lines_of_member(family, diagrams, listing->member);
    const int width = diagrams->subprocess->leg_count - 3;
    *listing->count = (size_t)numbering.count;
    for (size_t number = 0; number < numbering.count && number < listing->capacity; number++) {
        int lines[MAX_LEGS], count = diagram_lines(&numbering, number, lines);
        for (int k = 0; k < width; k++) {
            int place = k < count ? 0 : k;
            for (int other = 0; k < count && other < count; other++)
                place += own[lines[other]].legs > own[lines[k]].legs;
            size_t cell = number * (size_t)width + (size_t)place;
            if (listing->propagators)
                listing->propagators[cell] = k < count ? own[lines[k]].legs : 0;
            else
                listing->particles[cell] =
                    k < count ? family->model->particles.items[own[lines[k]].particle].pdg : 0;
        }
    }
}

static amplane_status tell_diagrams(const amplane_process *process, size_t subprocess,
                                    DiagramListing listing, amplane_error *error) {
    if (!process || !listing.count ||
        (listing.capacity && !listing.propagators && !listing.particles))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process or a result is null");
    const amplane_status status = find_member(process, subprocess, &listing.member, error);
    if (!listing.member)
        return status;
    listing.family = process->family;
    return family_attempt(process->family, list_diagrams, &listing, error);
}

amplane_status amplane_process_diagrams(const amplane_process *process, size_t subprocess,
                                        size_t *count, uint32_t *propagators, size_t capacity,
                                        amplane_error *error) {
    return tell_diagrams(
        process, subprocess,
        (DiagramListing){.count = count, .capacity = capacity, .propagators = propagators}, error);
}

amplane_status amplane_process_diagram_particles(const amplane_process *process, size_t subprocess,
                                                 int32_t *pdg, size_t capacity,
                                                 amplane_error *error) {
    return tell_diagrams(
        process, subprocess,
        (DiagramListing){.count = &(size_t){0}, .capacity = capacity, .particles = pdg}, error);
}
