foreach(name formulas automatic madgraph)
  amplane_add_test(widths_${name} SOURCES ${name}.c support.c LIBRARIES amplane_objects)
endforeach()
