# Fail each of the driver's calls in turn, for lack of memory and as after a
# kernel's fault.  Each run must stop with a message, or recover and pass all its
# checks.
. "$srcdir/support/build.sh"
build_scenarios
use_fake_driver

# try_faults CHOICE [SCENARIO]: CHOICE is "every" call, or in a long scenario the
# "first" from each place in the runtime that no earlier one has reached.
try_faults ()
{
  FAKE_CUDA_LOG=calls ./scenarios $2 2> /dev/null
  awk -v choice="$1" '
    { place = $1 substr ($2, length ($2) - 2) }
    FILENAME == "calls" && ++uses[$1] && (choice == "every" || !seen[place]) {
      print $1 ":" uses[$1]
    }
    { seen[place] = 1 }' reached calls > chosen
  cat calls >> reached
  for call in $(cat chosen); do
    for code in 2 700; do
      status=0
      FAKE_CUDA_FAIL=$call:$code timeout 20 ./scenarios $2 > out 2>&1 || status=$?
      if [ $status != 0 ] && ! { [ $status = 1 ] && grep -q '^  [a-z]* ' out; }
      then
        cat out
        echo "failing $call:$code in '$2' gave status $status"
        exit 1
      fi
    done
  done
}

: > reached
try_faults every
(export ACCPLUG_TIME=1; try_faults first)
(export ACC_DEVICE_NUM=1; try_faults first)
try_faults first time_loops
try_faults first small_transfers
try_faults first large_transfers

# The scenarios make none of the calls that only the cudafor module needs.
for name in $(sed -n 's/^CUDA_CALL (\(\w*\).*/\1/p' \
  "$top_srcdir/libgomp-ext/backends/cuda/calls.def" |
  grep -vE 'GetError|CtxSynchronize|MemHost(Unr|R)egister'); do
  grep -q "^$name[ _]" reached || { echo "$name was never failed"; exit 1; }
done

# A full device, or no pinned memory, is no reason to stop.
FAKE_CUDA_FAIL=cuMemAlloc_v2:2:2 ./scenarios 2> /dev/null
FAKE_CUDA_FAIL=cuMemHostAlloc:1:2 ./scenarios absent_roots 2> /dev/null

# SPDX-License-Identifier: GPL-3.0-or-later
