! Free form: continuations, macros, INCLUDE, long lines, statements that share a
! line, and "end" directives that are optional or do not quite match.
! { dg-all-parallel }
#if _OPENACC != 202506
  #error wrong _OPENACC
  #endif
  # define LANES vector_length(64)
integer :: a(100), b(10, 10), i, j, total
logical :: compiled
character(20) :: text
compiled = .false.
!@acc compiled = .true.
text = 'do i = 1, 2; end &
  &do!'
!$ACC Parallel Loop LANES &   ! A remark.

  ! A comment line.
  !$acc & copy&
  !$acc &out(a)
outer: do i = 1, 100; a(i) = i; if (i > 50) cycle outer; a(i) = -i; end do outer
!$acc end parallel
!$acc kernels                                                                                                                                      copyout(b)
!$acc loop collapse(force:2) independent
do j = 1, 10
  do i = 1, 10, 1
    b(i, j) = 10 * j + i
  end do
end do
!$acc end loop
!$acc end kernels loop
include 'support/sum.inc'
if (__LINE__ /= 32 .or. index(__FILE__, 'spelling.F90') == 0) stop 3
if (.not. compiled .or. text /= 'do i = 1, 2; end do!') stop 1
if (total /= 2500 .or. b(3, 4) /= 43) stop 2
end

! SPDX-License-Identifier: GPL-3.0-or-later
