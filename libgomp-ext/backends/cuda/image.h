/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Load an object's device code onto a GPU.  All but cuda_image_check_stop need
   the device's lock.  */

#ifndef ACCPLUG_BACKENDS_CUDA_IMAGE_H
#define ACCPLUG_BACKENDS_CUDA_IMAGE_H

#include "common/abi-image.h"
#include "backends/cuda/driver.h"

struct kernel_code
{
  CUfunction function;
  struct module *module;
};

/* Load KERNEL, which IMAGE holds.  That may take a compilation.  */
struct kernel_code cuda_image_kernel (struct device *device,
                                      struct accplug_image *image,
                                      const struct accplug_kernel *kernel);

/* The operation bind_global of struct device_ops, which only takes note.  */
void cuda_image_bind (struct queue *queue, const struct accplug_region *region,
                      const struct accplug_image *part,
                      const struct accplug_global *global, void *address);

/* Give MODULE the addresses that were noted since the last launch.  */
void cuda_image_fill_slots (struct queue *queue, struct module *module);

/* Unload all that DEVICE has loaded.  */
void cuda_image_forget (struct device *device);

/* After a kernel's fault: if device code meant to end the program, do that.  */
void cuda_image_check_stop (void);

/* The address of the variable NAME in MODULE, or null if it has none.  */
void *cuda_find_variable (struct device *device, CUmodule module,
                          const char *name, size_t *bytes);

#endif
