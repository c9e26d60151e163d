# A type that only inherits another file's routines leaves nothing in its object
# for GCC's own offloading, whose tools would then run at the link.
. "$top_srcdir/testsuite/lib/script.sh"

cat > plain.f90 <<'EOF'
module plain
  use laws
  type, abstract, extends(law) :: unchanged
  end type
end module
EOF
$FC $ACC -c "$srcdir/support/laws.f90" plain.f90
! grep -qa gnu.offload_lto plain.o || fail "there is an offload stream"

# SPDX-License-Identifier: GPL-3.0-or-later
