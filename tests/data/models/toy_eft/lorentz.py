from .object_library import all_lorentz, Lorentz

FFV1 = Lorentz(name = 'FFV1', spins = [2, 2, 3],
               structure = 'Gamma(3,2,1)')
FFV2 = Lorentz(name = 'FFV2', spins = [2, 2, 3],
               structure = 'Gamma(3,2,-1)*ProjM(-1,1)')
FFV3 = Lorentz(name = 'FFV3', spins = [2, 2, 3],
               structure = 'Gamma(3,2,-1)*ProjP(-1,1)')
FFS1 = Lorentz(name = 'FFS1', spins = [2, 2, 1],
               structure = 'ProjM(2,1)')
FFS2 = Lorentz(name = 'FFS2', spins = [2, 2, 1],
               structure = 'ProjP(2,1)')
VVV1 = Lorentz(name = 'VVV1', spins = [3, 3, 3],
               structure = 'P(3,1)*Metric(1,2) - P(3,2)*Metric(1,2) - P(2,1)*Metric(1,3) + P(2,3)*Metric(1,3) + P(1,2)*Metric(2,3) - P(1,3)*Metric(2,3)')
VVVV1 = Lorentz(name = 'VVVV1', spins = [3, 3, 3, 3],
                structure = 'Metric(1,4)*Metric(2,3) - Metric(1,3)*Metric(2,4)')
VVVV2 = Lorentz(name = 'VVVV2', spins = [3, 3, 3, 3],
                structure = 'Metric(1,4)*Metric(2,3) - Metric(1,2)*Metric(3,4)')
VVVV3 = Lorentz(name = 'VVVV3', spins = [3, 3, 3, 3],
                structure = 'Metric(1,3)*Metric(2,4) - Metric(1,2)*Metric(3,4)')
FFS3 = Lorentz(name = 'FFS3', spins = [2, 2, 1],
               structure = 'Gamma5(2,1)')
FFS4 = Lorentz(name = 'FFS4', spins = [2, 2, 1],
               structure = 'PSlash(2,-1,3)*ProjM(-1,1)')
FFV4 = Lorentz(name = 'FFV4', spins = [2, 2, 3],
               structure = 'P(-1,3)*Sigma(3,-1,2,-2)*ProjM(-2,1)')
FFV5 = Lorentz(name = 'FFV5', spins = [2, 2, 3],
               structure = 'P(-1,3)*Sigma(3,-1,2,-2)*ProjP(-2,1)')
FFV6 = Lorentz(name = 'FFV6', spins = [2, 2, 3],
               structure = 'C(2,-1)*ProjM(-2,-1)*Gamma(3,-3,-2)*C(-3,1)')
FFVV1 = Lorentz(name = 'FFVV1', spins = [2, 2, 3, 3],
                structure = 'Sigma(3,4,2,-1)*ProjM(-1,1)')
FFVV2 = Lorentz(name = 'FFVV2', spins = [2, 2, 3, 3],
                structure = 'Sigma(3,4,2,-1)*ProjP(-1,1)')
FFVSS1 = Lorentz(name = 'FFVSS1', spins = [2, 2, 3, 1, 1],
                 structure = '(P(-1,4) + P(-1,5))*Gamma(-1,2,-2)*Gamma(3,-2,-3)*ProjP(-3,1) + P(3,1)*Identity(2,1)/2.')
VSS1 = Lorentz(name = 'VSS1', spins = [3, 1, 1],
               structure = 'P(1,2) - P(1,3)')
VVSS1 = Lorentz(name = 'VVSS1', spins = [3, 3, 1, 1],
                structure = 'Metric(1,2)')
VVS1 = Lorentz(name = 'VVS1', spins = [3, 3, 1],
               structure = 'Metric(1,2)')
VVS2 = Lorentz(name = 'VVS2', spins = [3, 3, 1],
               structure = 'P(1,2)*P(2,1) - P(-1,1)*P(-1,2)*Metric(1,2)')
VVS3 = Lorentz(name = 'VVS3', spins = [3, 3, 1],
               structure = 'Epsilon(1,2,-1,-2)*P(-1,1)*P(-2,2)')
SSS1 = Lorentz(name = 'SSS1', spins = [1, 1, 1],
               structure = 'P(-1,1)**2*P(-2,2)**2 + P(-1,1)**2*P(-2,3)**2 + P(-1,2)**2*P(-2,3)**2')
VVVS1 = Lorentz(name = 'VVVS1', spins = [3, 3, 3, 1],
                structure = 'P(3,1)*Metric(1,2) - P(3,2)*Metric(1,2) - P(2,1)*Metric(1,3) + P(2,3)*Metric(1,3) + P(1,2)*Metric(2,3) - P(1,3)*Metric(2,3)')
VVVS2 = Lorentz(name = 'VVVS2', spins = [3, 3, 3, 1],
                structure = 'Epsilon(1,2,3,-1)*(P(-1,1) + P(-1,2) + P(-1,3))')
VVSS2 = Lorentz(name = 'VVSS2', spins = [3, 3, 1, 1],
                structure = 'P(1,2)*P(2,1) - P(-1,1)*P(-1,2)*Metric(1,2)')
VVVSS1 = Lorentz(name = 'VVVSS1', spins = [3, 3, 3, 1, 1],
                 structure = 'P(3,1)*Metric(1,2) - P(3,2)*Metric(1,2) - P(2,1)*Metric(1,3) + P(2,3)*Metric(1,3) + P(1,2)*Metric(2,3) - P(1,3)*Metric(2,3)')
FFFF1 = Lorentz(name = 'FFFF1', spins = [2, 2, 2, 2],
                structure = 'Gamma(-1,2,-2)*Gamma(-1,4,-3)*ProjM(-2,1)*ProjM(-3,3)')
FFFF2 = Lorentz(name = 'FFFF2', spins = [2, 2, 2, 2],
                structure = 'Gamma(-1,2,-2)*Gamma(-1,4,-3)*ProjM(-2,3)*ProjM(-3,1)')
FFFF3 = Lorentz(name = 'FFFF3', spins = [2, 2, 2, 2],
                structure = 'Gamma(-1,2,-2)*Gamma(-1,4,-3)*ProjM(-2,1)*ProjP(-3,3)')
FFFF4 = Lorentz(name = 'FFFF4', spins = [2, 2, 2, 2],
                structure = 'ProjM(2,3)*ProjP(4,1)')
FFFF5 = Lorentz(name = 'FFFF5', spins = [2, 2, 2, 2],
                structure = 'ProjP(2,1)*ProjP(4,3)')
FFFF6 = Lorentz(name = 'FFFF6', spins = [2, 2, 2, 2],
                structure = 'Sigma(-1,-2,2,-3)*ProjM(-3,1)*Sigma(-1,-2,4,-4)*ProjM(-4,3)')
FFFF7 = Lorentz(name = 'FFFF7', spins = [2, 2, 2, 2],
                structure = 'Gamma(-1,2,-3)*Gamma(-2,-3,-4)*ProjP(-4,3)*Gamma(-1,4,-5)*Gamma(-2,-5,-6)*ProjP(-6,1)')
