C     Process: g g > ul ul~ g
C      WEIGHTED<=3 @1
C     Process: g g > cl cl~ g WEIGHTED<=3 @1
C
      SUBROUTINE SMATRIX1(P, RHEL, RCOL, CHANNEL, IVEC, ANS, IHEL,
     $  ICOL)
      INCLUDE 'state.inc'
      DOUBLE PRECISION ANS
      PARAMETER (             NCOMB=8)
      INTEGER NHEL(5,NCOMB)
      DATA (NHEL(I,   1),I=1,5) / 1, 1, 0, 0, 1/
      DATA (NHEL(I,   2),I=1,5) /-1, 1, 0, 0, 1/
      DATA (NHEL(I,   3),I=1,5) / 1,-1, 0, 0, 1/
      DATA (NHEL(I,   4),I=1,5) /-1,-1, 0, 0, 1/
      DATA (NHEL(I,   5),I=1,5) / 1, 1, 0, 0,-1/
      DATA (NHEL(I,   6),I=1,5) /-1, 1, 0, 0,-1/
      DATA (NHEL(I,   7),I=1,5) / 1,-1, 0, 0,-1/
      DATA (NHEL(I,   8),I=1,5) /-1,-1, 0, 0,-1/
      ANS = OWN_VALUES(NINT(ABS(CM_RAP))) * (G**2 / (16 * ATAN(1D0) * 0.118D0))**3
      RETURN
C     The rest is only there to be read.
      IF (POL(2).NE.1D0) ANS = 0
      CALL VSS1_2(W(1,1),W(1,3),GC_1(IVEC),MDL_MUL, FK_MDL_WUL
     $ ,W(1,6))
      END
