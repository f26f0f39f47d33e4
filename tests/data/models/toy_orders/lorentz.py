from .object_library import all_lorentz, Lorentz

SSS = Lorentz(name = 'SSS', spins = [1, 1, 1], structure = '1')
SSSS = Lorentz(name = 'SSSS', spins = [1, 1, 1, 1], structure = '1')
