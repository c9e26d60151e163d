# Device code and thunks survive -flto.

. "$top_srcdir/testsuite/lib/script.sh"
support=$srcdir/support

$CC $ACC -O1 -flto -c "$support/main.c" "$support/scale.c"
$CC $ACC -O1 -flto main.o scale.o -lm -o c
$FC $ACC -O2 -g -flto "$support/field.f90" -o fortran
run_everywhere c
run_everywhere fortran

# SPDX-License-Identifier: GPL-3.0-or-later
