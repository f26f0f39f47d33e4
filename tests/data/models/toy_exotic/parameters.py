from object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', texname = 'ZERO',
                 value = '0.0')
aEWM1 = Parameter(name = 'aEWM1', nature = 'external', type = 'real', value = 127.9, texname = 'aEWM1',
                  lhablock = 'SMINPUTS', lhacode = [1])
aS = Parameter(name = 'aS', nature = 'external', type = 'real', value = 0.118, texname = 'aS',
               lhablock = 'SMINPUTS', lhacode = [3])
MZ = Parameter(name = 'MZ', nature = 'external', type = 'real', value = 91.2, texname = 'MZ',
               lhablock = 'MASS', lhacode = [23])
MX = Parameter(name = 'MX', nature = 'external', type = 'real', value = 700, texname = 'MX',
               lhablock = 'MASS', lhacode = [39])
WZ = Parameter(name = 'WZ', nature = 'external', type = 'real', value = 2.5, texname = 'WZ',
               lhablock = 'DECAY', lhacode = [23])
kTensor = Parameter(name = 'kTensor', nature = 'external', type = 'real', value = 0.0, texname = 'kTensor',
                    lhablock = 'EXOTIC', lhacode = [1])
kSextet = Parameter(name = 'kSextet', nature = 'external', type = 'real', value = 0.0, texname = 'kSextet',
                    lhablock = 'EXOTIC', lhacode = [3])
kEpsilon = Parameter(name = 'kEpsilon', nature = 'external', type = 'real', value = 0.0, texname = 'kEpsilon',
                     lhablock = 'EXOTIC', lhacode = [4])
kPropagator = Parameter(name = 'kPropagator', nature = 'external', type = 'real', value = 0.0, texname = 'kPropagator',
                        lhablock = 'EXOTIC', lhacode = [5])
kFormFactor = Parameter(name = 'kFormFactor', nature = 'external', type = 'real', value = 0.0, texname = 'kFormFactor',
                        lhablock = 'EXOTIC', lhacode = [6])
G = Parameter(name = 'G', nature = 'internal', type = 'real', texname = 'G',
              value = '2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)')
ee = Parameter(name = 'ee', nature = 'internal', type = 'real', texname = 'ee',
               value = '2*cmath.sqrt(cmath.pi/aEWM1)')
