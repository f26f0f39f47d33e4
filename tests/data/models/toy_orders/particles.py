from .object_library import all_particles, Particle
from . import parameters as Param

x = Particle(pdg_code = 51, name = 'x', antiname = 'x', spin = 1, color = 1, charge = 0,
             mass = Param.MX, width = Param.WX, texname = 'x', antitexname = 'x')
y = Particle(pdg_code = 52, name = 'y', antiname = 'y', spin = 1, color = 1, charge = 0,
             mass = Param.MY, width = Param.ZERO, texname = 'y', antitexname = 'y')
