from __future__ import division
from object_library import all_particles, Particle
import parameters as Param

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
e__minus__ = Particle(pdg_code = 11, name = 'e-', antiname = 'e+', spin = 2, color = 1, charge = -1,
                      mass = Param.Me, width = Param.ZERO, texname = 'e-', antitexname = 'e+')
e__plus__ = e__minus__.anti()
su1 = Particle(pdg_code = 1000002, name = 'su1', antiname = 'su1~', spin = 1, color = 3, charge = 2/3,
               mass = Param.Mul, width = Param.Wul, texname = 'su1', antitexname = 'su1~')
su1__tilde__ = su1.anti()
su4 = Particle(pdg_code = 2000002, name = 'su4', antiname = 'su4~', spin = 1, color = 3, charge = 2/3,
               mass = Param.Mur, width = Param.Wur, texname = 'su4', antitexname = 'su4~')
su4__tilde__ = su4.anti()
sl1__minus__ = Particle(pdg_code = 1000011, name = 'sl1-', antiname = 'sl1+', spin = 1, color = 1, charge = -1,
                        mass = Param.Mel, width = Param.Wel, texname = 'sl1-', antitexname = 'sl1+')
sl1__plus__ = sl1__minus__.anti()
sv1 = Particle(pdg_code = 1000012, name = 'sv1', antiname = 'sv1~', spin = 1, color = 1, charge = 0,
               mass = Param.Msv, width = Param.ZERO, texname = 'sv1', antitexname = 'sv1~')
sv1__tilde__ = sv1.anti()
go = Particle(pdg_code = 1000021, name = 'go', antiname = 'go', spin = 2, color = 8, charge = 0,
              mass = Param.Mgo, width = Param.Wgo, texname = 'go', antitexname = 'go')
n1 = Particle(pdg_code = 1000022, name = 'n1', antiname = 'n1', spin = 2, color = 1, charge = 0,
              mass = Param.Mn1, width = Param.ZERO, texname = 'n1', antitexname = 'n1')
n2 = Particle(pdg_code = 1000023, name = 'n2', antiname = 'n2', spin = 2, color = 1, charge = 0,
              mass = Param.Mn2, width = Param.Wn2, texname = 'n2', antitexname = 'n2')
x1__plus__ = Particle(pdg_code = 1000024, name = 'x1+', antiname = 'x1-', spin = 2, color = 1, charge = 1,
                      mass = Param.Mx1, width = Param.Wx1, texname = 'x1+', antitexname = 'x1-')
x1__minus__ = x1__plus__.anti()
D__plus____plus__ = Particle(pdg_code = 61, name = 'D++', antiname = 'D--', spin = 1, color = 1, charge = 2,
                             mass = Param.Mel, width = Param.Wel, texname = 'D++', antitexname = 'D--')
D__minus____minus__ = D__plus____plus__.anti()
