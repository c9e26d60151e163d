# Private arrays that are sized at run time need no malloc on the device, and no
# memory for each iteration.  A sum into present data stays on the device.

. "$top_srcdir/testsuite/lib/script.sh"
$FC $ACC -O2 "$srcdir/support/columns.f90" -o columns
! grep -aE 'call.*(malloc|heap_allocate)' columns || fail "a kernel calls malloc"

export ACCPLUG_SIM_MEMORY=512
for device in $DEVICES; do
  # A copy for each iteration would take 32 GB.
  echo 100000 | ACC_DEVICE_TYPE=$device ACCPLUG_NOTIFY=1 ./columns 2> log ||
    fail "$(cat log)"
  ! grep 'grid=1x1x1 block=1x1x1' log || fail "one thread on $device"
  [ "$(grep -c 'accplug: download' log)" -le 1 ] || fail "$(cat log)"
done

# SPDX-License-Identifier: GPL-3.0-or-later
