! The temporaries of shifts and masks vanish where their nests are fused, and stay
! where a statement reads what it overwrites.
! { dg-options "-fplugin-arg-accplug-info" } { dg-all-parallel }
module stencils
  implicit none
contains
  subroutine smooth(u, v)
    real(8), intent(in) :: u(:, :)
    real(8), intent(out) :: v(:, :)
    !$acc kernels
    v = cshift(u, 1, 1) + cshift(u, -1, 1) + cshift(u, 2, 2) - eoshift(u, 1, 7d0, 2) ! { dg-message "fused" }
    !$acc end kernels
  end subroutine

  subroutine roll(u, v)
    real(8), intent(inout) :: u(:, :), v(:, :)
    !$acc kernels
    u = cshift(u, 1, 1) - cshift(v, -1, 2)
    where (u > 3)
      v = u
    elsewhere
      v = -cshift(v, 3, 1)
    end where
    !$acc end kernels
  end subroutine
end module

program shift_temporaries
  use stencils
  implicit none
  real(8), allocatable :: u(:, :), v(:, :), wanted_u(:, :), wanted_v(:, :)
  integer :: i, j
  allocate(u(0:150, 131), v(151, -3:127))
  u = reshape([((mod(7*i + j*j, 11), i=0, 150), j=1, 131)], shape(u))
  wanted_v = cshift(u, 1, 1) + cshift(u, -1, 1) + cshift(u, 2, 2) - eoshift(u, 1, 7d0, 2)
  call smooth(u, v)
  if (any(v /= wanted_v)) stop 1
  wanted_u = cshift(u, 1, 1) - cshift(v, -1, 2)
  wanted_v = merge(wanted_u, -cshift(merge(wanted_u, v, wanted_u > 3), 3, 1), wanted_u > 3)
  call roll(u, v)
  if (any(u /= wanted_u) .or. any(v /= wanted_v)) stop 2
end program

! SPDX-License-Identifier: GPL-3.0-or-later
