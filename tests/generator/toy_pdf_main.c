/* write_toy_pdf FOLDER NAME ID: the toy proton, for tests that are not written in C. */
#include "toy_pdf.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    toy_pdf_write(argv[1], argv[2], (int32_t)strtol(argv[3], NULL, 10));
    return 0;
}
