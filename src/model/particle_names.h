#ifndef AMPLANE_MODEL_PARTICLE_NAMES_H
#define AMPLANE_MODEL_PARTICLE_NAMES_H

/* MadGraph's name for a particle of the SM or MSSM, whatever the model calls it. Null for others.
 */
const char *conventional_particle_name(int pdg);

#endif
