# Random sums of products give the plain program's answers, and run in parallel.
# Without its thresholds the scheduler stages nests as small as these.

. "$top_srcdir/testsuite/lib/script.sh"
require python3
python3 "$srcdir/support/contractions.py" "${FIRST_SEED:-0}" 24 50 > nests.c
$CC $ACC -fplugin-arg-accplug-target=sim -fplugin-arg-accplug-disable=thresholds \
  -O1 -w -I"$srcdir" nests.c -o nests
ACC_DEVICE_TYPE=sim ACCPLUG_NOTIFY=1 ./nests 2> log
grep -q 'launch.*block=8x4x1' log || fail "no tiled kernel ran"
if grep 'launch.*block=1x1x1' log; then fail "a nest ran on one thread"; fi

# SPDX-License-Identifier: GPL-3.0-or-later
