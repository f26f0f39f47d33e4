PROG = madevent
FFLAGS = -w -ffixed-line-length-132 -fbounds-check -I../../Source
MATRIX = matrix1.o

driver_cudacpp.o: driver.f
	$(FC) $(FFLAGS) -c $< -o $@
clean:
	$(RM) *.o $(PROG)
