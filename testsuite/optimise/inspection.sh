# A loop whose ranges come from a table takes one launch where they ascend, and
# keeps its order where they do not.
. "$top_srcdir/testsuite/lib/script.sh"

$CC $ACC -O2 -fplugin-arg-accplug-info "$srcdir/support/boxes.c" -o boxes 2>report
test "$(grep -c 'ranges that it writes ascend' report)" = 2
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ./boxes all
done
ACC_DEVICE_TYPE=sim ACCPLUG_NOTIFY=1 ./boxes 2>launches
test "$(grep -c 'accplug: launch' launches)" = 4

# SPDX-License-Identifier: GPL-3.0-or-later
