# Where a routine's object has no team code, as in those of the first release,
# one thread runs its sequential code.  Joined PTX is valid either way.
. "$top_srcdir/testsuite/lib/script.sh"

$CC $ACC -S "$srcdir/support/teams.c" -o new.s
# An image's text is cut into lines anywhere.
sed -z 's/"\n\t\.ascii\t"//g' new.s |
  sed -E 's/([$_])(gang|worker|vector)\b/\1gone_\2/g' > old.s
$CC $ACC -DSEQUENTIAL "$srcdir/teams.c" old.s -o program
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ./program || fail "failed on $device"
done

require nvptx
require ptxas
cat > outer.c <<'END'
#include "teams.h"
#pragma acc routine vector
long outer (int *row) { return dot (row, row, 9, row + 9); }
END
$CC $ACC -I"$srcdir/support" -c outer.c
for age in new old; do
  $CC -D_GNU_SOURCE -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
    "$srcdir/support/join.c" \
    outer.o $age.s $(runtime_objects) -fopenmp -lm -o join
  ./join > $age.ptx
  ptxas -c -arch=sm_80 $age.ptx
  sed -n '/^\.func.* outer$vector.*)$/,/^\.func/p' $age.ptx > $age.outer
done
grep -q '%tid' new.outer && grep -q 'has_run, 0' old.outer &&
  ! grep -q 'has_run, 0' new.outer || fail "the wrong code was joined"

# SPDX-License-Identifier: GPL-3.0-or-later
