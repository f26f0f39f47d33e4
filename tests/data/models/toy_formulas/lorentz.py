from object_library import all_lorentz, Lorentz
import form_factors as ForFac

FFS = Lorentz(name = 'FFS', spins = [2, 2, 1], structure = 'ProjM(2,1) + 2*ProjP(2,1)')
FFV = Lorentz(name = 'FFV', spins = [2, 2, 3], structure = 'Gamma(3,2,1)')
FFT = Lorentz(name = 'FFT', spins = [2, 2, 5], structure = 'P(1003,1)*Gamma(2003,2,1)/Scale')
FRS = Lorentz(name = 'FRS', spins = [2, 4, 1], structure = 'P(2,3)*ProjM(2,1)/Mass(2) + Gamma(2,2,1)')
RFS = Lorentz(name = 'RFS', spins = [4, 2, 1], structure = 'P(1,3)*ProjP(2,1)/Mass(1) + Gamma(1,2,1)')
Soft = Lorentz(name = 'Soft', spins = [2, 2, 3], structure = 'Dipole*Gamma(3,2,1)',
               formfactors = [ForFac.Dipole])
SSS = Lorentz(name = 'SSS', spins = [1, 1, 1], structure = 'Any + complex(1,2)',
              formfactors = [ForFac.Any, ForFac.X])
