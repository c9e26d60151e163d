! Fortran's arrays under kernels: which may alias, and what is called.
! { dg-additional-sources support/twice.f90 }
! { dg-options "-fplugin-arg-accplug-info" }

module works
  use twice_module
  implicit none
  type level
    integer, allocatable :: old(:, :), new(:, :)
    integer, pointer :: view(:, :)
    integer :: fixed(n), count
  end type
  integer, allocatable :: table(:)
contains
  subroutine dummies(a, b)
    integer :: a(:, :), b(0:, :), i, j
    !$acc kernels ! { dg-parallel }
    do j = 1, size(a, 2) ! { dg-bogus "overlap" }
      do i = 1, size(a, 1)
        a(i, j) = a(i, j) + b(i - 1, j)
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine assumed_size(rows, a, b)
    integer :: rows, a(rows, *), b(*), i, j
    !$acc kernels ! { dg-parallel }
    do i = 1, rows
      do j = 2, n
        a(i, j) = a(i, j - 1) + b(j)
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine targets(a, b)
    integer, target :: a(:), b(:)
    integer :: i
    !$acc kernels ! { dg-parallel }
    do i = 1, size(a) ! { dg-message "parallel.*do not overlap" }
      a(i) = b(i) + 1
    end do
    !$acc end kernels
  end subroutine

  subroutine arguments()
    call dummies(pool(:, :, 1), pool(:, :, 2))
    call dummies(pool(n:1:-2, 2::3, 1), pool(::2, n:1:-3, 2))
    call dummies(pool(1::2, :, 3), pool(2::2, :, 3))
    call dummies(pool(:9, :, 4), pool(11:19, :, 4))
    call assumed_size(n, pool(1, 1, 1), pool(1, 1, 2))
    call targets(pool(:, 1, 1), pool(:, 2, 1))
    call targets(pool(2:, 1, 1), pool(:n - 1, 1, 1))
    call targets(pool(:, 3, 1), pool(3, :, 1))
  end subroutine

  subroutine equivalenced()
    integer :: whole(300), tail(299), i, by
    equivalence (whole(2), tail(1))
    whole = 1
    do by = 0, 150, 150
      !$acc kernels ! { dg-parallel }
      do i = 1, 140
        tail(i) = whole(i + by) + i
      end do
      !$acc end kernels
    end do
    pool(:, 1, 1) = whole(:280:7)
  end subroutine

  subroutine components()
    type(level) :: grids(3)
    integer :: i, j, k
    do k = 1, 3
      grids(k)%old = pool(:, :, k)
      allocate (grids(k)%new(n, n), source=0)
      grids(k)%view => pool(:, :, 4)
      grids(k)%count = n - k
    end do
    k = 2
    !$acc kernels ! { dg-parallel }
    do j = 2, grids(k)%count ! { dg-bogus "overlap" }
      do i = 2, grids(k)%count
        grids(k)%new(i, j) = grids(k)%old(i - 1, j) + grids(k)%old(i, j - 1)
      end do
    end do
    !$acc end kernels
    !$acc kernels ! { dg-parallel }
    do k = 1, 3
      do j = 1, n
        grids(k)%fixed(j) = j * k
        do i = 1, n
          grids(k)%new(i, j) = grids(k)%new(i, j) + grids(k)%old(j, i)
        end do
      end do
    end do
    !$acc end kernels
    associate (this => grids(2), other => grids(3)%new)
      !$acc kernels ! { dg-parallel }
      do j = 1, n
        this%view(:, j) = this%new(:, j) + other(j, :) + this%fixed
      end do
      !$acc end kernels
    end associate
  end subroutine

  pure recursive integer function factorial(x) result(y)
    integer, intent(in) :: x
    y = 1
    if (x > 1) y = mod(x * factorial(x - 1), 101)
  end function

  elemental integer function looked_up(x)
    integer, intent(in) :: x
    looked_up = table(x)
  end function

  recursive subroutine halve(x, steps, y)
    integer, intent(in) :: x, steps
    integer, intent(out) :: y
    y = x
    if (steps > 0) call halve(x / 2, steps - 1, y)
  end subroutine

  subroutine with_calls(a, b)
    integer :: a(:, :), b(:, :), i, j, steps, y
    table = pool(:, 1, 4)
    steps = 2
    !$acc kernels ! { dg-parallel }
    do j = 1, n
      do i = 1, n
        a(i, j) = factorial(a(i, j)) + looked_up(b(i, j))
      end do
    end do
    !$acc end kernels
    !$acc kernels loop independent ! { dg-parallel }
    do i = 1, n
      call halve(i, steps, y)
      b(i, 1) = y
    end do
  end subroutine

  subroutine calls()
    call with_calls(pool(:, :, 1), pool(:, :, 2))
  end subroutine

  subroutine concurrent()
    integer :: i, j, total, best, scratch(n)
    logical :: found
    total = 0; best = 0; found = .false.
    !$acc kernels ! { dg-parallel }
    do concurrent (i = 1:n, j = 1:n, i /= j)
      pool(i, j, 1) = pool(j, i, 2)
    end do
    !$acc end kernels
    !$acc kernels ! { dg-parallel }
    do j = 1, n
      scratch = pool(:, j, 1) * j
      pool(:, j, 3) = scratch(n:1:-1)
      total = total + sum(scratch)
      best = max(best, maxval(scratch))
      found = found .or. scratch(2) == 8
    end do
    !$acc end kernels
    do i = 1, 2
      !$acc kernels ! { dg-parallel }
      pool(:, 1 + i, 4) = maxval(pool(:, :, 3), i)
      !$acc end kernels
    end do
    if (any(pool(:, 3, 4) /= maxval(pool(:, :, 3), 2))) error stop 1
    pool(:5, 1, 4) = [total, best, merge(1, 0, found), j, scratch(3)]
  end subroutine
end module

program descriptors
  use works
  call twice('arguments', arguments)
  call twice('equivalenced', equivalenced)
  call twice('components', components)
  call twice('calls', calls)
  call twice('concurrent', concurrent)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
