# The host allocates ahead only where the construct cannot tell.  Elsewhere the
# program is right if the shape fits, and stops if it does not.

. "$top_srcdir/testsuite/lib/script.sh"

cat > order.f90 <<'END'
module sizes
  integer :: n = 2
contains
  subroutine grow
    n = 3
  end subroutine
end module

use sizes
type cell
  integer, allocatable :: x(:)
end type
type(cell) :: cells(4)
real :: a(5) = 1
real, allocatable :: c(:), other(:)
real, allocatable, target :: aimed(:)
real, pointer :: odd(:)
character(8) :: which
call get_command_argument(1, which)
c = [7., 8., 9.]
aimed = [1., 2., 3., 4.]
odd => aimed(::2)
do i = 1, 4
  cells(i)%x = [i]
end do
select case (which)
case ('fits')
  !$acc kernels
  other = 2 * a
  call grow
  c = a(1:n)
  if (a(1) > 0) goto 10
  c = a
10 continue
  cells(2:4) = cells(1:3)
  cells(1:3) = cells(4:2:-1)
  !$acc end kernels
  print '(*(i0))', size(other), size(c), int(sum(c)), (cells(i)%x, i = 1, 4)
case ('skipped')
  !$acc kernels
  skip: block
    if (a(1) > 0) exit skip
    c = a
  end block skip
  !$acc end kernels
  print '(i0)', size(c)
case ('size')
  !$acc kernels
  i = size(c)
  c = a
  !$acc end kernels
  print *, i
case ('pointer')
  !$acc kernels
  aimed = 2 * odd
  !$acc end kernels
  print *, aimed
end select
end
END
$FC $ACC -O2 -w order.f90 -o order
for device in $DEVICES
do
  export ACC_DEVICE_TYPE=$device
  test "$(./order fits)" = 5333213
  test "$(./order skipped)" = 3
  for case in size pointer
  do
    ./order $case 2> out && fail "$case is not refused"
    grep 'order.f90:[0-9]*: a device cannot allocate or resize' out
  done
done

# SPDX-License-Identifier: GPL-3.0-or-later
