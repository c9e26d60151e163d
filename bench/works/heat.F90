! A whole program: heat spreads over a plate for 2 M steps.
#include "forms.h"

subroutine heat(n, m, plate, work) bind(c)
  integer, value :: n, m
  real(8) :: plate(n, n), work(n, n)
  integer :: step
  !$acc data copy(plate) create(work)
  do step = 1, m
    call diffuse(work, plate)
    call diffuse(plate, work)
  end do
  !$acc end data
contains
  subroutine diffuse(new, old)
    real(8) :: new(:, :), old(:, :)
    integer :: i, j, last
    last = size(old, 1)
    NEST(2,)
    do j = 1, last
      do i = 1, last
        new(i, j) = 0.2d0 * (old(i, j) &
          + old(max(i - 1, 1), j) + old(min(i + 1, last), j) &
          + old(i, max(j - 1, 1)) + old(i, min(j + 1, last)))
      end do
    end do
    END
  end subroutine
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
