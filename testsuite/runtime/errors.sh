# Each run-time error says where, what and what to do, and ends the program.
. "$srcdir/support/build.sh"
build_scenarios
export ACC_DEVICE_TYPE=sim

stops ./scenarios not_present
says "^hand.c:54: accplug: 'data' is in a present clause but is not on sim device 0" \
  "nearest: 'data', 80 bytes .* created at hand.c:51" "use copyin"
stops ./scenarios partly_present
says "^hand.c:10: accplug: 'to' is only partly present" "wanted: 88 bytes" widen
stops ./scenarios unknown_extent
says "^hand.c:10: accplug: 'to' is not present" 'copy\(to\[0:n\]\)'
stops env ACCPLUG_SIM_MEMORY=16 ./scenarios out_of_memory
says "the pool gave way" "^hand.c:50: accplug: sim device 0 is out of memory" \
  "asked: 8.0 MB; free: 4.2 MB of 16.8 MB" "holder: 'data', 12.0 MB"
stops ./scenarios host_pointer
says "^hand.c:30: accplug: this region faulted .* in the host's memory"
stops ./scenarios kernel_fault
says "^hand.c:30: accplug: this region faulted on sim device 0"

stops env ACC_DEVICE_NUM=2 ACCPLUG_SIM_DEVICES=2 ./scenarios
says "there is no sim device 2" "from 0 to 1"
MPI_LOCALNRANKS=4 ACC_DEVICE_NUM=3 ACCPLUG_SIM_DEVICES=2 ./scenarios counts 2> out
says "this rank shares device 1"

# ranks COUNT VARIABLE...: the launcher's VARIABLEs say that this node has COUNT.
ranks ()
{
  count=$1
  shift
  env "$@" ACC_DEVICE_NUM=$((count - 1)) ACCPLUG_SIM_DEVICES=1 ./scenarios counts
  stops env "$@" ACC_DEVICE_NUM=$count ACCPLUG_SIM_DEVICES=1 ./scenarios counts
}
slurm='SLURM_STEP_TASKS_PER_NODE=2(x3),4,12(x10),3'
ranks 2 "$slurm" SLURM_NODEID=2
ranks 4 "$slurm" SLURM_NODEID=3
ranks 12 "$slurm" SLURM_NODEID=13
ranks 3 "$slurm" SLURM_NODEID=14
ranks 1 "$slurm" SLURM_NODEID=15
ranks 5 "$slurm" PALS_LOCAL_SIZE=5

stops env ACC_DEVICE_TYPE=nvidia CUDA_VISIBLE_DEVICES= ./scenarios
says "there is no nvidia device" "set ACC_DEVICE_TYPE"
stops env ACC_DEVICE_TYPE=tpu ./scenarios
says "ACC_DEVICE_TYPE is 'tpu'"
stops env ACCPLUG_NOTIFY=loud ./scenarios
says "ACCPLUG_NOTIFY is 'loud'"
ACC_DEVICE_TYPE=' SIM ' ./scenarios counts

use_fake_driver
stops env FAKE_CUDA_FAIL=cuMemcpyDtoH_v2:1:700 ./scenarios absent_roots
says "^hand.c:10: accplug: this region faulted on nvidia device 0"
stops ./scenarios after_fork
says "a child of fork cannot use the GPU"

# SPDX-License-Identifier: GPL-3.0-or-later
