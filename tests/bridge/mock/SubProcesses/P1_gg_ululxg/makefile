PROG = madevent
FFLAGS = -w -ffixed-line-length-132 -fbounds-check -I../../Source
MATRIX = matrix1.o

madevent_fortran: driver_cudacpp.o auto_dsig.o auto_dsig1.o $(MATRIX)
	$(FC) -o $@ driver_cudacpp.o auto_dsig.o auto_dsig1.o $(MATRIX) $(LINKLIBS)
driver_cudacpp.o: driver.f
	$(FC) $(FFLAGS) -c $< -o $@
clean:
	$(RM) *.o $(PROG)
