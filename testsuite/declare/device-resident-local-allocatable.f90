! A local allocatable in declare device_resident is scratch space that only
! device code touches; allocate must create it on the device.
module differences
  implicit none
contains
  subroutine gaps_between_squares(n, gap)
    integer, intent(in) :: n
    integer, intent(out) :: gap(n)
    integer, allocatable :: square(:)
    !$acc declare device_resident(square)
    integer :: k

    allocate(square(0:n))
    !$acc parallel loop present(square)
    do k = 0, n
      square(k) = k * k
    end do
    !$acc parallel loop present(square) copyout(gap)
    do k = 1, n
      gap(k) = square(k) - square(k - 1)
    end do
    deallocate(square)
  end subroutine gaps_between_squares
end module differences

program main
  use differences
  implicit none
  integer :: gap(400), k, n

  do n = 200, 400, 200
    gap = -1
    call gaps_between_squares(n, gap)
    do k = 1, n
      if (gap(k) /= 2 * k - 1) stop 1
    end do
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
