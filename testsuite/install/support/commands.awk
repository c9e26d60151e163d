# Print "command LINE" for each command on the manual's pages, and "output LINE"
# for each line that they quote from one.

BEGIN {
  program = "^([A-Z_]+=[^ ]+ )*((make|cmake|gcc|g\\+\\+|gfortran|mpi[a-z0-9]+|sudo|grep) " \
    "|\\./|\\.ci/|build/[a-z/-]*run |debian/[a-z-]+ )"
}

/^```/ { block = block ? "" : substr ($0, 4); next }
/^\.EX/ { block = "sh"; next }
/^\.EE/ { block = ""; next }
FILENAME ~ /\.7$/ { gsub (/\\-/, "-") }

block == "output" { print "output", $0; next }
block == "sh" || (block == "text" && $0 ~ program) { print "command", $0; next }

!block {
  parts = split ($0, part, "`")
  for (quoted = 2; quoted < parts; quoted += 2)
    if (part[quoted] ~ program)
      print "command", part[quoted]
}

# SPDX-License-Identifier: GPL-3.0-or-later
