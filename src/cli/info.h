/* What `amplane info` has found out, to be printed as text or as JSON. */
#ifndef AMPLANE_CLI_INFO_H
#define AMPLANE_CLI_INFO_H

#include "cli/job.h"

typedef struct {
    const char *name;
    bool is_built;
    const char *obstacle; /* null if it can run */
} BackendState;

typedef struct {
    const char *name, *folder; /* the folder is null if it is built in */
    StringArray restrictions;
} ListedModel;

typedef ARRAY(amplane_parameter) ParameterList;

typedef struct {
    ARRAY(BackendState) backends;
    ARRAY(ListedModel) models;
} InstallationInfo;

typedef struct {
    ARRAY(amplane_particle) particles; /* one of each pair of antiparticles */
    ParameterList parameters;
} ModelInfo;

typedef struct {
    amplane_options options;
    Subprocesses subprocesses;
    ParameterList inputs; /* that the values can depend on */
} ProcessInfo;

static inline const char *parameter_kind(const amplane_parameter *parameter) {
    static const char *const kinds[] = {"input", "derived", "fixed"};
    return kinds[parameter->kind];
}

static inline int contributing_helicities(const amplane_subprocess *subprocess) {
    int count = 0;
    for (int row = 0; row < subprocess->helicity_count; row++)
        count += subprocess->contributes[row];
    return count;
}

typedef struct {
    void (*installation)(Arena *arena, const InstallationInfo *info);
    void (*model)(Arena *arena, const ModelInfo *info);
    void (*process)(Arena *arena, const ProcessInfo *info);
} InfoPrinter;

extern const InfoPrinter info_as_text, info_as_json;

#endif
