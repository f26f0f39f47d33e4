amplane_add_part(amplitude
  coefficient.c colour.c colour_basis.c colour_sum.c contract.c correlations.c currents.c fields.c
  flow_name.c graph.c helicities.c lorentz.c plan.c show_graph.c)
