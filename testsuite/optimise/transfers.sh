# A host loop leaves out the transfers that nothing observes, and no others.

. "$top_srcdir/testsuite/lib/script.sh"

# Run the arguments; they have to print what the plain build does, in parallel
# and with at most $1 transfers of arrays.
check ()
{
  most=$1 program=$2
  shift 2
  "./$program-plain" "$@" > expected
  for device in $DEVICES
  do
    test "$device" != multicore || continue
    ACC_DEVICE_TYPE=$device ACCPLUG_NOTIFY=1 "./$program" "$@" > found 2> trace
    cmp expected found
    test "$(grep -c launch trace)" -ge 19
    test "$(grep -Ec '(upload|download).* bytes=[0-9]{4}' trace)" -le "$most"
  done
}

$CC -O2 -w "$srcdir/support/transfers.c" -o c-plain
$CC $ACC -O2 -fplugin-arg-accplug-info "$srcdir/support/transfers.c" -o c 2> notes
test "$(grep -c 'transfers in this loop wait' notes)" = 6
check 4 c clauses
check 5 c swaps
check 18 c watched
check 5 c stale
check 42 c locals
check 9 c wholes
check 84 c jumps

$FC -O2 "$srcdir/support/transfers.f90" -o fortran-plain
$FC $ACC -O2 "$srcdir/support/transfers.f90" -o fortran
check 8 fortran

# SPDX-License-Identifier: GPL-3.0-or-later
