# A region's output is what the host's libraries write for the same statements,
# to every kind of stream and unit, and none of it is lost.
. "$top_srcdir/testsuite/lib/script.sh"

# same PROGRAM: its output and its file are those of the host, in any order.
same ()
{
  for device in host $DEVICES; do
    ACC_DEVICE_TYPE=$device ACCPLUG_NOTIFY=0 "./$1" > out 2> err ||
      fail "$1 failed on $device: $(head err)"
    for each in out err file; do sort $each; done > "$1.$device"
    cmp "$1.host" "$1.$device" || fail "$(diff "$1.host" "$1.$device" | head)"
  done
}

$CXX $ACC -O2 -c "$srcdir/support/output-routine.cc"
$CXX $ACC -O2 -D_FORTIFY_SOURCE=2 "$srcdir/support/output.cc" output-routine.o \
  -o c++
same c++
[ "$(grep -c '^line' c++.host)" = 40000 ] || fail "the host lost lines"
grep -q '^cell     7 = 1.75e+00 (1,2)$' c++.host || fail "$(grep cell c++.host)"

$FC $ACC "$srcdir/support/output.f90" -o fortran
same fortran
grep -q '7.25000000000000000000 *1208925819614629174706183' fortran.host ||
  fail "$(cat fortran.host)"

# SPDX-License-Identifier: GPL-3.0-or-later
