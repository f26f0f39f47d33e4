from object_library import all_propagators, Propagator

Contact = Propagator(name = 'Contact', numerator = '-Metric(1,2)', denominator = 'fortranContact(Mass(id))')
