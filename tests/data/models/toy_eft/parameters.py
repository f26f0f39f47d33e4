from .object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', texname = 'ZERO',
                 value = '0.0')
aEWM1 = Parameter(name = 'aEWM1', nature = 'external', type = 'real', value = 127.9, texname = 'aEWM1',
                  lhablock = 'SMINPUTS', lhacode = [1])
aS = Parameter(name = 'aS', nature = 'external', type = 'real', value = 0.118, texname = 'aS',
               lhablock = 'SMINPUTS', lhacode = [3])
MZ = Parameter(name = 'MZ', nature = 'external', type = 'real', value = 91.2, texname = 'MZ',
               lhablock = 'MASS', lhacode = [23])
MT = Parameter(name = 'MT', nature = 'external', type = 'real', value = 172, texname = 'MT',
               lhablock = 'MASS', lhacode = [6])
MH = Parameter(name = 'MH', nature = 'external', type = 'real', value = 125, texname = 'MH',
               lhablock = 'MASS', lhacode = [25])
MS = Parameter(name = 'MS', nature = 'external', type = 'real', value = 400, texname = 'MS',
               lhablock = 'MASS', lhacode = [9000001])
WZ = Parameter(name = 'WZ', nature = 'external', type = 'real', value = 2.5, texname = 'WZ',
               lhablock = 'DECAY', lhacode = [23])
WT = Parameter(name = 'WT', nature = 'external', type = 'real', value = 1.5, texname = 'WT',
               lhablock = 'DECAY', lhacode = [6])
WH = Parameter(name = 'WH', nature = 'external', type = 'real', value = 0.5, texname = 'WH',
               lhablock = 'DECAY', lhacode = [25])
WS = Parameter(name = 'WS', nature = 'external', type = 'real', value = 12, texname = 'WS',
               lhablock = 'DECAY', lhacode = [9000001])
Lam = Parameter(name = 'Lam', nature = 'external', type = 'real', value = 1000, texname = 'Lam',
                lhablock = 'EFT', lhacode = [1])
cB = Parameter(name = 'cB', nature = 'external', type = 'real', value = 1.3, texname = 'cB',
               lhablock = 'EFT', lhacode = [2])
cD = Parameter(name = 'cD', nature = 'external', type = 'real', value = -0.8, texname = 'cD',
               lhablock = 'EFT', lhacode = [3])
cDi = Parameter(name = 'cDi', nature = 'external', type = 'real', value = 0.45, texname = 'cDi',
                lhablock = 'EFT', lhacode = [4])
cF = Parameter(name = 'cF', nature = 'external', type = 'real', value = 2.1, texname = 'cF',
               lhablock = 'EFT', lhacode = [5])
cX = Parameter(name = 'cX', nature = 'external', type = 'real', value = -1.7, texname = 'cX',
               lhablock = 'EFT', lhacode = [6])
G = Parameter(name = 'G', nature = 'internal', type = 'real', texname = 'G',
              value = '2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)')
ee = Parameter(name = 'ee', nature = 'internal', type = 'real', texname = 'ee',
               value = '2*cmath.sqrt(cmath.pi/aEWM1)')
dip = Parameter(name = 'dip', nature = 'internal', type = 'complex', texname = 'dip',
                value = '(cD + complex(0,1)*cDi)/Lam')
GH = Parameter(name = 'GH', nature = 'internal', type = 'real', texname = 'GH',
               value = '-G**2/(12*cmath.pi**2*246) + cB/Lam')
kf = Parameter(name = 'kf', nature = 'internal', type = 'real', texname = 'kf',
               value = 'cF/Lam**2')
kx = Parameter(name = 'kx', nature = 'internal', type = 'real', texname = 'kx',
               value = 'cX/Lam**2')
