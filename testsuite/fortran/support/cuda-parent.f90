! The module whose procedures cuda-submodule.f90 defines.
module cuda_parent
  implicit none
  private
  public :: ramp, total, scale
  real, device, allocatable :: work(:)
  real, device :: scale
  interface
    module subroutine ramp(x, scale)
      real, device, allocatable, intent(out) :: x(:)
      real, intent(in) :: scale
    end subroutine
    real module function total(x)
      real, device, intent(in) :: x(:)
    end function
  end interface
end module

! SPDX-License-Identifier: GPL-3.0-or-later
