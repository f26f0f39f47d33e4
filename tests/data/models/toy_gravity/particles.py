from object_library import all_particles, Particle
import parameters as Param

a = Particle(pdg_code = 22, name = 'a', antiname = 'a', spin = 3, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'a', antitexname = 'a')
e = Particle(pdg_code = 11, name = 'e-', antiname = 'e+', spin = 2, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'e-', antitexname = 'e+')
e_bar = e.anti()
mu = Particle(pdg_code = 13, name = 'mu-', antiname = 'mu+', spin = 2, color = 1, charge = 0,
              mass = Param.ZERO, width = Param.ZERO, texname = 'mu-', antitexname = 'mu+')
mu_bar = mu.anti()
y = Particle(pdg_code = 39, name = 'y', antiname = 'y', spin = 5, color = 1, charge = 0,
             mass = Param.MY, width = Param.WY, texname = 'y', antitexname = 'y')
y0 = Particle(pdg_code = 40, name = 'y0', antiname = 'y0', spin = 5, color = 1, charge = 0,
              mass = Param.ZERO, width = Param.ZERO, texname = 'y0', antitexname = 'y0')
n = Particle(pdg_code = 1000022, name = 'n1', antiname = 'n1', spin = 2, color = 1, charge = 0,
             mass = Param.MN, width = Param.ZERO, texname = 'n1', antitexname = 'n1')
r = Particle(pdg_code = 1000039, name = 'r', antiname = 'r', spin = 4, color = 1, charge = 0,
             mass = Param.MR, width = Param.ZERO, texname = 'r', antitexname = 'r')
r0 = Particle(pdg_code = 1000040, name = 'r0', antiname = 'r0', spin = 4, color = 1, charge = 0,
              mass = Param.ZERO, width = Param.ZERO, texname = 'r0', antitexname = 'r0')
