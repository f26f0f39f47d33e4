PROG = madevent
PROCESS =
DSIG_cudacpp = driver.o
MATRIX =

auto_dsig.o:
	$(CC) -c -x c /dev/null -o $@
clean:
	$(RM) *.o $(PROG)
