# Each way to end the program from device code has the host's status and message.
. "$top_srcdir/testsuite/lib/script.sh"

cat > end.cc <<'EOF'
#include <array>
#include <cassert>
#include <cstdio>
#include <cstdlib>
int main (int, char **arguments)
{
  int way = atoi (arguments[1]);
  std::array<int, 4> small{};
#pragma acc parallel loop copy(small)
  for (int i = 0; i < 500; i++)
    if (i == 77)
      {
        if (way == 0)
          printf ("%s %d %.1f\n", "reached", i, i / 2.), exit (5);
        assert (way != 1);
        small.at (i) = 1;
      }
}
EOF
cat > end.f90 <<'EOF'
integer :: i, way, list(400)
read *, way
!$acc parallel loop copyout(list)
do i = 1, 500
  if (way == 0 .and. i == 9) stop 3
  if (way == 1 .and. i == 9) error stop 'too hot'
  if (way == 2 .or. i <= 400) list(min(i, 401)) = i
end do
end
EOF
$CXX $ACC end.cc -o c++
$FC $ACC -O2 -fcheck=bounds end.f90 -o fortran

ends ()
{
  status=0
  echo "$2" | "./$1" "$2" > output 2>&1 || status=$?
  [ $status = "$3" ] && grep -q "$4" output ||
    fail "$1 $2 on $ACC_DEVICE_TYPE: status $status, $(cat output)"
}

for device in $DEVICES; do
  export ACC_DEVICE_TYPE=$device
  ends c++ 0 5 'reached 77 38.5'
  ends c++ 1 134 "end.cc:15: .*Assertion .way != 1' failed"
  ends c++ 2 134 'no exception is thrown'
  ends fortran 0 3 '^STOP 3'
  ends fortran 1 1 '^ERROR STOP too hot'
  ends fortran 2 2 "Index '401' of dimension 1 of array 'list'"
done

# SPDX-License-Identifier: GPL-3.0-or-later
