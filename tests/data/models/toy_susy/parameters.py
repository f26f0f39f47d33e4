from object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', texname = 'ZERO',
                 value = '0.0')
aEWM1 = Parameter(name = 'aEWM1', nature = 'external', type = 'real', value = 127.9, texname = 'aEWM1',
                  lhablock = 'SMINPUTS', lhacode = [1])
aS = Parameter(name = 'aS', nature = 'external', type = 'real', value = 0.118, texname = 'aS',
               lhablock = 'SMINPUTS', lhacode = [3])
MZ = Parameter(name = 'MZ', nature = 'external', type = 'real', value = 91.2, texname = 'MZ',
               lhablock = 'MASS', lhacode = [23])
MH = Parameter(name = 'MH', nature = 'external', type = 'real', value = 120, texname = 'MH',
               lhablock = 'MASS', lhacode = [25])
Me = Parameter(name = 'Me', nature = 'external', type = 'real', value = 0.5, texname = 'Me',
               lhablock = 'MASS', lhacode = [11])
Mul = Parameter(name = 'Mul', nature = 'external', type = 'real', value = 560, texname = 'Mul',
                lhablock = 'MASS', lhacode = [1000002])
Mur = Parameter(name = 'Mur', nature = 'external', type = 'real', value = 540, texname = 'Mur',
                lhablock = 'MASS', lhacode = [2000002])
Mel = Parameter(name = 'Mel', nature = 'external', type = 'real', value = 210, texname = 'Mel',
                lhablock = 'MASS', lhacode = [1000011])
Msv = Parameter(name = 'Msv', nature = 'external', type = 'real', value = 185, texname = 'Msv',
                lhablock = 'MASS', lhacode = [1000012])
Mgo = Parameter(name = 'Mgo', nature = 'external', type = 'real', value = 610, texname = 'Mgo',
                lhablock = 'MASS', lhacode = [1000021])
Mn1 = Parameter(name = 'Mn1', nature = 'external', type = 'real', value = 97, texname = 'Mn1',
                lhablock = 'MASS', lhacode = [1000022])
Mn2 = Parameter(name = 'Mn2', nature = 'external', type = 'real', value = -364, texname = 'Mn2',
                lhablock = 'MASS', lhacode = [1000023])
Mx1 = Parameter(name = 'Mx1', nature = 'external', type = 'real', value = 181, texname = 'Mx1',
                lhablock = 'MASS', lhacode = [1000024])
WZ = Parameter(name = 'WZ', nature = 'external', type = 'real', value = 2.5, texname = 'WZ',
               lhablock = 'DECAY', lhacode = [23])
WH = Parameter(name = 'WH', nature = 'external', type = 'real', value = 0.4, texname = 'WH',
               lhablock = 'DECAY', lhacode = [25])
Wul = Parameter(name = 'Wul', nature = 'external', type = 'real', value = 5.5, texname = 'Wul',
                lhablock = 'DECAY', lhacode = [1000002])
Wur = Parameter(name = 'Wur', nature = 'external', type = 'real', value = 1.1, texname = 'Wur',
                lhablock = 'DECAY', lhacode = [2000002])
Wel = Parameter(name = 'Wel', nature = 'external', type = 'real', value = 2.1, texname = 'Wel',
                lhablock = 'DECAY', lhacode = [1000011])
Wgo = Parameter(name = 'Wgo', nature = 'external', type = 'real', value = 5.5, texname = 'Wgo',
                lhablock = 'DECAY', lhacode = [1000021])
Wn2 = Parameter(name = 'Wn2', nature = 'external', type = 'real', value = 19, texname = 'Wn2',
                lhablock = 'DECAY', lhacode = [1000023])
Wx1 = Parameter(name = 'Wx1', nature = 'external', type = 'real', value = 1.7, texname = 'Wx1',
                lhablock = 'DECAY', lhacode = [1000024])
RN1x1 = Parameter(name = 'RN1x1', nature = 'external', type = 'real', value = 0.8, texname = 'RN1x1',
                  lhablock = 'NMIX', lhacode = [1, 1])
RN1x2 = Parameter(name = 'RN1x2', nature = 'external', type = 'real', value = 0.6, texname = 'RN1x2',
                  lhablock = 'NMIX', lhacode = [1, 2])
RN2x1 = Parameter(name = 'RN2x1', nature = 'external', type = 'real', value = -0.5, texname = 'RN2x1',
                  lhablock = 'NMIX', lhacode = [2, 1])
RN2x2 = Parameter(name = 'RN2x2', nature = 'external', type = 'real', value = 0.7, texname = 'RN2x2',
                  lhablock = 'NMIX', lhacode = [2, 2])
delta = Parameter(name = 'delta', nature = 'external', type = 'real', value = 0.4, texname = 'delta',
                  lhablock = 'PHASES', lhacode = [1])
beta = Parameter(name = 'beta', nature = 'external', type = 'real', value = 0.3, texname = 'beta',
                 lhablock = 'PHASES', lhacode = [2])
unit = Parameter(name = 'unit', nature = 'external', type = 'real', value = 1.2, texname = 'unit',
                 lhablock = 'PHASES', lhacode = [3])
ye = Parameter(name = 'ye', nature = 'external', type = 'real', value = 0.1, texname = 'ye',
               lhablock = 'YUKAWA', lhacode = [11])
G = Parameter(name = 'G', nature = 'internal', type = 'real', texname = 'G',
              value = '2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)')
ee = Parameter(name = 'ee', nature = 'internal', type = 'real', texname = 'ee',
               value = '2*cmath.sqrt(cmath.pi/aEWM1)')
r1 = Parameter(name = 'r1', nature = 'internal', type = 'complex', texname = 'r1',
               value = 'RN1x1*1.0123456789')
phi1 = Parameter(name = 'phi1', nature = 'internal', type = 'complex', texname = 'phi1',
                 value = 'delta')
N1 = Parameter(name = 'N1', nature = 'internal', type = 'complex', texname = 'N1',
               value = 'polar(r1,phi1)*unit')
N2 = Parameter(name = 'N2', nature = 'internal', type = 'complex', texname = 'N2',
               value = 'RN2x1 + complex(0,1)*RN2x2*cmath.tan(beta)')
gz = Parameter(name = 'gz', nature = 'internal', type = 'real', texname = 'gz',
               value = 'ee*sec(beta)*RN1x2')
