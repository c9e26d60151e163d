# -fopenmp beside -fopenacc.

. "$top_srcdir/testsuite/lib/script.sh"

$CC $ACC -fopenmp -O2 "$srcdir/support/openmp.c" "$srcdir/support/scale.c" \
  -lm -o both
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ACCPLUG_NOTIFY=1 ./both 2> launches
  [ "$(grep -c "launch .* device=$device" launches)" = 3 ] ||
    fail "not three launches on $device: $(cat launches)"
done

# SPDX-License-Identifier: GPL-3.0-or-later
