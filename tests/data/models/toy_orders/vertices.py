from .object_library import all_vertices, Vertex
from . import particles as P
from . import couplings as C
from . import lorentz as L

V_1 = Vertex(name = 'V_1', particles = [P.x, P.y, P.y], color = ['1'], lorentz = [L.SSS],
             couplings = {(0,0):C.GC_1})
V_2 = Vertex(name = 'V_2', particles = [P.x, P.x, P.x], color = ['1'], lorentz = [L.SSS],
             couplings = {(0,0):C.GC_2})
V_3 = Vertex(name = 'V_3', particles = [P.x, P.x, P.x], color = ['1'], lorentz = [L.SSS],
             couplings = {(0,0):C.GC_3})
V_4 = Vertex(name = 'V_4', particles = [P.x, P.x, P.y, P.y], color = ['1'], lorentz = [L.SSSS],
             couplings = {(0,0):C.GC_4})
V_5 = Vertex(name = 'V_5', particles = [P.x, P.x, P.x, P.x], color = ['1'], lorentz = [L.SSSS],
             couplings = {(0,0):C.GC_5})
