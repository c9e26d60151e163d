! Declared dummies, link, a block, reallocation inside kernels, and components
! of an array of derived types.
! { dg-parallel 28 } { dg-parallel 39 }
module state
  implicit none
  type patch
    real :: step = 0.5
    real, allocatable :: value(:, :)
  end type patch
  type(patch), allocatable :: patches(:)
  real, allocatable :: source(:), doubled(:), linked(:)
  real :: total
  !$acc declare create(patches, source, doubled, total) link(linked)
contains
  recursive real function look_up(k) result(found)
    !$acc routine seq
    integer, value :: k
    found = source(k) + linked(1) + size(doubled)
    if (k > 1000) found = look_up(k - 1)
  end function look_up

  subroutine gather(from, to)
    real :: from(*), to(:)
    integer :: k
    !$acc declare present(from) copyout(to)
    if (size(to) == 0) return
    !$acc data copyin(linked)
    !$acc parallel loop
    do k = 1, size(to)
      to(k) = from(k) + look_up(k)
    end do
    !$acc end data
  end subroutine gather

  subroutine ramp(raw, n)
    integer :: n, k
    real :: raw(n)
    !$acc declare deviceptr(raw)
    !$acc parallel loop
    do k = 1, n
      raw(k) = k
    end do
  end subroutine ramp
end module state

program main
  use state
  implicit none
  integer :: i, j, k
  real :: got(50)

  allocate(source(50), doubled(0), patches(3))
  linked = [7.0]
  !$acc host_data use_device(source)
  call ramp(source, 50)
  !$acc end host_data
  call gather(source, got)
  if (any(got /= [(2 * k + 7, k = 1, 50)])) stop 1

  !$acc kernels
  doubled = 2 * source
  !$acc end kernels
  !$acc parallel loop reduction(+:total)
  do k = 1, size(doubled)
    total = total + doubled(k)
  end do
  !$acc update self(total)
  if (total /= 2550) stop 2

  do k = 1, 3
    allocate(patches(k)%value(k, 20))
  end do
  block
    real :: offset(3)
    !$acc declare create(offset)
    offset = [10, 20, 30]
    !$acc update device(offset)
    !$acc parallel loop gang default(present)
    do k = 1, 3
      !$acc loop vector collapse(2)
      do j = 1, 20
        do i = 1, size(patches(k)%value, 1)
          patches(k)%value(i, j) = patches(k)%step * j + offset(k)
        end do
      end do
    end do
  end block
  !$acc update self(patches(3)%value)
  if (any(patches(3)%value(:, 20) /= 40)) stop 3
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
