/* Load an object's device code onto a GPU.  All but cuda_image_check_stop need
   the device's lock.  */

#ifndef ACCPLUG_BACKENDS_CUDA_IMAGE_H
#define ACCPLUG_BACKENDS_CUDA_IMAGE_H

#include "common/abi-image.h"
#include "backends/cuda/driver.h"

/* KERNEL's code.  The first call for IMAGE on DEVICE compiles it.  */
CUfunction cuda_image_function (struct device *device,
                                struct accplug_image *image,
                                const struct accplug_kernel *kernel);

/* The operation bind_global of struct device_ops.  */
void cuda_image_bind (struct queue *queue, const struct accplug_region *region,
                      const struct accplug_image *part,
                      const struct accplug_global *global, void *address);

/* Unload all that DEVICE has loaded.  */
void cuda_image_forget (struct device *device);

/* After a kernel's fault: if device code meant to end the program, do that.  */
void cuda_image_check_stop (void);

#endif
