amplane_add_part(amplitude
  chirality.c coefficient.c contract.c correlations.c currents.c fields.c graph.c helicities.c
  likeness.c lorentz.c plan.c show_graph.c squares.c)
target_sources(amplane_amplitude PRIVATE colour/basis.c colour/flow.c colour/flow_name.c
  colour/interference.c colour/product.c colour/sum.c colour/tensor.c colour/vertex.c)
target_sources(amplane_amplitude PRIVATE spin/dyads.c spin/form_factors.c spin/products.c
  spin/propagators.c spin/vertices.c)
