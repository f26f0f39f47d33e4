amplane_add_part(codegen
  chains.c code.c compile.c costs.c forms.c fusion.c leaves.c levels.c magnitude.c observables.c
  schedule.c select.c square.c states.c streams.c transform.c)
