amplane_add_part(model
  build.c card.c catalogue.c circuit.c formula.c model.c particle_names.c point.c restriction.c
  series.c settings.c standard_model.c structure.c transfer.c structure_table.c ufo/folder.c ufo/object.c ufo/switches.c
  ufo/ufo.c)
