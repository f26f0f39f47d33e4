from __future__ import division
from object_library import all_particles, Particle
import parameters as Param
import propagators as Prop

g = Particle(pdg_code = 21, name = 'g', antiname = 'g', spin = 3, color = 8, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'g', antitexname = 'g')
a = Particle(pdg_code = 22, name = 'a', antiname = 'a', spin = 3, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'a', antitexname = 'a')
Z = Particle(pdg_code = 23, name = 'Z', antiname = 'Z', spin = 3, color = 1, charge = 0,
             mass = Param.MZ, width = Param.WZ, texname = 'Z', antitexname = 'Z')
u = Particle(pdg_code = 2, name = 'u', antiname = 'u~', spin = 2, color = 3, charge = 2/3,
             mass = Param.ZERO, width = Param.ZERO, texname = 'u', antitexname = 'u~')
u__tilde__ = u.anti()
d = Particle(pdg_code = 1, name = 'd', antiname = 'd~', spin = 2, color = 3, charge = -1/3,
             mass = Param.ZERO, width = Param.ZERO, texname = 'd', antitexname = 'd~')
d__tilde__ = d.anti()
e__minus__ = Particle(pdg_code = 11, name = 'e-', antiname = 'e+', spin = 2, color = 1, charge = -1,
                      mass = Param.ZERO, width = Param.ZERO, texname = 'e-', antitexname = 'e+')
e__plus__ = e__minus__.anti()
Y = Particle(pdg_code = 39, name = 'Y', antiname = 'Y', spin = 7, color = 1, charge = 0,
             mass = Param.MX, width = Param.ZERO, texname = 'Y', antitexname = 'Y')
six = Particle(pdg_code = 9000006, name = 'six', antiname = 'six~', spin = 1, color = 6, charge = 4/3,
               mass = Param.MX, width = Param.ZERO, texname = 'six', antitexname = 'six~')
six__tilde__ = six.anti()
trip = Particle(pdg_code = 9000007, name = 'trip', antiname = 'trip~', spin = 1, color = 3, charge = -1/3,
                mass = Param.MX, width = Param.ZERO, texname = 'trip', antitexname = 'trip~')
trip__tilde__ = trip.anti()
Zp = Particle(pdg_code = 32, name = 'Zp', antiname = 'Zp', spin = 3, color = 1, charge = 0,
              mass = Param.MX, width = Param.ZERO, texname = 'Zp', antitexname = 'Zp',
              propagator = Prop.Contact)
G0 = Particle(pdg_code = 250, name = 'G0', antiname = 'G0', spin = 1, color = 1, charge = 0,
              mass = Param.MZ, width = Param.WZ, texname = 'G0', antitexname = 'G0',
              goldstone = True)
ghG = Particle(pdg_code = 82, name = 'ghG', antiname = 'ghG~', spin = -1, color = 8, charge = 0,
               mass = Param.ZERO, width = Param.ZERO, texname = 'ghG', antitexname = 'ghG~')
ghG__tilde__ = ghG.anti()
