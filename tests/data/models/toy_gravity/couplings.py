from object_library import all_couplings, Coupling

Charge = Coupling(name = 'Charge', order = {'QED':1}, value = 'complex(0,1)*q')
Gravity = Coupling(name = 'Gravity', order = {'GR':1}, value = '-complex(0,1)/Scale')
Both = Coupling(name = 'Both', order = {'GR':1, 'QED':1}, value = '-complex(0,1)*q/Scale')
