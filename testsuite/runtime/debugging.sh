# ACCPLUG_NOTIFY, ACCPLUG_TIME and ACCPLUG_COMPARE, through the ABI alone.
. "$srcdir/support/build.sh"
command -v python3 > /dev/null || exit 77
build_scenarios
export ACC_DEVICE_TYPE=sim

ACCPLUG_NOTIFY=1 ./scenarios counts 2> out
says '^accplug: upload hand.c:53 .*device=sim:0 bytes=8000 queue=sync name=data' \
  '^accplug: launch hand.c:10 .*device=sim:0 grid=8x1x1 block=128x1x1'
NV_ACC_NOTIFY=1 ./scenarios counts 2> out
test "$(grep -c launch out)" = "$(wc -l < out)"

ACCPLUG_TIME='time "line".json' ./scenarios repeated_copies 2> out
cat out
says '^ +20 +[0-9.]+ +160000 +160000 +[0-9.]+ +hand.c:10 by_hand' \
  "^hand.c:10: accplug: 'to' is copied to the device again and again: 20 times"
python3 -c '
import json, sys
slices = [e for e in json.load (open (sys.argv[1]))["traceEvents"] if e["ph"] == "X"]
assert len (slices) == 60 and len ({e["tid"] for e in slices}) == 2' 'time "line".json'
NV_ACC_TIME=1 ./scenarios counts 2> out
says 'time by region' '^ +8 +128 +- +- +- +hand.c:10$'

export ACCPLUG_COMPARE=1
stops ./scenarios wrong_independent
says "^hand.c:10: accplug: 'to' differs at index [0-9]+: " independent
stops ./scenarios missing_update
says "two regions agree" "'to' differs at index 17: 85 on sim device 0, but 34" \
  "update device"
./scenarios counts
./scenarios user_memory
./scenarios several_devices

# SPDX-License-Identifier: GPL-3.0-or-later
