from object_library import all_vertices, Vertex
import particles as P
import couplings as C
import lorentz as L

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

V_4 = Vertex(name = 'V_4', particles = [P.go, P.go, P.g],
             color = ['f(1,2,3)'],
             lorentz = [L.FFV1],
             couplings = {(0,0):C.GC_1})

V_5 = Vertex(name = 'V_5', particles = [P.g, P.su1__tilde__, P.su1],
             color = ['T(1,3,2)'],
             lorentz = [L.VSS1],
             couplings = {(0,0):C.GC_4})

V_6 = Vertex(name = 'V_6', particles = [P.g, P.g, P.su1__tilde__, P.su1],
             color = ['T(1,-1,3)*T(2,4,-1)', 'T(1,4,-1)*T(2,-1,3)'],
             lorentz = [L.VVSS1],
             couplings = {(0,0):C.GC_2, (1,0):C.GC_2})

V_7 = Vertex(name = 'V_7', particles = [P.g, P.su4__tilde__, P.su4],
             color = ['T(1,3,2)'],
             lorentz = [L.VSS1],
             couplings = {(0,0):C.GC_4})

V_8 = Vertex(name = 'V_8', particles = [P.g, P.g, P.su4__tilde__, P.su4],
             color = ['T(1,-1,3)*T(2,4,-1)', 'T(1,4,-1)*T(2,-1,3)'],
             lorentz = [L.VVSS1],
             couplings = {(0,0):C.GC_2, (1,0):C.GC_2})

V_9 = Vertex(name = 'V_9', particles = [P.su1__tilde__, P.su1__tilde__, P.su1, P.su1],
             color = ['Identity(1,3)*Identity(2,4)', 'Identity(1,4)*Identity(2,3)', 'T(-1,3,1)*T(-1,4,2)', 'T(-1,3,2)*T(-1,4,1)'],
             lorentz = [L.SSSS1],
             couplings = {(0,0):C.GC_5, (1,0):C.GC_5, (2,0):C.GC_6, (3,0):C.GC_6})

V_10 = Vertex(name = 'V_10', particles = [P.u__tilde__, P.go, P.su1],
              color = ['T(2,3,1)'],
              lorentz = [L.FFS1],
              couplings = {(0,0):C.GC_7})

V_11 = Vertex(name = 'V_11', particles = [P.go, P.u, P.su1__tilde__],
              color = ['T(1,2,3)'],
              lorentz = [L.FFS2],
              couplings = {(0,0):C.GC_7})

V_12 = Vertex(name = 'V_12', particles = [P.u__tilde__, P.go, P.su4],
              color = ['T(2,3,1)'],
              lorentz = [L.FFS2],
              couplings = {(0,0):C.GC_8})

V_13 = Vertex(name = 'V_13', particles = [P.go, P.u, P.su4__tilde__],
              color = ['T(1,2,3)'],
              lorentz = [L.FFS1],
              couplings = {(0,0):C.GC_8})

V_14 = Vertex(name = 'V_14', particles = [P.u__tilde__, P.n1, P.su1],
              color = ['Identity(1,3)'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_9, (0,1):C.GC_10})

V_15 = Vertex(name = 'V_15', particles = [P.n1, P.u, P.su1__tilde__],
              color = ['Identity(2,3)'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_11, (0,1):C.GC_12})

V_16 = Vertex(name = 'V_16', particles = [P.e__plus__, P.n1, P.sl1__minus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_9, (0,1):C.GC_13})

V_17 = Vertex(name = 'V_17', particles = [P.n1, P.e__minus__, P.sl1__plus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_13, (0,1):C.GC_12})

V_18 = Vertex(name = 'V_18', particles = [P.e__plus__, P.n2, P.sl1__minus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_14, (0,1):C.GC_15})

V_19 = Vertex(name = 'V_19', particles = [P.n2, P.e__minus__, P.sl1__plus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_15, (0,1):C.GC_16})

V_20 = Vertex(name = 'V_20', particles = [P.x1__plus__, P.e__minus__, P.sv1__tilde__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_17, (0,1):C.GC_18})

V_21 = Vertex(name = 'V_21', particles = [P.e__plus__, P.x1__minus__, P.sv1],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_18, (0,1):C.GC_17})

V_22 = Vertex(name = 'V_22', particles = [P.e__minus__, P.e__minus__, P.D__plus____plus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_14, (0,1):C.GC_19})

V_23 = Vertex(name = 'V_23', particles = [P.e__plus__, P.e__plus__, P.D__minus____minus__],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_19, (0,1):C.GC_16})

V_24 = Vertex(name = 'V_24', particles = [P.a, P.D__minus____minus__, P.D__plus____plus__],
              color = ['1'],
              lorentz = [L.VSS1],
              couplings = {(0,0):C.GC_20})

V_25 = Vertex(name = 'V_25', particles = [P.e__plus__, P.e__minus__, P.a],
              color = ['1'],
              lorentz = [L.FFV1],
              couplings = {(0,0):C.GC_21})

V_26 = Vertex(name = 'V_26', particles = [P.x1__minus__, P.x1__plus__, P.a],
              color = ['1'],
              lorentz = [L.FFV1],
              couplings = {(0,0):C.GC_22})

V_27 = Vertex(name = 'V_27', particles = [P.u__tilde__, P.u, P.a],
              color = ['Identity(1,2)'],
              lorentz = [L.FFV1],
              couplings = {(0,0):C.GC_23})

V_28 = Vertex(name = 'V_28', particles = [P.a, P.sl1__plus__, P.sl1__minus__],
              color = ['1'],
              lorentz = [L.VSS1],
              couplings = {(0,0):C.GC_22})

V_29 = Vertex(name = 'V_29', particles = [P.e__plus__, P.e__minus__, P.Z],
              color = ['1'],
              lorentz = [L.FFV2, L.FFV3],
              couplings = {(0,0):C.GC_24, (0,1):C.GC_25})

V_30 = Vertex(name = 'V_30', particles = [P.x1__minus__, P.x1__plus__, P.Z],
              color = ['1'],
              lorentz = [L.FFV2, L.FFV3],
              couplings = {(0,0):C.GC_26, (0,1):C.GC_27})

V_31 = Vertex(name = 'V_31', particles = [P.n1, P.n2, P.Z],
              color = ['1'],
              lorentz = [L.FFV2, L.FFV3],
              couplings = {(0,0):C.GC_28, (0,1):C.GC_29})

V_32 = Vertex(name = 'V_32', particles = [P.n2, P.n2, P.Z],
              color = ['1'],
              lorentz = [L.FFV2, L.FFV3],
              couplings = {(0,0):C.GC_30, (0,1):C.GC_31})

V_33 = Vertex(name = 'V_33', particles = [P.n1, P.n2, P.H],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_32, (0,1):C.GC_33})

V_34 = Vertex(name = 'V_34', particles = [P.e__plus__, P.e__minus__, P.H],
              color = ['1'],
              lorentz = [L.FFS1, L.FFS2],
              couplings = {(0,0):C.GC_34, (0,1):C.GC_34})

V_35 = Vertex(name = 'V_35', particles = [P.Z, P.Z, P.H],
              color = ['1'],
              lorentz = [L.VVS1],
              couplings = {(0,0):C.GC_35})
