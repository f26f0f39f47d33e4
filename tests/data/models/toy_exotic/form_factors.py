from object_library import all_form_factors, FormFactor

Dipole = FormFactor(name = 'Dipole', type = 'real', value = '1/(1 + P(-1,3)**2/MX**2)')
