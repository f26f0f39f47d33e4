from object_library import all_couplings, Coupling

Unit = Coupling(name = 'Unit', order = {'QED':1}, value = 'complex(0,1)')
