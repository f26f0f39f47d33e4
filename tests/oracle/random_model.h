/* Random UFO models. They respect no symmetry but Lorentz's and colour, so that no error can
 * cancel, and masses and couplings are near 1, so that no term is too small to matter. */
#ifndef AMPLANE_TESTS_ORACLE_RANDOM_MODEL_H
#define AMPLANE_TESTS_ORACLE_RANDOM_MODEL_H

/* Writes the files into a folder that exists. The orders are A, B and C. */
void random_model_write(const char *folder);

/* Removes them, and the folder. */
void random_model_remove(const char *folder);

#endif
