from object_library import Particle
import parameters as Param

g = Particle(pdg_code=21, name='g', antiname='g', spin=3, color=8, mass=Param.ZERO, width=Param.ZERO, texname='g', antitexname='g', charge=0)
u = Particle(pdg_code=2, name='u', antiname='u~', spin=2, color=3, mass=Param.ZERO, width=Param.ZERO, texname='u', antitexname='u~', charge=2/3)
u__tilde__ = u.anti()
d = Particle(pdg_code=1, name='d', antiname='d~', spin=2, color=3, mass=Param.ZERO, width=Param.ZERO, texname='d', antitexname='d~', charge=-1/3)
d__tilde__ = d.anti()
six = Particle(pdg_code=9000006, name='six', antiname='six~', spin=1, color=6, mass=Param.MSIX, width=Param.WSIX, texname='six', antitexname='six~', charge=4/3)
six__tilde__ = six.anti()
trip = Particle(pdg_code=9000003, name='trip', antiname='trip~', spin=1, color=3, mass=Param.MTRIP, width=Param.WTRIP, texname='trip', antitexname='trip~', charge=-1/3)
trip__tilde__ = trip.anti()
