amplane_add_part(model
  build.c card.c circuit.c formula.c lexer.c model.c particle_names.c point.c python.c
  restriction.c series.c settings.c standard_model.c structure.c text.c ufo.c ufo_folder.c
  ufo_object.c)
