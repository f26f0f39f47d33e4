"""Usage: evaluate.py PROCESS CARD <POINTS"""

import sys

import numpy as np

import amplane

points = np.loadtxt(sys.stdin)
process = amplane.Process(sys.argv[1], card=sys.argv[2])
np.savetxt(sys.stdout, process(points.reshape(len(points), -1, 4)))
