/* Stand-ins until cuda-image.c joins the build.  */
#include "devices/cuda-image.h"
#include "message.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__ ((weak))
WEAK void cuda_image_forget (struct device *device) {}
WEAK void cuda_image_check_stop (void) {}
WEAK CUfunction
cuda_image_function (struct device *device, struct accplug_image *image,
                     const struct accplug_kernel *kernel)
{
  fatal (NULL, "the image loader is not built");
}
