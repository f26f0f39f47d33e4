if(TARGET amplane_static)
  find_package(ZLIB REQUIRED)
  add_executable(amplane_cli main.c request.c job.c eval.c info.c bench.c events.c points.c rambo.c
                             ${AMPLANE_LHE_TOOLS})
  target_link_libraries(amplane_cli PRIVATE amplane_support amplane_static ZLIB::ZLIB)
  set_target_properties(amplane_cli PROPERTIES OUTPUT_NAME amplane
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
