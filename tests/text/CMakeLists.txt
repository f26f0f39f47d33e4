foreach(name decimal escape place)
  amplane_add_test(text_${name} SOURCES ${name}.c LIBRARIES amplane_text amplane_support)
endforeach()
