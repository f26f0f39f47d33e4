amplane_add_part(codegen
  code.c compile.c costs.c forms.c fusion.c leaves.c levels.c magnitude.c observables.c running.c schedule.c
  show_program.c square.c states.c streams.c transform.c quadratic/gram.c quadratic/products.c
  quadratic/squares.c reverse/adjoints.c reverse/momentum_gradient.c reverse/pending.c)
