/* The steps that lead to this file's images; see abi-image.h.  */

#ifndef ACCPLUG_DEVICE_IMAGE_H
#define ACCPLUG_DEVICE_IMAGE_H

/* Before GCC's early passes: copy each routine that other files may call.  */
void prepare_routines ();

/* After them: make each target's code of those copies.  */
void export_routines ();

/* Once every kernel is added: define the structs of the images.  */
void describe_images ();

/* Once every IPA pass has made its summary: compile and embed their text.  */
void write_images ();

#endif
