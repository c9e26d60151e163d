# Nothing is lost if GCC collects its garbage wherever it may: between regions,
# and between the passes that a launcher takes.
. "$top_srcdir/testsuite/lib/script.sh"

cat > program.f90 <<'END'
module steps
contains
  subroutine smooth (a, b, c, extra)
    real :: a(:), b(:), c(:)
    real, optional :: extra(:)
    integer :: i, n
    n = size (a)
    !$acc parallel loop
    do i = 1, n
      b(i) = 2 * a(i)
      if (present (extra)) b(i) = b(i) + extra(i)
    end do
    !$acc kernels
    a = b + 1
    c(2:n) = a(1:n - 1) + a(2:n)
    !$acc end kernels
  end subroutine
end module

use steps
real :: a(20000) = 1, b(20000), c(20000), d(20000) = 5
call smooth (a, b, c)
if (any (c(2:) /= 6)) stop 1
call smooth (a, b, c, d)
if (any (c(2:) /= 24)) stop 2
end
END
$FC $ACC -O1 --param ggc-min-expand=0 --param ggc-min-heapsize=0 program.f90 -o program
run_everywhere program

# SPDX-License-Identifier: GPL-3.0-or-later
