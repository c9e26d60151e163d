! The report in Fortran's terms.
! { dg-do compile }
! { dg-options "-fplugin-arg-accplug-info" }

subroutine report(n, a, b, c, total)
  integer :: n, i, j
  real :: a(n, n), b(0:*), c(n), total
  ! { dg-message {implicit copy\(a\)} .+4 }
  ! { dg-message {implicit copyin\(b\(2:n \+ 1\)\)} .+3 }
  ! { dg-message {implicit copyout\(c\) of the elements that are written} .+2 }
  ! { dg-message {implicit copy\(total\)} .+1 }
  !$acc kernels
  do j = 2, n ! { dg-message {sequentially: the write to 'a\(i, j\)' at line 15 conflicts with the read of 'A \(i, j-1\)' at line 15} }
    do i = 1, n ! { dg-message "runs in parallel" }
      a(i, j) = a(i, j) * b(i + 1) + A (i, j-1)
    end do
  end do
  c = 0 ! { dg-message "runs in parallel" }
  total = sum(a) ! { dg-message {runs in parallel.*reduction\(\+\)} }
  !$acc end kernels
  !$acc kernels ! { dg-message {implicit copy\(c\)} }
  c(n) = 0
  total = sum(c)
  a = cshift(a, nint(c), 1) ! { dg-warning "cshift.* runs on one thread" }
  !$acc end kernels
end subroutine

! Pure functions of another file, and red and black points.
subroutine elsewhere(n, a, b, c, u)
  integer :: n, i, j
  real :: a(n, n), b(n), c(n), u(:, :)
  interface
    elemental real function state(x)
      !$acc routine seq
      real, intent(in) :: x
    end function
    pure real function total(x)
      !$acc routine seq
      real, intent(in) :: x(:)
    end function
  end interface
  !$acc kernels
  b = state(c) ! { dg-bogus "sequentially" }
  do j = 1, n ! { dg-message "runs in parallel" }
    c(j) = total(a(:, j))
  end do
  do j = 2, n - 1 ! { dg-message "runs in parallel" }
    do i = 2 + modulo(j, 2), n - 1, 2
      u(i, j) = u(i - 1, j) + u(i, j + 1)
    end do
  end do
  !$acc end kernels
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
