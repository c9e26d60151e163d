# Fail the driver's calls in turn.  Each run must stop with a message, or recover
# and pass all its checks.  FAULTS_PER_CALL says how many of each call's uses to
# fail, spread evenly.
. "$srcdir/support/build.sh"
build_scenarios
use_fake_driver


# try_faults MOST [SCENARIO]
try_faults ()
{
  FAKE_CUDA_LOG=calls ./scenarios $2 2> /dev/null
  sort calls | uniq -c | grep -E "${ONLY:-.}" | while read -r count name; do
    for number in $(seq 1 $((count / $1 + 1)) "$count"); do
      for code in 2 700; do
        status=0
        FAKE_CUDA_FAIL=$name:$number:$code timeout 20 ./scenarios $2 > out 2>&1 \
          || status=$?
        if [ $status != 0 ] && ! { [ $status = 1 ] && grep -q '^  [a-z]* ' out; }
        then
          cat out
          echo "failing $name:$number:$code gave status $status"
          exit 1
        fi
      done
    done
  done
}

(export ACCPLUG_TIME=1; ONLY=Event try_faults 2)
try_faults "${FAULTS_PER_CALL:-4}"
ONLY='Graph|WriteValue' try_faults 2 time_loops
ONLY='HostAlloc|HostFunc' try_faults 3 large_transfers

# A full device, or no pinned memory, is no reason to stop.
FAKE_CUDA_FAIL=cuMemAlloc_v2:2:2 ./scenarios 2> /dev/null
FAKE_CUDA_FAIL=cuMemHostAlloc:1:2 ./scenarios absent_roots 2> /dev/null
