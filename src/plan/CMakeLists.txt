amplane_add_part(plan
  code.c coefficient.c colour.c colour_basis.c colour_sum.c compile.c contract.c currents.c
  default_orders.c diagrams.c graph.c helicities.c lorentz.c observables.c orders.c plan.c process_set.c schedule.c square.c
  states.c vertex_table.c)
