"""`python -m mse_conform.child.node NODE SCRIPT [ARGUMENT...]`: become Node, with the frames on descriptors 3 and 4.

Node cannot move a descriptor itself, and a subject's logs and child processes must not touch the frames.
"""

import os
import sys

os.dup2(0, 3)
os.dup2(1, 4)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
os.execv(sys.argv[1], sys.argv[1:])
