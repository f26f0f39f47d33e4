      DATA (CONFSUB(I,1),I=1,1)/1/
      DATA (CONFSUB(I,2),I=1,1)/3/
      DATA (CONFSUB(I,3),I=1,1)/4/
      DATA (CONFSUB(I,4),I=1,1)/9/
