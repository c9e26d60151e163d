! Draws in other files' routines and in type-bound procedures follow the seed, and do
! not depend on the launch's shape or on the device.
! { dg-additional-sources support/walks.f90 support/journeys.f90 }
! { dg-all-parallel }
module sources
  implicit none
  type :: flat
  contains
    procedure :: draw => draw_flat
  end type
  type, extends(flat) :: shifted
  contains
    procedure :: draw => draw_shifted
  end type
  type :: box
    class(flat), allocatable :: source
  end type
contains
  real(8) function draw_flat(self)
    class(flat), intent(in) :: self
    call random_number(draw_flat)
  end function

  real(8) function draw_shifted(self)
    class(shifted), intent(in) :: self
    draw_shifted = self%flat%draw() + 1
  end function
end module

program main
  use journeys
  use sources
  implicit none
  integer, parameter :: n = 2000
  real(8) :: first(n, 3), second(n, 3), rows(8, n), other_rows(8, n), before, after
  type(box) :: boxes(0:1)
  integer :: i
  allocate (flat :: boxes(0)%source)
  allocate (shifted :: boxes(1)%source)

  call run(first, rows, 3, .true.)
  call run(second, other_rows, 7, .false.)
  if (any(abs(first - second) > 1d-12) .or. any(rows /= other_rows)) error stop 1
  if (abs(sum(first(:, 1)) / n) > 0.1 .or. abs(sum(first(:, 1)**2) / n - 1) > 0.15) error stop 2
  if (abs(sum(first(:, 2)) / n - 3) > 0.05) error stop 3
  if (abs(sum(first(1::2, 3)) / n * 2 - 1.5) > 0.05) error stop 4
  if (abs(sum(first(2::2, 3)) / n * 2 - 0.5) > 0.05) error stop 5
  if (abs(sum(rows) / size(rows) - 0.5) > 0.02 .or. any(rows(1, :) == rows(2, :))) error stop 6

  ! A routine that draws nothing leaves the host's generator alone.
  call random_init(.true., .true.)
  call random_number(before)
  call random_init(.true., .true.)
  !$acc parallel loop
  do i = 1, n
    first(i, 1) = halved(first(i, 1))
  end do
  call random_number(after)
  if (before /= after) error stop 7
contains
  subroutine run(values, rows, gangs, on_device)
    real(8), intent(out) :: values(n, 3), rows(8, n)
    integer, intent(in) :: gangs
    logical, intent(in) :: on_device
    integer :: i
    call random_init(.true., .true.)
    !$acc parallel loop gang num_gangs(gangs) if(on_device)
    do i = 1, n
      values(i, 1) = journey(6)
      values(i, 2) = 0
      call kick(values(i, 2), 'far')
      values(i, 3) = boxes(mod(i, 2))%source%draw()
      call fill(rows(:, i), 8)
    end do
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
