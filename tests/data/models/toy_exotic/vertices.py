from object_library import all_vertices, Vertex
import particles as P
import couplings as C
import lorentz as L

V_1 = Vertex(name = 'V_1', particles = [P.g, P.g, P.g],
             color = ['f(1,2,3)'],
             lorentz = [L.VVV1],
             couplings = {(0,0):C.GC_1})

V_2 = Vertex(name = 'V_2', particles = [P.u__tilde__, P.u, P.g],
             color = ['T(3,2,1)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_2})

V_3 = Vertex(name = 'V_3', particles = [P.d__tilde__, P.d, P.g],
             color = ['T(3,2,1)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_2})

V_4 = Vertex(name = 'V_4', particles = [P.ghG, P.ghG__tilde__, P.g],
             color = ['f(1,2,3)'],
             lorentz = [L.UUV1],
             couplings = {(0,0):C.GC_3})

V_5 = Vertex(name = 'V_5', particles = [P.e__plus__, P.e__minus__, P.a],
             color = ['1'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_4})

V_6 = Vertex(name = 'V_6', particles = [P.u__tilde__, P.u, P.a],
             color = ['Identity(1,2)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_5})

V_7 = Vertex(name = 'V_7', particles = [P.e__plus__, P.e__minus__, P.Z],
             color = ['1'],
             lorentz = [L.FFV2, L.FFV3],
             couplings = {(0,0):C.GC_6, (0,1):C.GC_7})

V_8 = Vertex(name = 'V_8', particles = [P.e__plus__, P.e__minus__, P.G0],
             color = ['1'],
             lorentz = [L.FFS1, L.FFS2],
             couplings = {(0,0):C.GC_8, (0,1):C.GC_9})

V_9 = Vertex(name = 'V_9', particles = [P.e__plus__, P.e__minus__, P.Y],
             color = ['1'],
             lorentz = [L.FFT1],
             couplings = {(0,0):C.GC_10})

V_12 = Vertex(name = 'V_12', particles = [P.u, P.u, P.six__tilde__],
              color = ['K6Bar(3,2,1)'],
              lorentz = [L.FFS1],
              couplings = {(0,0):C.GC_12})

V_13 = Vertex(name = 'V_13', particles = [P.u__tilde__, P.u__tilde__, P.six],
              color = ['K6(3,2,1)'],
              lorentz = [L.FFS2],
              couplings = {(0,0):C.GC_12})

V_14 = Vertex(name = 'V_14', particles = [P.u, P.d, P.trip],
              color = ['Epsilon(1,2,3)'],
              lorentz = [L.FFS1],
              couplings = {(0,0):C.GC_13})

V_15 = Vertex(name = 'V_15', particles = [P.u__tilde__, P.d__tilde__, P.trip__tilde__],
              color = ['EpsilonBar(1,2,3)'],
              lorentz = [L.FFS2],
              couplings = {(0,0):C.GC_13})

V_16 = Vertex(name = 'V_16', particles = [P.e__plus__, P.e__minus__, P.Zp],
              color = ['1'],
              lorentz = [L.FFV1],
              couplings = {(0,0):C.GC_14})

V_17 = Vertex(name = 'V_17', particles = [P.u__tilde__, P.u, P.Z],
              color = ['Identity(1,2)'],
              lorentz = [L.FFV4],
              couplings = {(0,0):C.GC_15})
