! ieee_arithmetic gives the host's answers for every class and kind, in a
! construct and in a routine that uses the module.  { dg-all-parallel }

module limits
  implicit none
contains
  real(8) function tamed(x)
    use, intrinsic :: ieee_arithmetic
    !$acc routine seq
    real(8), intent(in) :: x
    tamed = ieee_copy_sign(1d0, x)
    if (ieee_is_normal(x)) tamed = ieee_rem(ieee_scalb(ieee_rint(x), 1), 5d0) + ieee_next_after(x, 0d0)
    if (ieee_unordered(x, 1d0) .or. ieee_class(x) == ieee_negative_inf) tamed = 7
  end function
end module

program main
  use, intrinsic :: ieee_arithmetic
  use limits
  implicit none
  integer, parameter :: wide = selected_real_kind(18), widest = selected_real_kind(30)
  type(ieee_class_type) :: classes(10)
  type(ieee_round_type) :: mode
  real(4) :: single(10)
  real(8) :: double(10), results(10)
  real(wide) :: long(10)
  real(widest) :: quad(10)
  logical :: right(10)
  integer :: i

  classes = [ieee_signaling_nan, ieee_quiet_nan, ieee_negative_inf, ieee_negative_normal, &
    ieee_negative_denormal, ieee_negative_zero, ieee_positive_zero, ieee_positive_denormal, &
    ieee_positive_normal, ieee_positive_inf]
  !$acc parallel loop private(mode)
  do i = 1, 10
    single(i) = ieee_value(1.0, classes(i))
    double(i) = ieee_value(1d0, classes(i))
    long(i) = ieee_value(long(i), classes(i))
    quad(i) = ieee_value(quad(i), classes(i))
    call ieee_get_rounding_mode(mode)
    right(i) = mode == ieee_nearest .and. ieee_support_rounding(mode, 1d0)
  end do
  !$acc parallel loop
  do i = 1, 10
    right(i) = right(i) .and. ieee_class(single(i)) == classes(i) .and. ieee_class(double(i)) == classes(i) &
      .and. ieee_class(long(i)) == classes(i) .and. .not. ieee_class(quad(i)) /= classes(i)
    right(i) = right(i) .and. (ieee_is_nan(single(i)) .eqv. i <= 2) .and. ieee_support_nan(double(i)) &
      .and. (ieee_is_finite(quad(i)) .eqv. (i > 3 .and. i < 10)) .and. (ieee_is_negative(double(i)) .eqv. (i > 2 .and. i < 7))
    results(i) = tamed(double(i))
  end do
  if (.not. all(right)) stop 1
  do i = 2, 10
    if (ieee_class(long(i)) /= classes(i) .or. ieee_class(single(i)) /= classes(i)) stop 2
    if (i > 2 .and. double(i) /= ieee_value(1d0, classes(i))) stop 3
    if (results(i) /= tamed(double(i))) stop 4
  end do
end program

! SPDX-License-Identifier: GPL-3.0-or-later
