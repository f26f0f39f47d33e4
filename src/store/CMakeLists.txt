amplane_add_part(store store.c)
target_link_libraries(amplane_store PUBLIC lanes::headers)
