# Without optimisation the library packs an argument.  The host cannot pack a
# section of device memory at all, and device code packs for itself.

. "$top_srcdir/testsuite/lib/script.sh"

$FC $ACC -fplugin-arg-accplug-target=sim -O0 "$srcdir/argument-copies.f90" -o copies
ACC_DEVICE_TYPE=sim ./copies

cat > device.f90 <<'END'
module rows
contains
  subroutine double(row)
    real, contiguous :: row(:)
    row = 2*row
  end subroutine
  subroutine double_row(grid, i)
    real :: grid(:, :)
    call double(grid(i, :))
  end subroutine
end module
  use rows
  real :: grid(40, 6) = 1
  !$acc parallel loop
  do i = 1, 40
    call double_row(grid, i)
  end do
  if (any(grid /= 2)) stop 2
  !$acc data copy(grid)
  !$acc host_data use_device(grid)
  call double(grid(3, :))
  !$acc end host_data
  !$acc end data
end
END
$FC $ACC device.f90 -o device
one_error 'device.f90:21: accplug: this call needs a contiguous copy' \
  env ACC_DEVICE_TYPE=sim ./device

# SPDX-License-Identifier: GPL-3.0-or-later
