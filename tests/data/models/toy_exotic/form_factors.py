from object_library import all_form_factors, FormFactor

Dipole = FormFactor(name = 'Dipole', type = 'real', value = 'fortranDipole(P(-1,3)**2)')
