/* What a process shares with all that are rebound from it: diagrams, plans, programs, back end. */
#ifndef AMPLANE_API_FAMILY_H
#define AMPLANE_API_FAMILY_H

#include "backend/backend.h"
#include "codegen/compile.h"
#include "diagrams/process_set.h"

#include <pthread.h>

enum { PLANNING_BYTES = 2000 << 20 };

static inline Arena scratch_arena(Interruption interruption) {
    return (Arena){.limit = PLANNING_BYTES, .purpose = "planning", .interruption = interruption};
}

static inline Arena kept_arena(void) {
    return (Arena){.limit = 4 * (size_t)PLANNING_BYTES, .purpose = "the set of plans"};
}

/* A plan's programs are numbered by what they yield, and then by their precision. */
enum { VARIANT_COUNT = 2 * WANT_COMBINATIONS };

typedef struct {
    const Compiled *compiled;
    Loaded loaded;
} Variant;

/* Tells apart a plan's programs for quadratic forms. It is compared by its bytes. */
typedef struct {
    InquiryKind kind;
    int leg_count, state_count, legs[MAX_OPEN_LEGS];
    int number_count; /* of the inputs that it varies, or of the diagrams that it groups */
    int degree;
} Inquiry;

typedef struct InquiryVariant {
    struct InquiryVariant *next;
    Inquiry inquiry;
    IntArray key; /* the inquiry's numbers, and the pattern of its variation */
    Variant *variant;
} InquiryVariant;

/* The programs that all plans alike to `plan` share. */
typedef struct Programs {
    struct Programs *next;
    const Plan *plan;
    pthread_mutex_t lock; /* guards the rest, and may be taken with the family's held */
    Arena arena;
    Variant *variants[VARIANT_COUNT];
} Programs;

typedef struct PlanEntry {
    struct PlanEntry *next;
    const Plan *plan;
    const int8_t *helicities;
    Arena arena; /* of those two */
    Programs *programs;
    InquiryVariant *inquiries;
} PlanEntry;

typedef struct {
    atomic_int references;
    const Model *model;
    amplane_options options;
    PlanOptions plan_options;
    Backend backend;
    ProcessSet set;

    pthread_mutex_t lock; /* guards the arenas, and the plans and routines that are added later */
    Arena arena, scratch[2];
    PlanEntry **plans; /* a list for each set of diagrams */
    Programs *programs;
    atomic_size_t kept_bytes; /* in the arenas of all entries and programs */
} Family;

amplane_status family_create(const Model *model, const char *text, amplane_options options,
                             unsigned gauge_legs, Family **family, amplane_error *error);
void family_release(Family *family);

/* attempt() with the lock held. */
amplane_status family_attempt(Family *family, void (*work)(void *context), void *context,
                              amplane_error *error);

/* For such work: a new program for the results and the precision that `wish` has. It leaves
 * the second scratch arena alone. The caller keeps it where family_release() finds it. */
Variant *family_compile(Family *family, const Plan *plan, Recipe wish);

/* Makes the programs for these results if they are missing. This needs no lock, so threads
 * compile different plans side by side. */
amplane_status family_prepare(Family *family, Programs *programs, unsigned wanted,
                              Interruption interruption, amplane_error *error);

/* Fails once the arenas of the entries and programs together pass the limit of one. */
void family_count_kept(Family *family, size_t bytes);

#endif
