/* What a process shares with all that are rebound from it: diagrams, plans, programs, back end. */
#ifndef AMPLANE_API_FAMILY_H
#define AMPLANE_API_FAMILY_H

#include "backend/backend.h"
#include "codegen/compile.h"
#include "diagrams/process_set.h"

#include <pthread.h>

enum { PLANNING_BYTES = 2000 << 20 };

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

typedef struct PlanEntry {
    struct PlanEntry *next;
    const Plan *plan;
    const int8_t *helicities;
    Variant *variants[VARIANT_COUNT];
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
} Family;

amplane_status family_create(const Model *model, const char *text, amplane_options options,
                             unsigned gauge_legs, Family **family, amplane_error *error);
void family_release(Family *family);

/* attempt() with the lock held. */
amplane_status family_attempt(Family *family, void (*work)(void *context), void *context,
                              amplane_error *error);

/* These two are for such work, and make what is missing. */
PlanEntry *family_plan(Family *family, size_t diagrams, const Point *point);
const Variant *family_variant(Family *family, PlanEntry *entry, int variant);

/* Also for such work: a new program for the results and the precision that `wish` has. It leaves
 * the second scratch arena alone. The caller keeps it where family_release() finds it. */
Variant *family_compile(Family *family, const Plan *plan, Recipe wish);

#endif
