from object_library import Vertex
import particles as P
import couplings as C
import lorentz as L

V_1 = Vertex(name='V_1', particles=[P.g, P.g, P.g], color=['f(1,2,3)'], lorentz=[L.VVV1], couplings={(0, 0): C.GC_1})
V_2 = Vertex(name='V_2', particles=[P.g, P.g, P.g, P.g], color=['f(-1,1,2)*f(3,4,-1)', 'f(-1,1,3)*f(2,4,-1)', 'f(-1,1,4)*f(2,3,-1)'], lorentz=[L.VVVV1, L.VVVV2, L.VVVV3], couplings={(0, 0): C.GC_3, (1, 1): C.GC_3, (2, 2): C.GC_3})
V_3 = Vertex(name='V_3', particles=[P.u__tilde__, P.u, P.g], color=['T(3,2,1)'], lorentz=[L.FFV1], couplings={(0, 0): C.GC_2})
V_4 = Vertex(name='V_4', particles=[P.d__tilde__, P.d, P.g], color=['T(3,2,1)'], lorentz=[L.FFV1], couplings={(0, 0): C.GC_2})
V_5 = Vertex(name='V_5', particles=[P.g, P.six__tilde__, P.six], color=['T6(1,3,2)'], lorentz=[L.VSS1], couplings={(0, 0): C.GC_2})
V_6 = Vertex(name='V_6', particles=[P.g, P.g, P.six__tilde__, P.six], color=['T6(1,4,-1)*T6(2,-1,3) + T6(2,4,-1)*T6(1,-1,3)'], lorentz=[L.VVSS1], couplings={(0, 0): C.GC_3})
V_7 = Vertex(name='V_7', particles=[P.g, P.trip__tilde__, P.trip], color=['T(1,3,2)'], lorentz=[L.VSS1], couplings={(0, 0): C.GC_2})
V_8 = Vertex(name='V_8', particles=[P.g, P.g, P.trip__tilde__, P.trip], color=['T(1,4,-1)*T(2,-1,3) + T(2,4,-1)*T(1,-1,3)'], lorentz=[L.VVSS1], couplings={(0, 0): C.GC_3})
V_9 = Vertex(name='V_9', particles=[P.u, P.u, P.six__tilde__], color=['K6Bar(3,1,2)'], lorentz=[L.FFS1], couplings={(0, 0): C.GC_4})
V_10 = Vertex(name='V_10', particles=[P.u__tilde__, P.u__tilde__, P.six], color=['K6(3,1,2)'], lorentz=[L.FFS2], couplings={(0, 0): C.GC_4})
V_11 = Vertex(name='V_11', particles=[P.u, P.d, P.trip], color=['Epsilon(1,2,3)'], lorentz=[L.FFS1], couplings={(0, 0): C.GC_5})
V_12 = Vertex(name='V_12', particles=[P.u__tilde__, P.d__tilde__, P.trip__tilde__], color=['EpsilonBar(1,2,3)'], lorentz=[L.FFS2], couplings={(0, 0): C.GC_5})
