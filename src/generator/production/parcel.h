/* A block of events, made ready on any thread for whoever takes them in order. */
#ifndef AMPLANE_GENERATOR_PRODUCTION_PARCEL_H
#define AMPLANE_GENERATOR_PRODUCTION_PARCEL_H

#include "generator/record/file.h"
#include "generator/weights/weights.h"

typedef enum {
    FORM_POINTS,  /* Records */
    FORM_RECORDS, /* Records, and then each one's further weights */
    FORM_TEXT,    /* as a Les Houches file has them */
    FORM_PACKED   /* that, as a gzip member */
} ParcelForm;

typedef struct {
    uint64_t events, negative, overweight;
    double excess; /* Σ (|weight| / event_weight - 1) */
} ParcelCounts;

/* All zero is empty. It keeps its memory from one use to the next. */
typedef struct {
    Arena arena;
    ParcelCounts counts;
    double *sums; /* of weights_add_up() */
    Text bytes;
} Parcel;

/* One thread's tools. Set the first three members, and zero the rest. */
typedef struct {
    const Generation *generation;
    ParcelForm form;
    double weight_factor;

    Arena arena;
    WeightWorkspace *workspace;
    EventFormat format;
    double *ratios;
    Text text;
    Packer packer;
} Press;

/* The most events in one. */
size_t parcel_capacity(const Generation *generation);

/* Events come with ± their excess for a weight, which is changed to that in pb. */
void parcel_make(Parcel *parcel, Press *press, Record *const *records, size_t count);

void press_close(Press *press);

#endif
