from object_library import Lorentz

FFS1 = Lorentz(name='FFS1', spins=[2, 2, 1], structure='ProjP(2,1)')
FFS2 = Lorentz(name='FFS2', spins=[2, 2, 1], structure='ProjM(2,1)')
FFV1 = Lorentz(name='FFV1', spins=[2, 2, 3], structure='Gamma(3,2,1)')
VSS1 = Lorentz(name='VSS1', spins=[3, 1, 1], structure='P(1,3) - P(1,2)')
VVSS1 = Lorentz(name='VVSS1', spins=[3, 3, 1, 1], structure='Metric(1,2)')
VVV1 = Lorentz(name='VVV1', spins=[3, 3, 3], structure='Metric(1,2)*(P(3,1) - P(3,2)) + Metric(2,3)*(P(1,2) - P(1,3)) + Metric(1,3)*(P(2,3) - P(2,1))')
VVVV1 = Lorentz(name='VVVV1', spins=[3, 3, 3, 3], structure='Metric(1,4)*Metric(2,3) - Metric(1,3)*Metric(2,4)')
VVVV2 = Lorentz(name='VVVV2', spins=[3, 3, 3, 3], structure='Metric(1,4)*Metric(2,3) - Metric(1,2)*Metric(3,4)')
VVVV3 = Lorentz(name='VVVV3', spins=[3, 3, 3, 3], structure='Metric(1,3)*Metric(2,4) - Metric(1,2)*Metric(3,4)')
