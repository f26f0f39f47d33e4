from __future__ import division
from .object_library import all_particles, Particle
from . import parameters as Param

g = Particle(pdg_code = 21, name = 'g', antiname = 'g', spin = 3, color = 8, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'g', antitexname = 'g')
a = Particle(pdg_code = 22, name = 'a', antiname = 'a', spin = 3, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'a', antitexname = 'a')
Z = Particle(pdg_code = 23, name = 'Z', antiname = 'Z', spin = 3, color = 1, charge = 0,
             mass = Param.MZ, width = Param.WZ, texname = 'Z', antitexname = 'Z')
H = Particle(pdg_code = 25, name = 'H', antiname = 'H', spin = 1, color = 1, charge = 0,
             mass = Param.MH, width = Param.WH, texname = 'H', antitexname = 'H')
u = Particle(pdg_code = 2, name = 'u', antiname = 'u~', spin = 2, color = 3, charge = 2/3,
             mass = Param.ZERO, width = Param.ZERO, texname = 'u', antitexname = 'u~')
u__tilde__ = u.anti()
t = Particle(pdg_code = 6, name = 't', antiname = 't~', spin = 2, color = 3, charge = 2/3,
             mass = Param.MT, width = Param.WT, texname = 't', antitexname = 't~')
t__tilde__ = t.anti()
e__minus__ = Particle(pdg_code = 11, name = 'e-', antiname = 'e+', spin = 2, color = 1, charge = -1,
                      mass = Param.ZERO, width = Param.ZERO, texname = 'e-', antitexname = 'e+')
e__plus__ = e__minus__.anti()
S8 = Particle(pdg_code = 9000001, name = 'S8', antiname = 'S8', spin = 1, color = 8, charge = 0,
              mass = Param.MS, width = Param.WS, texname = 'S8', antitexname = 'S8')
