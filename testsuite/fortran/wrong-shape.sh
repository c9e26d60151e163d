# An assignment that would allocate on a device stops the program.
. "$top_srcdir/testsuite/lib/script.sh"
cat > shape.f90 <<'END'
program shape
  real, allocatable :: a(:), b(:), m(:, :), q(:, :), r(:), x, none(:)
  character :: wrong
  integer :: last, turn
  call get_command_argument (1, wrong)
  allocate (a(merge (4, 900, wrong == 'a')), b(900), m(9, 9), none(0))
  allocate (q(9, merge (3, 9, wrong == 'q')), r(merge (3, 9, wrong == 'r')))
  if (wrong /= 'x') allocate (x)
  b = 1
  m = 1
  last = -len_trim (wrong) - 3
  !$acc kernels
  do turn = 1, 2
    a = b + turn
    q = matmul (m, m)
    r = maxval (m, dim=1)
    x = 3
    none = b(1:last) + 1
  end do
  !$acc end kernels
  if (any (a /= 3) .or. any (q /= 9) .or. any (r /= 1) .or. x /= 3) stop 1
end program
END
$FC $ACC -O2 shape.f90 -o shape
for ACC_DEVICE_TYPE in $DEVICES; do
  export ACC_DEVICE_TYPE
  ./shape -
  for wrong in 14:a 15:q 16:r 17:x; do
    name=${wrong#*:}
    if ./shape $name 2> out; then fail "$name went unnoticed"; fi
    grep "shape.f90:${wrong%:*}: a device cannot allocate or resize '$name'" out
  done
done

# The host must not shrink an array that the right side has yet to read.
cat > shrink.f90 <<'END'
real, allocatable :: z(:)
z = [1., 2., 3., 4.]
!$acc kernels
z = z(2:)
!$acc end kernels
end
END
$FC $ACC -O2 shrink.f90 -o shrink
if ./shrink 2> out; then fail "z went unnoticed"; fi
grep "shrink.f90:4: a device cannot allocate or resize 'z'" out

# The host gave the shape, but the device has another value of the bound.
cat > bound.f90 <<'END'
real, allocatable :: z(:)
real :: a(30)
last = 3
more = command_argument_count ()
a = 1
!$acc data copy(last)
!$acc kernels
last = 3 + more
!$acc end kernels
!$acc kernels
z = a(1:last)
!$acc end kernels
!$acc end data
if (size (z) /= 3 .or. any (z /= 1)) stop 1
end
END
$FC $ACC -O2 bound.f90 -o bound
./bound
if ACC_DEVICE_TYPE=sim ./bound longer 2> out; then fail "z went unnoticed"; fi
grep "bound.f90:11: a device cannot allocate or resize 'z'" out

# Nor can a device change a component's shape or a string's length, or allocate
# or free what the host goes on to use.
cat > deep.f90 <<'END'
type field
  real, allocatable :: u(:)
end type
type(field) :: new, old, kept
character(:), allocatable :: s
real, allocatable :: w(:), z(:)
real, pointer :: p(:)
character :: wrong
call get_command_argument (1, wrong)
allocate (new%u(5), old%u(merge (4, 5, wrong == 'o')), z(3))
new%u = 3
s = 'ab'
!$acc enter data copyin(kept)
!$acc serial
old = new
if (wrong == 's') s = s // 'c'
if (wrong == 'w') allocate (w(4))
if (wrong == 'p') allocate (p(4))
if (wrong == 'z') deallocate (z)
if (wrong == 'n') deallocate (new%u)
allocate (kept%u(2))
!$acc end serial
if (any (old%u /= 3)) stop 1
end
END
$FC $ACC -fplugin-arg-accplug-target=sim -O1 deep.f90 -o deep
export ACC_DEVICE_TYPE=sim
./deep -
for wrong in 15:old 16:s 17:w 18:p 19:z 20:new; do
  name=${wrong#*:}
  if ./deep $name 2> out; then fail "$name went unnoticed"; fi
  grep "deep.f90:${wrong%:*}: a device cannot .*allocate.* '$name'" out
done

# SPDX-License-Identifier: GPL-3.0-or-later
