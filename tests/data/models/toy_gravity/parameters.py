from object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', value = '0.0', texname = '0')
q = Parameter(name = 'q', nature = 'external', type = 'real', value = 0.3, texname = 'q',
              lhablock = 'TOY', lhacode = [1])
Scale = Parameter(name = 'Scale', nature = 'external', type = 'real', value = 2000, texname = 'Scale',
                  lhablock = 'TOY', lhacode = [2])
MY = Parameter(name = 'MY', nature = 'external', type = 'real', value = 400, texname = 'MY',
               lhablock = 'MASS', lhacode = [39])
WY = Parameter(name = 'WY', nature = 'external', type = 'real', value = 8, texname = 'WY',
               lhablock = 'DECAY', lhacode = [39])
MR = Parameter(name = 'MR', nature = 'external', type = 'real', value = 60, texname = 'MR',
               lhablock = 'MASS', lhacode = [1000039])
MN = Parameter(name = 'MN', nature = 'external', type = 'real', value = 150, texname = 'MN',
               lhablock = 'MASS', lhacode = [1000022])
