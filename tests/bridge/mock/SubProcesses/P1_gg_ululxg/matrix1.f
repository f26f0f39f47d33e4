C     Process: g g > ul ul~ g
C      WEIGHTED<=3 @1
C     Process: g g > cl cl~ g WEIGHTED<=3 @1
C
      PARAMETER (             NCOMB=8)
      DATA (NHEL(I,   1),I=1,5) / 1, 1, 0, 0, 1/
      DATA (NHEL(I,   2),I=1,5) /-1, 1, 0, 0, 1/
      DATA (NHEL(I,   3),I=1,5) / 1,-1, 0, 0, 1/
      DATA (NHEL(I,   4),I=1,5) /-1,-1, 0, 0, 1/
      DATA (NHEL(I,   5),I=1,5) / 1, 1, 0, 0,-1/
      DATA (NHEL(I,   6),I=1,5) /-1, 1, 0, 0,-1/
      DATA (NHEL(I,   7),I=1,5) / 1,-1, 0, 0,-1/
      DATA (NHEL(I,   8),I=1,5) /-1,-1, 0, 0,-1/
      CALL VXXXXX(P(0,1),ZERO,NHEL(1),-1*IC(1),W(1,1))
      CALL VSS1_2(W(1,1),W(1,3),GC_1(IVEC),MDL_MUL, FK_MDL_WUL
     $ ,W(1,6))
