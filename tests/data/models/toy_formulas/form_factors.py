from object_library import all_form_factors, FormFactor

Dipole = FormFactor(name = 'Dipole', type = 'real',
                    value = '(1 - (2*P(-1,1)*P(-1,2) + P(-1,3)**2)/Scale**2)**-2')
X = FormFactor(name = 'X', type = 'complex',
               value = 'P(-1,2)*Metric(-1,-2)*P(-2,3)/Scale + complex(0,1)*eta')
Any = FormFactor(name = 'Any', type = 'complex', value =
                       '(which == 0)*cmath.sqrt(X)'
                       ' + (which == 1)*cmath.exp(X)'
                       ' + (which == 2)*cmath.log(X)'
                       ' + (which == 3)*cmath.sin(X)'
                       ' + (which == 4)*cmath.cos(X)'
                       ' + (which == 5)*cmath.tan(X)'
                       ' + (which == 6)*cmath.asin(X)'
                       ' + (which == 7)*cmath.acos(X)'
                       ' + (which == 8)*cmath.atan(X)'
                       ' + (which == 9)*cmath.sinh(X)'
                       ' + (which == 10)*cmath.cosh(X)'
                       ' + (which == 11)*cmath.tanh(X)'
                       ' + (which == 12)*cmath.asinh(X)'
                       ' + (which == 13)*cmath.acosh(X)'
                       ' + (which == 14)*cmath.atanh(X)'
                       ' + (which == 15)*X**-3'
                       ' + (which == 16)*X**1.5'
                       ' + (which == 17)*X**c'
                       ' + (which == 18)*abs(X)'
                       ' + (which == 19)*complexconjugate(X)'
                       ' + (which == 20)*im(X)'
                       ' + (which == 21)*cmath.phase(X)'
                       ' + (which == 22)*(X if re(X) > 1 else 2)'
                 )
