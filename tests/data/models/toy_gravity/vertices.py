from object_library import all_vertices, Vertex
import particles as P
import couplings as C
import lorentz as L

V_1 = Vertex(name = 'V_1', particles = [P.e_bar, P.e, P.a], color = ['1'],
             lorentz = [L.FFV], couplings = {(0,0):C.Charge})
V_2 = Vertex(name = 'V_2', particles = [P.e_bar, P.e, P.y], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Gravity})
V_3 = Vertex(name = 'V_3', particles = [P.mu_bar, P.mu, P.y], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Gravity})
V_4 = Vertex(name = 'V_4', particles = [P.e_bar, P.e, P.a, P.y], color = ['1'],
             lorentz = [L.FFVT], couplings = {(0,0):C.Both})
V_5 = Vertex(name = 'V_5', particles = [P.a, P.a, P.y], color = ['1'],
             lorentz = [L.VVT], couplings = {(0,0):C.Gravity})
V_6 = Vertex(name = 'V_6', particles = [P.e_bar, P.e, P.y0], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Gravity})
V_7 = Vertex(name = 'V_7', particles = [P.mu_bar, P.mu, P.y0], color = ['1'],
             lorentz = [L.FFT], couplings = {(0,0):C.Gravity})
V_8 = Vertex(name = 'V_8', particles = [P.e_bar, P.e, P.a, P.y0], color = ['1'],
             lorentz = [L.FFVT], couplings = {(0,0):C.Both})
V_9 = Vertex(name = 'V_9', particles = [P.a, P.a, P.y0], color = ['1'],
             lorentz = [L.VVT], couplings = {(0,0):C.Gravity})
V_10 = Vertex(name = 'V_10', particles = [P.n, P.r, P.a], color = ['1'],
              lorentz = [L.FRV], couplings = {(0,0):C.Gravity})
V_11 = Vertex(name = 'V_11', particles = [P.n, P.r0, P.a], color = ['1'],
              lorentz = [L.FRV], couplings = {(0,0):C.Gravity})
