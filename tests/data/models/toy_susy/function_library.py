import cmath
from object_library import all_functions, Function

complexconjugate = Function(name = 'complexconjugate', arguments = ('z',), expression = 'z.conjugate()')
re = Function(name = 're', arguments = ('z',), expression = 'z.real')
im = Function(name = 'im', arguments = ('z',), expression = 'z.imag')
sec = Function(name = 'sec', arguments = ('z',), expression = '1./cmath.cos(z)')
# MadGraph's Fortran gives wrong values unless the arguments of a model's own function are complex.
polar = Function(name = 'polar', arguments = ('r', 'phi'), expression = 'r*cmath.exp(complex(0,1)*phi)')
