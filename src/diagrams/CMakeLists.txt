amplane_add_part(diagrams
  default_orders.c diagrams.c listing.c monomials.c one_by_one.c orders.c overlap.c
  process_set.c propagators.c
  show_diagrams.c size.c vertex_table.c)
