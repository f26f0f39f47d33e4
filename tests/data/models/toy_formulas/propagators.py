from object_library import all_propagators, Propagator

usual = "(P('mu', id) * P('mu', id) - Mass(id)**2 + complex(0,1) * Mass(id) * Width(id))"
vector = "(P(1, id)*P(2, id)*OverMass2(id) - Metric(1, 2))"

Fermion = Propagator(name = 'Fermion', numerator = "PSlash(1, 2, id) + Mass(id)*Identity(1, 2)",
                     denominator = None)
Vector = Propagator(name = 'Vector', numerator = vector, denominator = usual)
VectorSpinor = Propagator(
    name = 'VectorSpinor', denominator = usual,
    numerator = vector + "*(PSlash(1, 2, id) + M*Identity(1, 2))"
                " - (Gamma(1, 1, -1) + P(1, id)/M*Identity(1, -1))*(PSlash(-1, -2, id) - M*Identity(-1, -2))"
                "*(Gamma(2, -2, 2) + P(2, id)/M*Identity(-2, 2))/3")
Tensor = Propagator(
    name = 'Tensor', denominator = usual,
    numerator = vector + "*(P(51, id)*P(52, id)/M**2 - Metric(51, 52))"
                " - (P(1, id)*P(51, id)/M**2 - Metric(1, 51))*(P(2, id)*P(52, id)/M**2 - Metric(2, 52))/3")

# The first order of a shift dW of the width.
Linearised = Propagator(name = 'Linearised', numerator = "-complex(0,1)*Mass(id)*dW*" + vector,
                        denominator = usual + "**2")

Unused = Propagator(name = 'Unused', numerator = "(Metric(1, 2)", denominator = usual)
