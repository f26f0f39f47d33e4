from object_library import all_parameters, Parameter

ZERO = Parameter(name = 'ZERO', nature = 'internal', type = 'real', value = '0.0', texname = '0')
Scale = Parameter(name = 'Scale', nature = 'external', type = 'real', value = 300, texname = 'Scale',
                  lhablock = 'TOY', lhacode = [1])
c = Parameter(name = 'c', nature = 'external', type = 'real', value = 0.7, texname = 'c',
              lhablock = 'TOY', lhacode = [2])
which = Parameter(name = 'which', nature = 'external', type = 'real', value = 0, texname = 'which',
                  lhablock = 'TOY', lhacode = [3])
eta = Parameter(name = 'eta', nature = 'external', type = 'real', value = 0, texname = 'eta',
                lhablock = 'TOY', lhacode = [4])
M = Parameter(name = 'M', nature = 'external', type = 'real', value = 200, texname = 'M',
              lhablock = 'MASS', lhacode = [25])
W = Parameter(name = 'W', nature = 'external', type = 'real', value = 5, texname = 'W',
              lhablock = 'DECAY', lhacode = [25])
aS = Parameter(name = 'aS', nature = 'external', type = 'real', value = 0.1, texname = 'aS',
               lhablock = 'SMINPUTS', lhacode = [3])
dW = Parameter(name = 'dW', nature = 'internal', type = 'real', value = 'c*(2 + 0.1/aS)', texname = 'dW')
