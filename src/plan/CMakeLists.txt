amplane_add_part(plan
  # diagrams
  default_orders.c diagrams.c orders.c process_set.c vertex_table.c
  # amplitudes
  coefficient.c colour.c colour_basis.c colour_sum.c contract.c currents.c fields.c flow_name.c
  graph.c helicities.c lorentz.c plan.c
  # programs
  chains.c code.c compile.c costs.c forms.c fusion.c leaves.c levels.c magnitude.c observables.c
  schedule.c select.c square.c states.c streams.c transform.c)
