# Libraries that hold regions can be loaded, unloaded and replaced, from Python;
# and a tool named by ACC_PROFLIB sees their work.
. "$top_srcdir/testsuite/lib/script.sh"
require python3
cat > library.c <<'END'
void
add (int count, double *values)
{
#pragma acc enter data copyin(values[0:count])
#pragma acc parallel loop wait async(QUEUE)
  for (int index = 0; index < count; index++)
    values[index] += TERM;
}

void
fetch (int count, double *values)
{
#pragma acc exit data copyout(values[0:count]) finalize wait
}
END
cat > tool.c <<'END'
#include <acc_prof.h>
#include <stdio.h>

static void
report (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  if (info->event_type == acc_ev_runtime_shutdown)
    puts ("shutdown");
  else
    printf ("launch %s:%d\n", info->src_file, info->line_no);
}

void
acc_register_library (acc_prof_reg add, acc_prof_reg remove,
                      acc_prof_lookup_func lookup)
{
  add (acc_ev_enqueue_launch_start, report, acc_reg);
  add (acc_ev_runtime_shutdown, report, acc_reg);
}
END
cat > main.py <<'END'
import _ctypes, ctypes
values = (ctypes.c_double * 5000) ()
for name in ["./one.so", "./ten.so"] * 2 + ["./one.so"]:
    library = ctypes.CDLL (name)
    library.add (5000, values)
    _ctypes.dlclose (library._handle)
ctypes.CDLL ("./one.so").fetch (5000, values)
assert set (values) == {23}, set (values)
END
$CC $ACC -O2 -shared -fPIC library.c -DTERM=1 -DQUEUE=-2 -o one.so
$CC $ACC -O2 -shared -fPIC library.c -DTERM=10 -DQUEUE=1 -o ten.so
$CC -shared -fPIC -I"$builddir/include" tool.c -o tool.so
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ACC_PROFLIB=./tool.so ACCPLUG_TIME=1 python3 main.py > out
  test "$(grep -c '^launch library.c:5$' out)" = 5
  test "$(tail -n 1 out)" = shutdown
done

# SPDX-License-Identifier: GPL-3.0-or-later
