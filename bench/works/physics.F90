! Column physics: vapour condenses at each of M levels, and rain falls.
#include "forms.h"

subroutine physics(n, m, heating, rain, temperature, vapour, pressure) bind(c)
  integer, value :: n, m
  real(8) :: heating(n, m), rain(n), temperature(n, m), vapour(n, m)
  real(8) :: pressure(n, m), flux, saturation, change
  integer :: i, k
  FLAT(private(flux, saturation, change))
  do i = 1, n
    flux = 0
    do k = 1, m
      saturation = 0.6d0 * exp(1.7d0 * (temperature(i, k) - 0.7d0) &
                               / (temperature(i, k) + 0.2d0)) / pressure(i, k)
      if (vapour(i, k) > saturation) then
        change = 0.5d0 * (vapour(i, k) - saturation)
      else
        change = -min(flux, 0.1d0 * (saturation - vapour(i, k)))
      end if
      flux = flux + change
      heating(i, k) = 2.5d0 * change
    end do
    rain(i) = flux
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
