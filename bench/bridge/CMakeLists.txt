if(TARGET amplane_madevent)
  add_executable(bench_bridge speed.c ${PROJECT_SOURCE_DIR}/src/bridge/locate.c)
  target_link_libraries(bench_bridge PRIVATE amplane_description amplane_support amplane_text amplane_madevent
                                             amplane)
endif()
