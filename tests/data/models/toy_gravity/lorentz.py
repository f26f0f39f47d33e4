from object_library import all_lorentz, Lorentz

FFV = Lorentz(name = 'FFV', spins = [2, 2, 3], structure = 'Gamma(3,2,1)')

# The energy-momentum tensor of QED.
FFT = Lorentz(name = 'FFT', spins = [2, 2, 5],
              structure = '((P(1003,2) - P(1003,1))*Gamma(2003,2,1) + (P(2003,2) - P(2003,1))*Gamma(1003,2,1))/4'
                          ' - Metric(1003,2003)*(PSlash(2,1,2) - PSlash(2,1,1))/2')
FFVT = Lorentz(name = 'FFVT', spins = [2, 2, 3, 5],
               structure = '(Metric(1004,3)*Gamma(2004,2,1) + Metric(2004,3)*Gamma(1004,2,1))/2'
                           ' - Metric(1004,2004)*Gamma(3,2,1)')
VVT = Lorentz(name = 'VVT', spins = [3, 3, 5],
              structure = '(P(1003,1)*Metric(1,-1) - P(-1,1)*Metric(1,1003))*(P(2003,2)*Metric(2,-1) - P(-1,2)*Metric(2,2003))'
                          ' + (P(2003,1)*Metric(1,-1) - P(-1,1)*Metric(1,2003))*(P(1003,2)*Metric(2,-1) - P(-1,2)*Metric(2,1003))'
                          ' - Metric(1003,2003)*(P(-1,1)*P(-1,2)*Metric(1,2) - P(2,1)*P(1,2))')

# The supercurrent of a photon and its partner.
FRV = Lorentz(name = 'FRV', spins = [2, 4, 3],
              structure = '-complex(0,1)*P(-1,3)*Sigma(-1,3,2,-2)*Gamma(2,-2,1)')
