# Sim's lanes meet as a GPU's do, in any order, and wrong kernels show.
. "$srcdir/support/build.sh"
build_program lanes "$support/lanes.c"
export ACC_DEVICE_TYPE=sim

for seed in 0 1 2 3; do
  ACCPLUG_SIM_SEED=$seed ./lanes
done
stops ./lanes deadlock
says '^lanes.c:7: accplug: deadlock on sim device 0'
./lanes race | grep 'wrong: total'
stops env ACC_DEVICE_TYPE=multicore ./lanes
says '^lanes.c:7: accplug: this region was not compiled for multicore'

# SPDX-License-Identifier: GPL-3.0-or-later
