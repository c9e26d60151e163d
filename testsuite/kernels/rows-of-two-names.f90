! Two dummies share records, so a component that one writes is one that the other
! reads.  The first use of the written rows only reads them.
module rows
  type cell
    integer, allocatable :: u(:)
  end type
contains
  subroutine pass(n, whole, rest, seen)
    type(cell), target :: whole(0:), rest(0:)
    integer :: seen(n)
    !$acc kernels
    do i = 1, n ! { dg-warning "no loop" }
      seen(i) = whole(n - i)%u(1)
      rest(0)%u(1) = rest(i)%u(1)
    end do
    !$acc end kernels
  end subroutine
end module

use rows
type(cell), target :: cells(0:310)
integer :: seen(300)
do i = 0, 310
  cells(i)%u = [i]
end do
call pass(300, cells, cells(2:), seen)
if (seen(298) /= 299 .or. seen(297) /= 3) stop 1
end

! SPDX-License-Identifier: GPL-3.0-or-later
