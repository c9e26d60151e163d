! A derived-type variable and its allocatable components are named in the same
! data directive, parent first, so that the components get attached.
program main
  implicit none
  type beam
    integer :: stiffness
    integer, allocatable :: load(:), sag(:)
  end type beam
  integer, parameter :: n = 320
  type(beam) :: b
  integer :: k

  b%stiffness = 4
  allocate(b%load(n), b%sag(n))
  b%load = [(12 * k, k = 1, n)]
  b%sag = -1

  !$acc data copyin(b, b%load) copyout(b%sag)
  !$acc parallel loop present(b)
  do k = 1, n
    b%sag(k) = b%load(k) / b%stiffness
  end do
  !$acc end data

  do k = 1, n
    if (b%sag(k) /= 3 * k) stop 1
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
