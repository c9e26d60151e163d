/* A shared library with declared data.  */
int gain = 3;
#pragma acc declare copyin(gain)

/* SPDX-License-Identifier: GPL-3.0-or-later */
