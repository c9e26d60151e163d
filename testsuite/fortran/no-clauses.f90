! Code written for managed memory and -r8: components and indirect accesses, with
! no data clause.
! { dg-options "-fdefault-real-8 -fplugin-arg-accplug-stdpar" }
! { dg-all-parallel }
module grids
  use openacc
  type field
    real, allocatable :: u(:, :)
    real, pointer :: p(:)
  end type
  type grid
    type(field) :: f
    type(field), allocatable :: tiles(:)
    integer, allocatable :: map(:)
  contains
    procedure :: gather
  end type
contains
  subroutine gather(self)
    class(grid) :: self
    !$acc parallel loop
    do i = 1, size(self%map)
      self%f%u(i, 1) = self%f%p(self%map(i)) + 1e-10
    end do
  end subroutine

  subroutine permute(to, from, map, n)
    real :: to(*), from(*)
    integer :: map(*)
    do concurrent (i = 1:n)
      to(i) = sqrt(from(map(i)))
    end do
  end subroutine
end module

program main
  use grids
  integer, parameter :: n = 500
  type(grid) :: g
  real :: x(n)
  allocate (g%f%u(n, 2), g%f%p(n), g%tiles(3))
  g%map = [(n + 1 - i, i = 1, n)]
  g%f%p = [(i, i = 1, n)]
  call g%gather()
  if (g%f%u(n, 1) /= 1 + 1e-10 .or. g%f%u(n, 1) == 1) error stop 1

  call acc_copyin(x)
  call permute(x, g%f%p, g%map, n)
  call acc_copyout(x)
  if (abs(x(1)**2 - n) > 1e-11) error stop 2

  do k = 1, 3
    allocate (g%tiles(k)%u(n, 2))
    !$acc kernels
    g%tiles(k)%u = k
    !$acc end kernels
    if (any(g%tiles(k)%u /= k)) error stop 3
  end do
end program

! SPDX-License-Identifier: GPL-3.0-or-later
