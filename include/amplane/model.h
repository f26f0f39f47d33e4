/* A model: particles and vertices, together with one set of parameter values.
 *
 * Any number of threads may read a model at once; one that changes it must be alone. Strings that
 * a model hands out live as long as it does. A failed change leaves the model as it was. */
#ifndef AMPLANE_MODEL_H
#define AMPLANE_MODEL_H

#include <amplane/status.h>

typedef struct amplane_model amplane_model;

/* Loads `name`, which is NAME[-RESTRICTION] or DIR[-RESTRICTION]. "sm" is built in, a DIR is a UFO
 * folder, and other names are looked up in the folders of AMPLANE_MODEL_PATH. "sm" stands in for a
 * "loop_sm" that is not there. */
AMPLANE_API amplane_status amplane_model_load(const char *name, amplane_model **model,
                                              amplane_error *error);

typedef enum amplane_width_scheme {
    AMPLANE_WIDTHS_FIXED = 0, /* a width stands in its propagator's denominator alone */
    /* √(M² - iMΓ) takes the place of M in propagators and couplings, which keeps gauge invariance.
     * The W's mass is then an input in place of G_F, and Yukawa masses are the particles' own. */
    AMPLANE_WIDTHS_COMPLEX_MASS = 1
} amplane_width_scheme;

/* amplane_model_load, which takes fixed widths, with a choice. */
AMPLANE_API amplane_status amplane_model_load_in_scheme(const char *name,
                                                        amplane_width_scheme scheme,
                                                        amplane_model **model,
                                                        amplane_error *error);
AMPLANE_API amplane_width_scheme amplane_model_width_scheme(const amplane_model *model);

typedef struct amplane_model_listing {
    size_t size;
    const char *name;
    const char *folder;              /* null if it is built in */
    const char *const *restrictions; /* sorted; "full" is always one */
    size_t restriction_count;
} amplane_model_listing;

/* Calls `visit` for each model that amplane_model_load finds by its name alone, sorted by name. No
 * model is read, so one that is listed may yet be refused. A listing is valid during its call. */
AMPLANE_API amplane_status amplane_model_list(void (*visit)(const amplane_model_listing *listing,
                                                            void *context),
                                              void *context, amplane_error *error);

/* The path of file number `index` of those that the model was loaded from, or null after the last.
 */
AMPLANE_API const char *amplane_model_file(const amplane_model *model, size_t index);

/* All that a model was loaded from, so that it can be loaded where its files are absent. */
typedef struct amplane_model_source {
    size_t size;
    const char *name;
    amplane_width_scheme scheme;
    size_t file_count;
    const char *const *file_names; /* of which only the last part counts */
    const char *const *file_texts;
} amplane_model_source;

AMPLANE_API amplane_status amplane_model_get_source(const amplane_model *model,
                                                    amplane_model_source *source,
                                                    amplane_error *error);

/* Reads no file. The model has its default values. */
AMPLANE_API amplane_status amplane_model_load_source(const amplane_model_source *source,
                                                     amplane_model **model, amplane_error *error);

/* A copy whose parameters can be changed apart. It is cheap: the structure is shared. */
AMPLANE_API amplane_status amplane_model_copy(const amplane_model *source, amplane_model **copy,
                                              amplane_error *error);

/* Processes created from the model stay valid. Null is accepted. */
AMPLANE_API void amplane_model_free(amplane_model *model);

/* Takes all inputs from an SLHA parameter card. One that the card lacks returns to its default,
 * and a process that needs it warns. Entries that the model derives or fixes are ignored, with a
 * warning if their value differs. */
AMPLANE_API amplane_status amplane_model_read_card(amplane_model *model, const char *path,
                                                   amplane_error *error);

/* The same for a card in memory. Messages call it `name`. */
AMPLANE_API amplane_status amplane_model_parse_card(amplane_model *model, const char *text,
                                                    const char *name, amplane_error *error);

/* Writes the values in use as a card, as snprintf does: at most `capacity` bytes with the
 * terminator, and returns the whole card's length. Reading it back gives the same bits. It keeps
 * the decay tables of the card that was read last, and all in it that the model does not use. An
 * automatic width is written as its number, with its own table. */
