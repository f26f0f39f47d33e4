add_executable(amplane_cli main.c request.c job.c
  generate/generate.c generate/report.c generate/inputs.c generate/reweight_card.c
  generate/card_set.c
  info.c info_text.c info_json.c
  eval.c points.c bench.c events.c
  files.c reweight/reweight.c reweight/sample.c ranks/ranks.c ranks/open_mpi.c
  ranks/ledger.c ranks/mail.c reweight/summary.c
  madevent.c widths.c)
target_link_libraries(amplane_cli PRIVATE amplane_support amplane_text amplane_kinematics
                      amplane_choices amplane_commands amplane_static lanes_embedded ${CMAKE_DL_LIBS}
                      amplane_description amplane_channels amplane_weights amplane_setup)
set_target_properties(amplane_cli PROPERTIES OUTPUT_NAME amplane
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(amplane_cli amplane_madevent) # which `amplane madevent` copies
