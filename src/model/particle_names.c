#include "model/particle_names.h"

#include "support/arena.h"

static const struct {
    int pdg;
    const char *name, *antiname;
} names[] = {
    {1, "d", "d~"},
    {2, "u", "u~"},
    {3, "s", "s~"},
    {4, "c", "c~"},
    {5, "b", "b~"},
    {6, "t", "t~"},
    {11, "e-", "e+"},
    {12, "ve", "ve~"},
    {13, "mu-", "mu+"},
    {14, "vm", "vm~"},
    {15, "ta-", "ta+"},
    {16, "vt", "vt~"},
    {21, "g", NULL},
    {22, "a", NULL},
    {23, "z", NULL},
    {24, "w+", "w-"},
    {35, "h2", NULL},
    {36, "h3", NULL},
    {37, "h+", "h-"},
    {1000001, "dl", "dl~"},
    {2000001, "dr", "dr~"},
    {1000002, "ul", "ul~"},
    {2000002, "ur", "ur~"},
    {1000003, "sl", "sl~"},
    {2000003, "sr", "sr~"},
    {1000004, "cl", "cl~"},
    {2000004, "cr", "cr~"},
    {1000005, "b1", "b1~"},
    {2000005, "b2", "b2~"},
    {1000006, "t1", "t1~"},
    {2000006, "t2", "t2~"},
    {1000011, "el-", "el+"},
    {2000011, "er-", "er+"},
    {1000012, "sve", "sve~"},
    {1000013, "mul-", "mul+"},
    {2000013, "mur-", "mur+"},
    {1000014, "svm", "svm~"},
    {1000015, "ta1-", "ta1+"},
    {2000015, "ta2-", "ta2+"},
    {1000016, "svt", "svt~"},
    {1000021, "go", NULL},
    {1000022, "n1", NULL},
    {1000023, "n2", NULL},
    {1000025, "n3", NULL},
    {1000035, "n4", NULL},
    {1000024, "x1+", "x1-"},
    {1000037, "x2+", "x2-"},
};

const char *conventional_particle_name(int pdg) {
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].pdg == pdg || -names[i].pdg == pdg)
            return pdg > 0 ? names[i].name : names[i].antiname;
    return NULL;
}
