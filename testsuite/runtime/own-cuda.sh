# Resets, managed memory and old cards, on the fake driver; and the codes of the
# driver's errors.
. "$srcdir/support/build.sh"
build_program program "$support/own-cuda.c" "$support/launcher.c"
use_error_tool

resets ()
{
  for name in reset_at_end reset_and_shut_down reset_and_go_on; do
    ./program $name
    ACCPLUG_TIME=1 ./program $name 2> /dev/null
  done
  stops ./program reset_in_construct
  says "'data' cannot be copied out, since the program reset nvidia device 0"
}
use_fake_driver -DBEFORE_CUDA_12
resets
use_fake_driver
resets
./program reset_and_revive

./program clocks
./program managed
./program managed_member
stops ./program device_memory_in_update
has_code not_present

for fault in cuInit:1:999/device_init cuDevicePrimaryCtxRetain:1:2/device_init \
  cuMemcpyHtoDAsync_v2:1:999/system cuStreamCreate:1:2/out_of_memory \
  cuLaunchKernel:1:700/execution; do
  stops env FAKE_CUDA_FAIL=${fault%/*} ./program managed
  has_code ${fault#*/}
done
stops env FAKE_CUDA_FAIL=cuDevicePrimaryCtxRelease_v2:1:999 ./program shut_down
has_code device_shutdown

# An old card is an error only if the program asks for it.
export FAKE_CUDA_MAJORS=68
./program default_device > out 2>&1
says 'device 0 is older than sm_70, so device 1 is used' 'type 5, number 1 of 2'
stops env ACC_DEVICE_NUM=0 ./program default_device
says 'nvidia device 0 .* is older than sm_70'
has_code device_unavailable
MPI_LOCALNRANKS=4 ACC_DEVICE_NUM=2 ./program default_device > out 2>&1
says 'number 1 of 2'
export FAKE_CUDA_MAJORS=65
stops ./program default_device
says 'no nvidia device: every GPU here is older than sm_70'
env -u ACC_DEVICE_TYPE ./program default_device > out 2>&1
says 'so the default device is the CPU' 'type 16, number 0 of 0'

# SPDX-License-Identifier: GPL-3.0-or-later
