# The runtime's behaviour, through its ABI alone.
. "$srcdir/support/build.sh"
build_scenarios

all_scenarios ()
{
  ./scenarios
  ./scenarios threads
  ./scenarios time_loops
  ./scenarios small_transfers
  ./scenarios never_waited_for
  ./scenarios large_transfers
  ACCPLUG_POOL=0 ./scenarios
  ACCPLUG_SYNCHRONOUS=1 ./scenarios queues
  ACCPLUG_TIME=1 ./scenarios 2> /dev/null
}

for device in $DEVICES; do
  case $device in
    sim | nvidia) (export ACC_DEVICE_TYPE=$device; all_scenarios) ;;
  esac
done
ACC_DEVICE_TYPE=sim ./scenarios missing_wait
ACC_DEVICE_TYPE=sim ./scenarios million_regions
use_fake_driver
all_scenarios
./scenarios missing_waits
./scenarios own_cuda_calls

# SPDX-License-Identifier: GPL-3.0-or-later
