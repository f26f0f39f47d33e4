amplane_add_part(api
  dependencies.c describe.c diagram_list.c evaluate.c family.c inquiry.c mixed.c model.c
  model_facts.c planning.c process.c refusal.c show.c sorting.c terms.c)
target_link_libraries(amplane_api PUBLIC lanes::headers)
target_compile_definitions(amplane_api PRIVATE AMPLANE_VERSION="${PROJECT_VERSION}")

# Linking this adds all of the library's objects, internal symbols included.
add_library(amplane_objects INTERFACE)
foreach(part support text kinematics model process diagrams amplitude codegen backend widths api
             lhe commands store pdf reweight choices generator resample)
  target_sources(amplane_objects INTERFACE $<TARGET_OBJECTS:amplane_${part}>)
endforeach()
target_link_libraries(amplane_objects INTERFACE amplane_kernels_double amplane_kernels_single
  amplane_generator_kernels amplane_weight_kernels amplane_resample_kernels
  lanes_embedded ZLIB::ZLIB Yaml::Yaml Deflate::Deflate m Threads::Threads)

add_library(amplane SHARED)
target_link_libraries(amplane PRIVATE amplane_objects)
target_link_options(amplane PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(amplane PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT SKBUILD) # a wheel cannot hold links
  set_target_properties(amplane PROPERTIES VERSION ${PROJECT_VERSION})
endif()

# An archive ignores visibility, so its objects are joined into one and all else is made local.
# Section groups are dissolved, or the linker could drop ours for a namesake in the program.
# That takes GNU ld, which need not be CMAKE_LINKER.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=ld.bfd OUTPUT_VARIABLE gnu_ld
                OUTPUT_STRIP_TRAILING_WHITESPACE)
add_library(amplane_unjoined STATIC)
target_link_libraries(amplane_unjoined PRIVATE amplane_objects)
add_custom_command(OUTPUT amplane.o DEPENDS amplane_unjoined VERBATIM
  COMMAND ${gnu_ld} --relocatable --force-group-allocation -o amplane.o
          --whole-archive $<TARGET_FILE:amplane_unjoined>
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=amplane_* amplane.o)
add_library(amplane_static STATIC amplane.o)
target_link_libraries(amplane_static PRIVATE $<BUILD_INTERFACE:ZLIB::ZLIB> $<INSTALL_INTERFACE:z>
                                             $<BUILD_INTERFACE:Yaml::Yaml> $<INSTALL_INTERFACE:yaml>
                                             $<BUILD_INTERFACE:Deflate::Deflate> $<INSTALL_INTERFACE:deflate>
                                             ${LANES_SYSTEM_LIBRARIES} pthread)

set_target_properties(amplane amplane_static amplane_unjoined PROPERTIES LINKER_LANGUAGE C)
foreach(library amplane amplane_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME amplane
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(amplane_static PROPERTIES EXPORT_NAME static)
add_library(amplane::amplane ALIAS amplane)
add_library(amplane::static ALIAS amplane_static)
