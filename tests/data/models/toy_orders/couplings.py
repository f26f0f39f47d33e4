from .object_library import all_couplings, Coupling

GC_1 = Coupling(name = 'GC_1', order = {'QED':1}, value = 'complex(0,1)*k')
GC_2 = Coupling(name = 'GC_2', order = {'QCD':1}, value = 'complex(0,1)*k*G')
GC_3 = Coupling(name = 'GC_3', order = {'NP':1, 'QED':-1}, value = '0.7*complex(0,1)*k')
GC_4 = Coupling(name = 'GC_4', order = {'QED':2}, value = '-0.3*complex(0,1)')
GC_5 = Coupling(name = 'GC_5', order = {'NP':1, 'QED':-2}, value = '0.2*complex(0,1)')
