from .object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', texname = 'ZERO',
                 value = '0.0')
aS = Parameter(name = 'aS', nature = 'external', type = 'real', value = 0.118, texname = 'aS',
               lhablock = 'SMINPUTS', lhacode = [3])
k = Parameter(name = 'k', nature = 'external', type = 'real', value = 150, texname = 'k',
              lhablock = 'TOY', lhacode = [1])
MX = Parameter(name = 'MX', nature = 'external', type = 'real', value = 140, texname = 'MX',
               lhablock = 'MASS', lhacode = [51])
MY = Parameter(name = 'MY', nature = 'external', type = 'real', value = 60, texname = 'MY',
               lhablock = 'MASS', lhacode = [52])
WX = Parameter(name = 'WX', nature = 'external', type = 'real', value = 3, texname = 'WX',
               lhablock = 'DECAY', lhacode = [51])
G = Parameter(name = 'G', nature = 'internal', type = 'real', texname = 'G',
              value = '2*cmath.sqrt(aS*cmath.pi)')
