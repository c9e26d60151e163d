/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a GPU's code needs of the host: its addresses, and the channel of
   abi-channel.h.  */

#ifndef ACCPLUG_BACKENDS_CUDA_CHANNEL_H
#define ACCPLUG_BACKENDS_CUDA_CHANNEL_H

#include "backends/cuda/driver.h"
#include "backends/image.h"

/* Give both to the parts of JOINED, which has just been loaded as MODULE.  It
   needs the device's lock.  */
void cuda_channel_connect (struct device *device, CUmodule module,
                           const struct joined_image *joined);

/* Write the output that has come from the GPU NUMBER, which HAS_FAILED if a
   kernel trapped or faulted.  */
void cuda_channel_deliver (int number, bool has_failed);

/* With the device's lock, and no kernel running.  */
void cuda_channel_close (struct device *device);

#endif
