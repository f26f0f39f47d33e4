from object_library import Parameter

ZERO = Parameter(name='ZERO', nature='internal', type='real', value='0.0', texname='0')
aS = Parameter(name='aS', nature='external', type='real', value=0.118, texname='aS', lhablock='SMINPUTS', lhacode=[3])
MSIX = Parameter(name='MSIX', nature='external', type='real', value=500.0, texname='MSIX', lhablock='MASS', lhacode=[9000006])
MTRIP = Parameter(name='MTRIP', nature='external', type='real', value=400.0, texname='MTRIP', lhablock='MASS', lhacode=[9000003])
WSIX = Parameter(name='WSIX', nature='external', type='real', value=0.0, texname='WSIX', lhablock='DECAY', lhacode=[9000006])
WTRIP = Parameter(name='WTRIP', nature='external', type='real', value=0.0, texname='WTRIP', lhablock='DECAY', lhacode=[9000003])
ysix = Parameter(name='ysix', nature='external', type='real', value=0.3, texname='ysix', lhablock='DIQUARK', lhacode=[1])
ytrip = Parameter(name='ytrip', nature='external', type='real', value=0.2, texname='ytrip', lhablock='DIQUARK', lhacode=[2])
G = Parameter(name='G', nature='internal', type='real', value='2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)', texname='G')
