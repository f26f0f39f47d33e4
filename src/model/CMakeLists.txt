amplane_add_part(model
  build.c card.c catalogue.c circuit.c complex_mass.c formula.c model.c particle_names.c restriction.c series.c
  standard_model.c structure.c structure_table.c point/point.c point/settings.c point/transfer.c
  point/auto_widths.c point/slha1.c point/variation.c running/equations.c running/evolution.c
  ufo/folder.c ufo/object.c ufo/switches.c ufo/ufo.c form_factors/closed.c form_factors/scalars.c)
