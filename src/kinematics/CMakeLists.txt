amplane_add_part(kinematics momenta.c rambo.c)
