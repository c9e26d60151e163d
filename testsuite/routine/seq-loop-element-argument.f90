! A seq routine containing a seq loop gets elements of an attached pointer
! component, inside an array of derived type, as input and output arguments.
module channels
  implicit none
  type channel
    integer, pointer :: v(:) => null()
  end type channel
contains
  subroutine cube(x, y)
    !$acc routine seq
    integer, intent(in) :: x
    integer, intent(out) :: y
    integer :: step
    y = 1
    !$acc loop seq
    do step = 1, 3
      y = y * x
    end do
  end subroutine cube
end module channels

program main
  use channels
  implicit none
  integer, parameter :: n = 250
  type(channel) :: ch(2)
  integer :: c, k

  allocate(ch(1)%v(n), ch(2)%v(n))
  ch(1)%v = [(k, k = 1, n)]
  ch(2)%v = -1
  !$acc enter data copyin(ch)
  do c = 1, 2
    !$acc enter data copyin(ch(c)%v)
  end do
  !$acc parallel loop present(ch)
  do k = 1, n
    call cube(ch(1)%v(k), ch(2)%v(k))
  end do
  do c = 1, 2
    !$acc exit data copyout(ch(c)%v)
  end do
  !$acc exit data delete(ch)
  do k = 1, n
    if (ch(2)%v(k) /= k**3) stop 1
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
