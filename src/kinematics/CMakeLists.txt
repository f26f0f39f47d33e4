amplane_add_part(kinematics rambo.c)
