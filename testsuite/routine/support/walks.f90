module walks
  implicit none
contains
  subroutine kick(speed, kind)
    !$acc routine seq
    real(8), intent(inout) :: speed
    character(*), intent(in), optional :: kind
    real(8) :: pair(2)
    call random_number(pair)
    speed = speed + pair(1) - pair(2)
    if (present(kind)) speed = speed + len(kind)
  end subroutine

  subroutine fill(row, n)
    !$acc routine vector
    integer, value :: n
    real(8) :: row(n)
    integer :: k
    !$acc loop vector
    do k = 1, n
      call random_number(row(k))
    end do
  end subroutine

  real(8) function halved(speed)
    !$acc routine seq
    real(8), intent(in) :: speed
    halved = speed / 2
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
