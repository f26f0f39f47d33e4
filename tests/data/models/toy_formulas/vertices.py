from object_library import all_vertices, Vertex
import particles as P
import couplings as C
import lorentz as L

V_1 = Vertex(name = 'V_1', particles = [P.e_bar, P.e, P.a], color = ['1'],
             lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_2 = Vertex(name = 'V_2', particles = [P.mu_bar, P.mu, P.a], color = ['1'],
             lorentz = [L.Soft], couplings = {(0,0):C.Unit})
V_3 = Vertex(name = 'V_3', particles = [P.h, P.s, P.s], color = ['1'],
             lorentz = [L.SSS], couplings = {(0,0):C.Unit})
V_4 = Vertex(name = 'V_4', particles = [P.e_bar, P.f, P.s], color = ['1'],
             lorentz = [L.FFS], couplings = {(0,0):C.Unit})
V_5 = Vertex(name = 'V_5', particles = [P.f_bar, P.e, P.s], color = ['1'],
             lorentz = [L.FFS], couplings = {(0,0):C.Unit})
V_6 = Vertex(name = 'V_6', particles = [P.e_bar, P.r, P.s], color = ['1'],
             lorentz = [L.FRS], couplings = {(0,0):C.Unit})
V_7 = Vertex(name = 'V_7', particles = [P.r_bar, P.e, P.s], color = ['1'],
             lorentz = [L.RFS], couplings = {(0,0):C.Unit})
V_8 = Vertex(name = 'V_8', particles = [P.e_bar, P.e, P.y], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Unit})
V_9 = Vertex(name = 'V_9', particles = [P.mu_bar, P.mu, P.y], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Unit})
V_10 = Vertex(name = 'V_10', particles = [P.e_bar, P.f1, P.s], color = ['1'],
              lorentz = [L.FFS], couplings = {(0,0):C.Unit})
V_11 = Vertex(name = 'V_11', particles = [P.f1_bar, P.e, P.s], color = ['1'],
              lorentz = [L.FFS], couplings = {(0,0):C.Unit})
V_12 = Vertex(name = 'V_12', particles = [P.e_bar, P.r1, P.s], color = ['1'],
              lorentz = [L.FRS], couplings = {(0,0):C.Unit})
V_13 = Vertex(name = 'V_13', particles = [P.r1_bar, P.e, P.s], color = ['1'],
              lorentz = [L.RFS], couplings = {(0,0):C.Unit})
V_14 = Vertex(name = 'V_14', particles = [P.e_bar, P.e, P.y1], color = ['1'],
              lorentz = [L.FFT], couplings = {(0,0):C.Unit})
V_15 = Vertex(name = 'V_15', particles = [P.mu_bar, P.mu, P.y1], color = ['1'],
              lorentz = [L.FFT], couplings = {(0,0):C.Unit})
V_16 = Vertex(name = 'V_16', particles = [P.e_bar, P.e, P.z], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_17 = Vertex(name = 'V_17', particles = [P.mu_bar, P.mu, P.z], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_18 = Vertex(name = 'V_18', particles = [P.e_bar, P.e, P.z1], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_19 = Vertex(name = 'V_19', particles = [P.mu_bar, P.mu, P.z1], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_20 = Vertex(name = 'V_20', particles = [P.e_bar, P.e, P.z2], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_21 = Vertex(name = 'V_21', particles = [P.mu_bar, P.mu, P.z2], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_22 = Vertex(name = 'V_22', particles = [P.e_bar, P.e, P.z3], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
V_23 = Vertex(name = 'V_23', particles = [P.mu_bar, P.mu, P.z3], color = ['1'],
              lorentz = [L.FFV], couplings = {(0,0):C.Unit})
