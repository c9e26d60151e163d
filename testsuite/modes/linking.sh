# Regions in objects, archives and shared libraries, with and without PIE.

. "$top_srcdir/testsuite/lib/script.sh"
support=$srcdir/support

$CC $ACC -O2 -fPIC -c "$support/main.c" "$support/scale.c"
$CC -c "$support/plain-main.c"
ar rcs libarchive.a scale.o
$CC $ACC -shared -Wl,-z,text scale.o -lm -o libshared.so

$CC $ACC -pie -Wl,-z,text main.o scale.o -lm -o pie
$CC $ACC main.o -L. -larchive -lm -Wl,--gc-sections -o archive
$CC $ACC main.o -L. -lshared -Wl,-rpath,"$PWD" -o shared
$CC plain-main.o -L. -lshared -Wl,-rpath,"$PWD" -o plain-host
$CC $ACC -O2 -fno-pie -no-pie "$support/main.c" "$support/scale.c" -lm -o fixed

for program in pie archive shared plain-host fixed; do
  run_everywhere $program
done

# The runtime is found with no search path, and compiler temporaries are gone.
mkdir temporaries
TMPDIR=$PWD/temporaries $CC $ACC -c "$support/scale.c"
rmdir temporaries
env -u LD_LIBRARY_PATH ./pie

# SPDX-License-Identifier: GPL-3.0-or-later
