# Declared data comes and goes with the library that holds it.
$CC $ACC -O2 -fPIC -shared "$srcdir/support/gain.c" -o libgain.so
$CC $ACC -O2 "$srcdir/support/load-gain.c" -o load-gain -ldl
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ./load-gain
done

# SPDX-License-Identifier: GPL-3.0-or-later