AMPLANE_API size_t amplane_model_write_card(const amplane_model *model, char *text,
                                            size_t capacity);

/* Sets an input and recomputes what derives from it. `name` is a parameter's ("MT", "mdl_MT") or a
 * card entry's ("mass 6", "decay 6", "width 6", "nmix 1 2"), in any letter case. A parameter that
 * the model derives or fixes is refused. */
AMPLANE_API amplane_status amplane_model_set(amplane_model *model, const char *name, double value,
                                             amplane_error *error);

/* Where amplane_model_transfer has taken an input's value from. */
typedef enum amplane_origin {
    AMPLANE_ORIGIN_SOURCE = 0, /* also for what is no input, or is 0 by default */
    AMPLANE_ORIGIN_ZEROED = 1,
    AMPLANE_ORIGIN_DEFAULT = 2
} amplane_origin;

/* Gives `model` the physics of `source`, which may be another model. Masses and widths go by their
 * particles, electroweak constants by their meaning, and other inputs by their names. An input that
 * the source lacks becomes 0, as befits a Wilson coefficient; but it keeps its default if it is a
 * mass or a width, or if a coupling would be infinite. origins[k] becomes the amplane_origin of
 * parameter number k, of `count`, which is amplane_model_parameter_count. */
AMPLANE_API amplane_status amplane_model_transfer(amplane_model *model, const amplane_model *source,
                                                  uint8_t *origins, size_t count,
                                                  amplane_error *error);

/* As amplane_model_load was given it. */
AMPLANE_API const char *amplane_model_name(const amplane_model *model);

/* Tells models apart by their particles, formulas, vertices and restriction, whatever the values
 * in use. */
AMPLANE_API uint32_t amplane_model_checksum(const amplane_model *model);

/* The name of coupling order number `index`, or null after the last. */
AMPLANE_API const char *amplane_model_order(const amplane_model *model, size_t index);

/* Warning number `index` of those that loading, cards and settings have raised so far, or null
 * after the last. A copy starts with none. */
AMPLANE_API const char *amplane_model_warning(const amplane_model *model, size_t index);

typedef enum amplane_parameter_kind {
    AMPLANE_PARAMETER_INPUT = 0,
    AMPLANE_PARAMETER_DERIVED = 1,
    AMPLANE_PARAMETER_FIXED = 2 /* by the restriction: to a value, or to another input */
} amplane_parameter_kind;

typedef struct amplane_parameter {
    size_t size;
    const char *name;
    const char *entry; /* its place in a card, as "mass 6"; null if it has none */
    double real, imaginary;
    amplane_parameter_kind kind;
    int32_t card_position; /* of its entry in the card read last, from 1; 0 if not there */
    int32_t auto_bodies;   /* `most_bodies` of an automatic width (widths.h); otherwise 0 */
    int32_t reserved;
} amplane_parameter;

AMPLANE_API size_t amplane_model_parameter_count(const amplane_model *model);
AMPLANE_API amplane_status amplane_model_parameter(const amplane_model *model, size_t index,
                                                   amplane_parameter *parameter,
                                                   amplane_error *error);

/* Looks up any parameter, by a name as amplane_model_set takes it. */
AMPLANE_API amplane_status amplane_model_find_parameter(const amplane_model *model,
                                                        const char *name,
                                                        amplane_parameter *parameter,
                                                        amplane_error *error);

typedef struct amplane_particle {
    size_t size;
    const char *name;
    const char *antiname;
    double mass, width, charge; /* a Majorana mass can be negative */
    int32_t pdg;
    int32_t spin;   /* 2s + 1 */
    int32_t colour; /* 1, 3, -3, 6, -6 or 8 */
    int32_t reserved;
} amplane_particle;

/* Antiparticles are listed apart from their particles. */
AMPLANE_API size_t amplane_model_particle_count(const amplane_model *model);
AMPLANE_API amplane_status amplane_model_particle(const amplane_model *model, size_t index,
                                                  amplane_particle *particle, amplane_error *error);
AMPLANE_API amplane_status amplane_model_find_particle(const amplane_model *model, int32_t pdg,
                                                       amplane_particle *particle,
                                                       amplane_error *error);

#endif
