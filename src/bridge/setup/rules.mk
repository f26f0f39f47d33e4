# Written by 'amplane madevent'; 'amplane madevent --undo' removes it.
#
# GNU make prefers this file's name to MadGraph's `makefile`. MadEvent asks for the goal
# madevent_BACKEND_link, with the run card's cudacpp_backend.
include makefile

AMPLANE_FOLDER = ../../lib/amplane
AMPLANE_BRIDGE = $(AMPLANE_FOLDER)/libamplane_madevent.so
AMPLANE_OBJECTS = $(PROCESS) driver_cudacpp.o auto_dsig.o auto_dsig1.o $(MATRIX)
AMPLANE_LINK = amplane_pages.o -Wl,--wrap=passcuts_,--wrap=dsig_vec_,--wrap=smatrix1_ \
  $(AMPLANE_BRIDGE) -Wl,-rpath,'$$ORIGIN/$(AMPLANE_FOLDER)'
AMPLANE_GOALS = $(patsubst %,madevent_%_link,cpp cppauto cppnone cppsse4 cppavx2 cpp512y cpp512z cuda)
.PHONY: $(AMPLANE_GOALS) clean_amplane
.DEFAULT_GOAL := madevent_cpp_link

amplane_pages.o: $(AMPLANE_FOLDER)/pages.f ../../Source/vector.inc
	$(FC) $(FFLAGS) -I. -I../../Source -c $< -o $@

# MadGraph's own matrix elements get the same loop over a page.
madevent_amplane madevent_fortran: amplane_pages.o $(AMPLANE_BRIDGE)
madevent_amplane madevent_fortran: private LINKLIBS := $(AMPLANE_LINK) $(LINKLIBS)

madevent_amplane: $(AMPLANE_OBJECTS) $(LIBS)
	$(FC) -o $@ $(AMPLANE_OBJECTS) $(LINKLIBS) $(BIASDEPENDENCIES) $(OMPFLAGS) $(LDFLAGS)

$(AMPLANE_GOALS): madevent_amplane
	sed -i 's/^backend .*/backend $(if $(findstring cuda,$@),cuda,auto)/' process.amplane
	ln -sf madevent_amplane $(PROG)

clean: clean_amplane
clean_amplane:
	$(RM) madevent_amplane amplane_pages.o amplane_pages.mod
