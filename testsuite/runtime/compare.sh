# ACCPLUG_COMPARE passes right programs, and catches a wrong "independent" and a
# missing update.
. "$srcdir/support/build.sh"
cat > check.c <<'END'
#include <stdio.h>
double weights[4000], values[4000];

int
main (int count, char **arguments)
{
  int shift = count == 2, forgets = count == 3;
  float total = 0;
#pragma acc data copy(weights, values)
  for (int turn = 1; turn < 4; turn++)
    {
      for (int index = 0; index < 4000; index++)
        weights[index] = 0.1 * turn;
#pragma acc update device(weights) if(!forgets || turn != 2)
#pragma acc kernels loop independent
      for (int index = 1; index < 4000; index++)
        values[index] = values[index - shift] + weights[index];
#pragma acc parallel loop reduction(+ : total)
      for (int index = 0; index < 4000; index++)
        total += values[index];
    }
  /* This one must not run twice.  */
#pragma acc serial
  printf ("%.1f %.0f\n", values[9], total / 100);
}
END
$CC $ACC -O2 check.c -o check
export ACCPLUG_COMPARE=1
for device in $DEVICES; do
  export ACC_DEVICE_TYPE=$device
  test "$(./check 2> out)" = "0.6 40"
  says "^check.c:23: accplug: ACCPLUG_COMPARE skips this region"
  [ $device != multicore ] || continue
  stops ./check wrong
  says "^check.c:15: accplug: 'values' differs at index [0-9]+: " independent
  stops ./check forgets update
  says "^check.c:15: accplug: 'values' differs at index 1: " \
    "the host changed 'weights'.*update device"
done

# SPDX-License-Identifier: GPL-3.0-or-later
