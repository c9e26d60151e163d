! A callee that gets one allocatable component of a record finds the device's
! data behind it, and later kernels find the result that it allocates.
! { dg-options "-fcheck=bounds" }
program component_to_callee
  implicit none
  type cell
    real(8) :: v(3)
    integer :: id
  end type
  type group
    integer :: n = 0
    real(8), allocatable :: unused(:)
    type(cell), allocatable :: p(:)
  end type
  type(group) :: a, b
  allocate(a%p(2000), b%p(2000))
  a%p = cell(1, 9)
  b%p = cell(0, 0)
  !$acc kernels
  a%p%v(3) = a%p%id
  a%n = count(a%p%id > 0)
  b%p(1:a%n) = pack(a%p, a%p%v(3) > 5) ! { dg-warning "runs on one thread" }
  !$acc end kernels
  if (sum(b%p%id) /= 18000 .or. sum(b%p%v(3)) /= 18000) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
