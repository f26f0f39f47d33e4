from .object_library import all_vertices, Vertex
from . import particles as P
from . import couplings as C
from . import lorentz as L

V_1 = Vertex(name = 'V_1', particles = [P.g, P.g, P.g],
             color = ['f(1,2,3)'],
             lorentz = [L.VVV1],
             couplings = {(0,0):C.GC_1})

V_2 = Vertex(name = 'V_2', particles = [P.g, P.g, P.g, P.g],
             color = ['f(-1,1,2)*f(3,4,-1)', 'f(-1,1,3)*f(2,4,-1)', 'f(-1,1,4)*f(2,3,-1)'],
             lorentz = [L.VVVV1, L.VVVV2, L.VVVV3],
             couplings = {(0,0):C.GC_2, (1,1):C.GC_2, (2,2):C.GC_2})

V_3 = Vertex(name = 'V_3', particles = [P.u__tilde__, P.u, P.g],
             color = ['T(3,2,1)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_3})

V_4 = Vertex(name = 'V_4', particles = [P.t__tilde__, P.t, P.g],
             color = ['T(3,2,1)'],
             lorentz = [L.FFV1, L.FFV4, L.FFV5],
             couplings = {(0,0):C.GC_3, (0,1):C.GC_4, (0,2):C.GC_5})

V_5 = Vertex(name = 'V_5', particles = [P.t__tilde__, P.t, P.g, P.g],
             color = ['f(-1,3,4)*T(-1,2,1)'],
             lorentz = [L.FFVV1, L.FFVV2],
             couplings = {(0,0):C.GC_6, (0,1):C.GC_7})

V_6 = Vertex(name = 'V_6', particles = [P.e__plus__, P.e__minus__, P.a],
             color = ['1'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_8})

V_7 = Vertex(name = 'V_7', particles = [P.t__tilde__, P.t, P.a],
             color = ['Identity(1,2)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_9})

V_8 = Vertex(name = 'V_8', particles = [P.e__plus__, P.e__minus__, P.Z],
             color = ['1'],
             lorentz = [L.FFV2, L.FFV6],
             couplings = {(0,0):C.GC_10, (0,1):C.GC_11})

V_9 = Vertex(name = 'V_9', particles = [P.t__tilde__, P.t, P.Z],
             color = ['Identity(1,2)'],
             lorentz = [L.FFV2, L.FFV3],
             couplings = {(0,0):C.GC_12, (0,1):C.GC_13})

V_10 = Vertex(name = 'V_10', particles = [P.t__tilde__, P.t, P.H],
              color = ['Identity(1,2)'],
              lorentz = [L.FFS1, L.FFS2, L.FFS3, L.FFS4],
              couplings = {(0,0):C.GC_14, (0,1):C.GC_14, (0,2):C.GC_15, (0,3):C.GC_16})

V_11 = Vertex(name = 'V_11', particles = [P.e__plus__, P.e__minus__, P.a, P.H, P.H],
              color = ['1'],
              lorentz = [L.FFVSS1],
              couplings = {(0,0):C.GC_17})

V_12 = Vertex(name = 'V_12', particles = [P.Z, P.Z, P.H],
              color = ['1'],
              lorentz = [L.VVS1, L.VVS3],
              couplings = {(0,0):C.GC_18, (0,1):C.GC_19})

V_13 = Vertex(name = 'V_13', particles = [P.a, P.Z, P.H],
              color = ['1'],
              lorentz = [L.VVS2, L.VVS3],
              couplings = {(0,0):C.GC_20, (0,1):C.GC_21})

V_14 = Vertex(name = 'V_14', particles = [P.H, P.H, P.H],
              color = ['1'],
              lorentz = [L.SSS1],
              couplings = {(0,0):C.GC_22})

V_15 = Vertex(name = 'V_15', particles = [P.g, P.g, P.H],
              color = ['Identity(1,2)'],
              lorentz = [L.VVS2, L.VVS3],
              couplings = {(0,0):C.GC_23, (0,1):C.GC_19})

V_16 = Vertex(name = 'V_16', particles = [P.g, P.g, P.g, P.H],
              color = ['f(1,2,3)'],
              lorentz = [L.VVVS1, L.VVVS2],
              couplings = {(0,0):C.GC_24, (0,1):C.GC_25})

V_17 = Vertex(name = 'V_17', particles = [P.g, P.g, P.H, P.H],
              color = ['Identity(1,2)'],
              lorentz = [L.VVSS2],
              couplings = {(0,0):C.GC_26})

V_18 = Vertex(name = 'V_18', particles = [P.g, P.g, P.g, P.H, P.H],
              color = ['f(1,2,3)'],
              lorentz = [L.VVVSS1],
              couplings = {(0,0):C.GC_27})

V_19 = Vertex(name = 'V_19', particles = [P.g, P.S8, P.S8],
              color = ['f(1,2,3)'],
              lorentz = [L.VSS1],
              couplings = {(0,0):C.GC_28})

V_20 = Vertex(name = 'V_20', particles = [P.g, P.g, P.S8, P.S8],
              color = ['f(-1,1,3)*f(2,4,-1)', 'f(-1,1,4)*f(2,3,-1)'],
              lorentz = [L.VVSS1],
              couplings = {(0,0):C.GC_2, (1,0):C.GC_2})

V_21 = Vertex(name = 'V_21', particles = [P.g, P.g, P.S8],
              color = ['d(1,2,3)'],
              lorentz = [L.VVS2],
              couplings = {(0,0):C.GC_29})

V_22 = Vertex(name = 'V_22', particles = [P.t__tilde__, P.t, P.S8],
              color = ['T(3,2,1)'],
              lorentz = [L.FFS3],
              couplings = {(0,0):C.GC_30})

V_23 = Vertex(name = 'V_23', particles = [P.u__tilde__, P.u, P.u__tilde__, P.u],
              color = ['Identity(1,2)*Identity(3,4)', 'Identity(1,4)*Identity(2,3)'],
              lorentz = [L.FFFF1, L.FFFF2],
              couplings = {(0,0):C.GC_31, (1,1):C.GC_31})

V_24 = Vertex(name = 'V_24', particles = [P.t__tilde__, P.t, P.u__tilde__, P.u],
              color = ['Identity(1,2)*Identity(3,4)', 'T(-1,2,1)*T(-1,4,3)', 'T(-1,2,3)*T(-1,4,1)', 'Identity(1,4)*Identity(2,3)'],
              lorentz = [L.FFFF1, L.FFFF3, L.FFFF2, L.FFFF4, L.FFFF7],
              couplings = {(0,0):C.GC_32, (1,1):C.GC_31, (0,2):C.GC_33, (2,3):C.GC_32, (3,4):C.GC_34})

V_25 = Vertex(name = 'V_25', particles = [P.e__plus__, P.e__minus__, P.t__tilde__, P.t],
              color = ['Identity(3,4)'],
              lorentz = [L.FFFF3, L.FFFF4, L.FFFF5, L.FFFF6],
              couplings = {(0,0):C.GC_31, (0,1):C.GC_33, (0,2):C.GC_32, (0,3):C.GC_35})
