/* A set's metadata: the YAML of lhapdf.conf, of NAME.info and of a member's header. */
#ifndef AMPLANE_PDF_INFO_H
#define AMPLANE_PDF_INFO_H

#include "pdf/axis.h"
#include "text/place.h"

typedef struct {
    const char *key;
    StringArray values; /* a scalar, or those of a list */
    Place place;
} InfoEntry;

/* Set `arena` and `name`, the subject of messages about missing keys, and zero the rest. */
typedef struct Info {
    Arena *arena;
    const char *name;
    ARRAY(InfoEntry) entries;
} Info;

/* Adds the entries of the text's first document. They override earlier ones. */
void info_parse(Info *info, const char *text, size_t size, const char *file);
void info_read(Info *info, const char *path);

/* Null if the key is absent or has no value. */
const InfoEntry *info_find(const Info *info, const char *key);

/* A fallback of NAN requires the key. */
double info_real(const Info *info, const char *key, double fallback);
int32_t info_integer(const Info *info, const char *key, int32_t fallback, int32_t least,
                     int32_t most);
Reals info_reals(const Info *info, const char *key);

/* The value's position among words such as "log, linear", in any letter case; 0 if it is absent. */
int info_choice(const Info *info, const char *key, const char *words);

/* LHAPDF's number of member 0; 0 for none. */
int32_t info_first_id(const Info *info);

#endif
