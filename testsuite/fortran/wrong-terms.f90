! Clauses whose types or loops are wrong.
! { dg-do compile }
subroutine terms(a, n)
  integer :: a(n, n)
  !$acc wait(1.5) ! { dg-error "must be a scalar integer" }
  !$acc update self(a) if('yes') ! { dg-error "must be a scalar logical" }
  !$acc parallel loop collapse(3) ! { dg-error "takes 3 nested counted loops" }
  do j = 1, n
    do i = 1, n
      a(i, j) = 0
    end do
  end do
  if (n > 1) then
    !$acc data copy(a) ! { dg-error "must end in the block" }
    a = 1
  else
    a = 2
    !$acc end data
  end if
end subroutine terms

! SPDX-License-Identifier: GPL-3.0-or-later
