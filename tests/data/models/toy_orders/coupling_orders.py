from .object_library import all_orders, CouplingOrder

QCD = CouplingOrder('QCD', 99, 1)
QED = CouplingOrder('QED', 99, 2)
NP = CouplingOrder('NP', 2, 1)
