/* What the tests of the bridges share. They run in cli/shell.h's scratch folder. */
#ifndef AMPLANE_TESTS_BRIDGE_SUPPORT_H
#define AMPLANE_TESTS_BRIDGE_SUPPORT_H

#include "cli/shell.h"

#include <amplane/amplane.h>

#define DATA SOURCE_DIR "/tests/data"
#define MOCK_P "mock-dir/SubProcesses/P1_gg_ululxg"

#define LISTING "(cd mock-dir && find . | sort && find . -type f | sort | xargs cksum)"

enum { POINTS = 8, MOST_LEGS = 6 };

typedef struct {
    double momenta[POINTS * MOST_LEGS * 4]; /* [POINTS][legs][4] */
    double values[POINTS];
} Reference;

/* From tests/data/reference/NAME.ref. */
Reference read_reference(const char *name, int legs);

/* Makes mock-dir afresh. */
void make_mock(void);

void assert_near(double value, double expected, double tolerance);

/* With a card of tests/data/reference/cards. */
amplane_process *create_process(const char *model, const char *card, const char *text);
amplane_subprocess first_subprocess(const amplane_process *process);

/* Sets a function pointer to the library's symbol. */
void load_symbol(void *library, const char *name, void *pointer);

#endif
