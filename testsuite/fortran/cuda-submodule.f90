! A submodule knows its parent's private device variables, and "module procedure"
! knows the device dummies of its interface.
! { dg-options "-fplugin-arg-accplug-cuda" }
! { dg-additional-sources support/cuda-parent.f90 }

submodule (cuda_parent) bodies
contains
  module procedure ramp
    integer :: i
    work = [(i, i = 1, 300)]
    x = work
    !$cuf kernel do
    do i = 1, 300 ! { dg-parallel .-1 }
      x(i) = x(i)*scale
    end do
  end procedure

  module procedure total
    total = x(2) + sum(work)
  end procedure
end submodule

program main
  use cuda_parent
  real, device, allocatable :: x(:)
  real :: work(2) = 1
  call ramp(x, 3.)
  if (total(x) /= 6 + 150*301 .or. sum(work) /= 2) error stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
