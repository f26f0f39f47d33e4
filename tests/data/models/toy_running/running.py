from object_library import Running, all_running_elements
import parameters as P

RGE_1 = Running(name='RGE_1', run_objects=[[P.yt, P.yt, P.aS]], value='-4/cmath.pi')
RGE_2 = Running(name='RGE_2', run_objects=[[P.yu, P.yt, P.aS]], value='3/cmath.pi')
