if(TARGET amplane_static)
  find_package(ZLIB REQUIRED)
  add_executable(amplane_cli main.c request.c job.c info.c
    eval.c points.c bench.c events.c rambo.c
    reweight.c sample.c files.c ranks.c summary.c
    madevent.c madevent_files.c madevent_fortran.c madevent_subprocess.c
    ${AMPLANE_LHE_TOOLS})
  target_link_libraries(amplane_cli PRIVATE amplane_support amplane_static lanes_embedded ZLIB::ZLIB
                                            ${CMAKE_DL_LIBS})
  target_link_libraries(amplane_cli PRIVATE amplane_description amplane_channels amplane_weights
                                            amplane_bridge_files)
  set_target_properties(amplane_cli PROPERTIES OUTPUT_NAME amplane
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
