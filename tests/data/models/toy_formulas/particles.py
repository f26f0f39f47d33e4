from object_library import all_particles, Particle
import parameters as Param
import propagators as Prop

e = Particle(pdg_code = 11, name = 'e-', antiname = 'e+', spin = 2, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'e-', antitexname = 'e+')
e_bar = e.anti()
mu = Particle(pdg_code = 13, name = 'mu-', antiname = 'mu+', spin = 2, color = 1, charge = 0,
              mass = Param.ZERO, width = Param.ZERO, texname = 'mu-', antitexname = 'mu+')
mu_bar = mu.anti()
a = Particle(pdg_code = 22, name = 'a', antiname = 'a', spin = 3, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 'a', antitexname = 'a')
h = Particle(pdg_code = 25, name = 'h', antiname = 'h', spin = 1, color = 1, charge = 0,
             mass = Param.M, width = Param.W, texname = 'h', antitexname = 'h')
s = Particle(pdg_code = 26, name = 's', antiname = 's', spin = 1, color = 1, charge = 0,
             mass = Param.ZERO, width = Param.ZERO, texname = 's', antitexname = 's')

# Each has a twin, whose name ends in 1, with the same propagator as a formula.
f = Particle(pdg_code = 101, name = 'f', antiname = 'f~', spin = 2, color = 1, charge = 0,
             mass = Param.M, width = Param.W, texname = 'f', antitexname = 'f~')
f_bar = f.anti()
f1 = Particle(pdg_code = 102, name = 'f1', antiname = 'f1~', spin = 2, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'f1', antitexname = 'f1~',
              propagator = Prop.Fermion)
f1_bar = f1.anti()
z = Particle(pdg_code = 111, name = 'z', antiname = 'z', spin = 3, color = 1, charge = 0,
             mass = Param.M, width = Param.W, texname = 'z', antitexname = 'z')
z1 = Particle(pdg_code = 112, name = 'z1', antiname = 'z1', spin = 3, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'z1', antitexname = 'z1',
              propagator = [Prop.Vector, Prop.Unused])
r = Particle(pdg_code = 121, name = 'r', antiname = 'r~', spin = 4, color = 1, charge = 0,
             mass = Param.M, width = Param.W, texname = 'r', antitexname = 'r~')
r_bar = r.anti()
r1 = Particle(pdg_code = 122, name = 'r1', antiname = 'r1~', spin = 4, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'r1', antitexname = 'r1~',
              propagator = Prop.VectorSpinor)
r1_bar = r1.anti()
y = Particle(pdg_code = 131, name = 'y', antiname = 'y', spin = 5, color = 1, charge = 0,
             mass = Param.M, width = Param.W, texname = 'y', antitexname = 'y')
y1 = Particle(pdg_code = 132, name = 'y1', antiname = 'y1', spin = 5, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'y1', antitexname = 'y1',
              propagator = {1:Prop.Unused, 0:Prop.Tensor})

z2 = Particle(pdg_code = 113, name = 'z2', antiname = 'z2', spin = 3, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'z2', antitexname = 'z2',
              propagator = Prop.Linearised)
z3 = Particle(pdg_code = 114, name = 'z3', antiname = 'z3', spin = 3, color = 1, charge = 0,
              mass = Param.M, width = Param.W, texname = 'z3', antitexname = 'z3',
              propagator = Prop.Unused)
